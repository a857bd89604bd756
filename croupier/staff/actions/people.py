"""The deny list, and erasing the names of somebody who asked support for it."""

import re

from croupier.db.database import Sql, Tx
from croupier.players.people import player_by_id, player_by_username
from croupier.players.policies.deny import allow, deny
from croupier.problem import Problem
from croupier.staff.audit_log import Actor, record
from croupier.staff.erasure import erase_names

USER_ID = re.compile(r"[1-9][0-9]{0,17}")
ADDRESS = re.compile(r"0[xX][0-9a-fA-F]{40}|[1-9A-HJ-NP-Za-km-z]{32,44}")


async def add_denial(tx: Tx, actor: Actor, typed: str, reason: str) -> str:
    subject = await _subject(tx, typed)
    if not await deny(tx, subject, reason.strip()):
        return f"{subject} is on the deny list already."
    await record(tx, actor, "deny", subject, reason)
    return f"{subject} is now on the deny list."


async def remove_denial(tx: Tx, actor: Actor, typed: str, reason: str) -> str:
    subject = await _subject(tx, typed)
    if not await allow(tx, subject):
        raise Problem(f"{subject} is not on the deny list.")
    await record(tx, actor, "allow", subject, reason)
    return f"{subject} is off the deny list."


async def erase_person(tx: Tx, actor: Actor, typed: str) -> str:
    subject = await _subject(tx, typed)
    if isinstance(subject, str) or await player_by_id(tx, subject) is None:
        raise Problem(f"There is no player {subject}.")
    stand_in = await erase_names(tx, subject)
    await record(tx, actor, "erase", subject)
    return f"The names of {subject} are erased. They are now called {stand_in}."


async def _subject(sql: Sql, typed: str) -> int | str:
    """A user ID or an address. A username stands for whoever holds it now."""
    typed = typed.strip()
    if USER_ID.fullmatch(typed):
        return int(typed)
    if ADDRESS.fullmatch(typed):
        return typed
    if player := await player_by_username(sql, typed):
        return player.id
    raise Problem(
        f"“{typed[:60]}” is not a user ID, a known @username, or a Solana or EVM address."
    )
