"""Printing what other people wrote."""


def printable(text: str) -> str:
    """A name or a proof could hold codes that a terminal obeys."""
    return "".join(c for c in text if c.isprintable() or c in "\n\t")
