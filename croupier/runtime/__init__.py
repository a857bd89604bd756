"""What the processes share: starting, logs, health and metrics."""
