"""What can be done to a game, one transaction each."""
