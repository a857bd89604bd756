"""SOL, SPL and Token-2022 tokens."""
