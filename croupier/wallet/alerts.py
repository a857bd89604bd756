"""Tells the operators what needs a person."""

import time
from collections.abc import Sequence

import structlog

from croupier.ledger.database import Tx
from croupier.outbox import Letter, send

log = structlog.get_logger()


async def alert(
    tx: Tx, operators: Sequence[int], kind: str, about: str, /, **facts: object
) -> None:
    """Logs it, and writes to each operator at most once an hour about the same thing."""
    tx.after_commit.append(lambda: log.error(kind, **facts))
    key = f"{kind}:{about}:{int(time.time()) // 3600}"
    await send(
        tx,
        *(Letter(kind=kind, facts=facts, user_id=user, key=f"{key}:{user}") for user in operators),
    )
