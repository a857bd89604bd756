"""Waiting for the bot to say something."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from croupier.demo.telegram.messages import Message

if TYPE_CHECKING:
    from croupier.demo.telegram.chats import Chat

Wanted = str | Callable[[Message], object]


async def wait_for(
    chats: Sequence[Chat], wanted: Wanted, after: Message | None, seconds: float, reader: int | None
) -> Message:
    """A message of the bot's that contains the text, or that the predicate accepts.

    With a marker it is the first one sent or edited since the marker was sent, even if it has
    been deleted by now. With none it is the newest live one, or else the next.
    """

    def matches(message: Message) -> bool:
        if not message.from_bot or (reader and not message.shown_to(reader)):
            return False
        return wanted in message.text if isinstance(wanted, str) else bool(wanted(message))

    past = [message for chat in chats for message in chat.history]
    if after:
        past = [message for message in past if message.revision > after.serial]
    else:
        past = [message for message in past if not message.deleted]
    past.sort(key=lambda message: message.revision, reverse=after is None)
    if found := next(filter(matches, past), None):
        return found
    try:
        async with asyncio.timeout(seconds):
            return await _next(chats, matches)
    except TimeoutError:
        transcripts = "\n".join(chat.transcript() for chat in chats)
        raise TimeoutError(
            f"No message from the bot matched {wanted!r} in {seconds} s.\n{transcripts}"
        ) from None


def _next(chats: Sequence[Chat], matches: Callable[[Message], bool]) -> asyncio.Future[Message]:
    found: asyncio.Future[Message] = asyncio.get_running_loop().create_future()

    def check(message: Message) -> None:
        try:
            if not found.done() and matches(message):
                found.set_result(message)
        except Exception as error:  # The waiter's mistake must not fail the bot's request.
            found.set_exception(error)

    def stop(_: object) -> None:
        for chat in chats:
            chat.listeners.remove(check)

    for chat in chats:
        chat.listeners.append(check)
    found.add_done_callback(stop)
    return found
