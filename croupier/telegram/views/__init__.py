"""What a rendered message is, and the views that no command owns."""
