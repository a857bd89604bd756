"""What staff can see and do, for the desk, the command line and Telegram alike."""
