"""Connections, batching and migrations."""
