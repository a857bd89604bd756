"""What Target stores beside its games: set-ups under way, and whose bare tips are guesses."""

import secrets
from datetime import datetime, timedelta

from sqlmodel import SQLModel, col, delete, func, insert, select, update

from croupier.db.columns import bigint, created, moment, text
from croupier.db.database import Sql, Tx
from croupier.db.statements import upsert


class StoredSetup(SQLModel, table=True):
    __tablename__ = "target_setups"

    id: str = text(primary_key=True)
    user_id: int = bigint(index=True)
    # Telegram's ID, which still finds a group after its upgrade.
    chat_id: int = bigint()
    topic: int | None = bigint(default=None)
    sealed_plan: bytes
    # What its owner types in private goes to the one that they used there last.
    used_at: datetime | None = moment(default=None)
    touched_at: datetime = created()


class Tipper(SQLModel, table=True):
    """A player who has said that in this game their tips to nobody are guesses."""

    __tablename__ = "target_tippers"

    game_id: str = text(primary_key=True, foreign_key="games.id")
    user_id: int = bigint(primary_key=True)


FRESH = col(StoredSetup.touched_at) > func.now() - timedelta(days=1)


async def add_setup(tx: Tx, user_id: int, chat_id: int, topic: int | None, sealed: bytes) -> str:
    await tx.execute(delete(StoredSetup).where(~FRESH))
    id, owner = secrets.token_hex(6), {"user_id": user_id, "chat_id": chat_id, "topic": topic}
    await tx.execute(insert(StoredSetup).values(id=id, sealed_plan=sealed, **owner))
    return id


async def save_setup(tx: Tx, id: str, sealed: bytes) -> None:
    values = {"sealed_plan": sealed, "used_at": func.now(), "touched_at": func.now()}
    await tx.execute(update(StoredSetup).filter_by(id=id).values(values))


async def remove_setup(tx: Tx, id: str, user_id: int) -> bool:
    """Also stops its owner's other set-ups from taking what is typed next."""
    await tx.execute(update(StoredSetup).filter_by(user_id=user_id).values(used_at=None))
    return await tx.changed(delete(StoredSetup).filter_by(id=id))


async def setup_by_id(sql: Sql, id: str) -> StoredSetup | None:
    return await sql.scalar(select(StoredSetup).filter_by(id=id).where(FRESH))


async def setup_in_use(sql: Sql, user_id: int) -> StoredSetup | None:
    used_at = col(StoredSetup.used_at)
    query = select(StoredSetup).filter_by(user_id=user_id).where(FRESH, used_at.is_not(None))
    return await sql.scalar(query.order_by(used_at.desc()).limit(1))


async def add_tipper(sql: Sql, game_id: str, user_id: int) -> None:
    await sql.execute(upsert(Tipper, game_id=game_id, user_id=user_id))


async def is_tipper(sql: Sql, game_id: str, user_id: int) -> bool:
    return await sql.row(select(Tipper).filter_by(game_id=game_id, user_id=user_id)) is not None
