"""From Telegram to a handler: updates are stored first, and handled in order."""
