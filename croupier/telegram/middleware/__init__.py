"""What happens to a message or a press before and after its handler."""
