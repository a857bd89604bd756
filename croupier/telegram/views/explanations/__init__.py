"""Proofs in words. `croupier verify` uses these, so they must not import aiogram."""
