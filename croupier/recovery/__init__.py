"""Backups, restores, and reconciling with the chains afterwards."""
