"""Temporal workflows: time and sequence. Postgres makes every decision."""
