"""Blockchains, behind the one interface in `interface.py`."""
