"""The deny list, freezes, and erasing the names of somebody who asked support for it."""

import re

from croupier.db.database import Sql, Tx
from croupier.messaging.outbox import tell
from croupier.players.people import lock_player, player_by_id, player_by_username, update_player
from croupier.players.policies.deny import allow, deny
from croupier.problem import Problem
from croupier.staff.audit_log import Actor, record
from croupier.staff.erasure import erase_names
from croupier.staff.typed import required_reason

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


async def freeze(tx: Tx, actor: Actor, user_id: int, reason: str) -> str:
    """The account can stake, tip and withdraw nothing. Its games finish, and it is still paid."""
    if (await lock_player(tx, user_id)).frozen:
        raise Problem("That account is already frozen.")
    player = await update_player(tx, user_id, frozen=True)
    await record(tx, actor, "freeze", user_id, required_reason(reason))
    await tell(tx, user_id, "desk.frozen")
    return f"{player.name} is frozen, and is told so without the reason."


async def unfreeze(tx: Tx, actor: Actor, user_id: int, reason: str) -> str:
    if actor.user_id == user_id:
        raise Problem("Another operator must unfreeze your own account.")
    if not (await lock_player(tx, user_id)).frozen:
        raise Problem("That account is not frozen.")
    player = await update_player(tx, user_id, frozen=False)
    await record(tx, actor, "unfreeze", user_id, required_reason(reason))
    await tell(tx, user_id, "desk.unfrozen")
    return f"{player.name} is no longer frozen, and is told so."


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
