"""Double-entry books in Postgres."""
