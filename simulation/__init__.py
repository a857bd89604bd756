"""Plays through the real bot and workers while things break, then audits the outcome."""
