"""The one way to tell a player no."""

# How much of what was typed a refusal repeats.
LONGEST_ECHO = 40


class Refusal(Exception):
    """An expected no. `reason` names the text `refusal-REASON`, and `facts` fill it."""

    def __init__(self, reason: str, /, **facts: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts


class PrivateRefusal(Refusal):
    """A no because of a player's own limits or break, which the group must not read."""


class BadInput(Refusal):
    """A no to how a command was typed, so the answer also shows an example."""
