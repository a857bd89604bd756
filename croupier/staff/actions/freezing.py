"""A frozen account can stake, tip and withdraw nothing. Its games finish, and it is still paid."""

from croupier.db.database import Tx
from croupier.messaging.outbox import tell
from croupier.problem import Problem
from croupier.staff.audit_log import Actor, record
from croupier.staff.typed import required_reason

SET = "UPDATE players SET frozen = $2 WHERE id = $1 AND frozen <> $2 RETURNING name"


async def freeze(tx: Tx, actor: Actor, user_id: int, reason: str) -> str:
    if (name := await tx.value(SET, user_id, True)) is None:
        raise Problem("That account is already frozen.")
    await record(tx, actor, "freeze", user_id, required_reason(reason))
    await tell(tx, user_id, "desk.frozen")
    return f"{name} is frozen, and is told so without the reason."


async def unfreeze(tx: Tx, actor: Actor, user_id: int, reason: str) -> str:
    if actor.user_id == user_id:
        raise Problem("Another operator must unfreeze your own account.")
    if (name := await tx.value(SET, user_id, False)) is None:
        raise Problem("That account is not frozen.")
    await record(tx, actor, "unfreeze", user_id, required_reason(reason))
    await tell(tx, user_id, "desk.unfrozen")
    return f"{name} is no longer frozen, and is told so."
