"""The one way to tell an operator no."""


class Problem(Exception):
    """An expected failure. Its message is one line that names the cause and holds no secret."""
