"""Transactions that our keys signed and the books do not hold."""
