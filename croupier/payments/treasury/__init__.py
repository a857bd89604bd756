"""The operator's own transfers, and whether what is owed is covered."""
