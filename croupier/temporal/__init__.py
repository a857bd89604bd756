"""What reaches Temporal: the client, pending signals, schedules and what its UI shows."""
