"""Croupier: wagering games for Telegram groups."""
