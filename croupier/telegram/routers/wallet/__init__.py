"""Commands about a player's money."""
