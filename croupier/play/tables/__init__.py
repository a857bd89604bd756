"""Games whose stakes the ledger holds."""
