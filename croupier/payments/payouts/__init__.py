"""Money going out, each payment exactly once."""
