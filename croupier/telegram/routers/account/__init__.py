"""Commands about a player's own settings and protections."""
