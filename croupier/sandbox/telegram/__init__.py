"""A local Bot API server with Telegram's limits and errors, and the people who use it."""

from croupier.sandbox.telegram.chats import Chat
from croupier.sandbox.telegram.messages import Button, Message, Toast
from croupier.sandbox.telegram.server import LocalTelegram
from croupier.sandbox.telegram.users import User

__all__ = ["Button", "Chat", "LocalTelegram", "Message", "Toast", "User"]
