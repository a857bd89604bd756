"""Who the players are, and what they may do."""
