"""How each game looks in the chat, and how it is started."""
