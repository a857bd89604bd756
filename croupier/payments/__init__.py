"""What can be done to a player's money, one transaction each."""
