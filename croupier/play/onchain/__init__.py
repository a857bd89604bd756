"""Rounds that a contract holds: following them, playing in them, and seeing them through."""
