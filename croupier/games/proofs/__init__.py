"""The proof formats, and their checks."""
