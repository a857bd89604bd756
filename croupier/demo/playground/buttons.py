"""Finds a button by what it does, since its label depends on the language."""

from croupier.demo.telegram import Message
from croupier.demo.telegram.messages import Button


def button_for(message: Message, action: str) -> Button | None:
    """`action` is the prefix of its data, which on an on-chain round's card follows "chain"."""
    prefixes = (f"{action}:", f"chain{action}:")
    found = (each for each in message.buttons if (each.data or "").startswith(prefixes))
    return None if message.deleted else next(found, None)


def confirm_button(message: Message) -> Button | None:
    first_answer = button_for(message, "answer")
    return first_answer if first_answer and first_answer.style == "success" else None
