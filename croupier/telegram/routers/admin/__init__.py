"""What a group's admins do: /settings, and giving the bot its rights."""
