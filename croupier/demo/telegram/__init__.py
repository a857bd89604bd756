"""A local Bot API server with Telegram's limits and errors, and the people who use it."""

from croupier.demo.telegram.chats import Chat
from croupier.demo.telegram.messages import Button, Message
from croupier.demo.telegram.server import LocalTelegram
from croupier.demo.telegram.state import Toast
from croupier.demo.telegram.users import User

__all__ = ["Button", "Chat", "LocalTelegram", "Message", "Toast", "User"]
