"""Depositing test money the way a player would."""

import re
from collections.abc import Awaitable, Callable

from croupier.demo.playground.buttons import confirm_button
from croupier.demo.telegram import Message, User
from croupier.problem import Problem

Faucet = Callable[[str], Awaitable[object]]
_CREDIT_SECONDS = 90


async def deposit(user: User, asset: str, faucet: Faucet) -> None:
    """Ask the bot for an address, confirm any terms, pay, and wait for the credit."""
    command = user.say(user.private, f"/deposit {asset}")
    try:
        answer = await user.private.wait_for(
            lambda message: _address(message) or confirm_button(message), after=command
        )
        if confirm := confirm_button(answer):
            await user.press(answer, confirm.text)
            answer = await user.private.wait_for(_address, after=command)
    except TimeoutError:
        raise Problem(f"The bot gave no address for {asset}. See the private chat.") from None
    await faucet(_address(answer))
    try:
        await user.private.wait_for(
            lambda message: message.serial > answer.serial and asset in message.text,
            after=answer,
            timeout=_CREDIT_SECONDS,
        )
    except TimeoutError:
        raise Problem(f"The {asset} was sent, but the bot has not credited it yet.") from None


def _address(message: Message) -> str:
    copied = [button.copy_text for button in message.buttons if button.copy_text]
    quoted = re.findall(r"<code>(\w{32,})</code>", message.html)
    return next(iter(copied + quoted), "")
