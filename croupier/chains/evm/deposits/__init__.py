"""What has arrived at our addresses."""
