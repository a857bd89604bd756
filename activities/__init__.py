"""Thin, idempotent adapters from workflows to `croupier`."""
