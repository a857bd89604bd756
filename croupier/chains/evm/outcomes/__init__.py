"""What became of the transactions that we signed."""
