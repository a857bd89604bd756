"""Set-ups in Postgres, so that a restart loses nothing."""

import secrets
from dataclasses import dataclass
from datetime import datetime

import asyncpg
from sqlmodel import SQLModel

from croupier.db.columns import bigint, created, moment, text
from croupier.db.database import Sql, Tx
from croupier.seal import Seal
from croupier.telegram.routers.target.choices import Plan

FRESH = "touched_at > now() - interval '1 day'"


class SetupTable(SQLModel, table=True):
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


@dataclass
class Setup:
    id: str
    user_id: int
    chat_id: int
    topic: int | None
    plan: Plan


class Setups:
    def __init__(self, seal: Seal) -> None:
        self._seal = seal

    async def create(
        self, tx: Tx, user_id: int, chat_id: int, topic: int | None, plan: Plan
    ) -> str:
        await tx.execute(f"DELETE FROM target_setups WHERE NOT {FRESH}")
        setup_id = secrets.token_hex(6)
        await tx.execute(
            "INSERT INTO target_setups (id, user_id, chat_id, topic, sealed_plan)"
            " VALUES ($1, $2, $3, $4, $5)",
            setup_id,
            user_id,
            chat_id,
            topic,
            self._sealed(plan),
        )
        return setup_id

    async def save(self, tx: Tx, setup: Setup) -> None:
        await tx.execute(
            "UPDATE target_setups SET sealed_plan = $2, used_at = now(), touched_at = now()"
            " WHERE id = $1",
            setup.id,
            self._sealed(setup.plan),
        )

    async def remove(self, tx: Tx, setup: Setup) -> bool:
        """Also stops its owner's other set-ups from taking what is typed next."""
        await tx.execute(
            "UPDATE target_setups SET used_at = NULL WHERE user_id = $1", setup.user_id
        )
        query = "DELETE FROM target_setups WHERE id = $1 RETURNING true"
        return bool(await tx.value(query, setup.id))

    async def by_id(self, sql: Sql, setup_id: str) -> Setup | None:
        query = f"SELECT * FROM target_setups WHERE id = $1 AND {FRESH}"
        return self._opened(await sql.row(query, setup_id))

    async def in_use_by(self, sql: Sql, user_id: int) -> Setup | None:
        query = f"""SELECT * FROM target_setups WHERE user_id = $1 AND used_at IS NOT NULL
            AND {FRESH} ORDER BY used_at DESC LIMIT 1"""
        return self._opened(await sql.row(query, user_id))

    def _sealed(self, plan: Plan) -> bytes:
        # Padded, or the length would tell how many digits the target has.
        return self._seal.close(plan.model_dump_json().encode().ljust(1024))

    def _opened(self, row: asyncpg.Record | None) -> Setup | None:
        if row is None:
            return None
        plan = Plan.model_validate_json(self._seal.open(row["sealed_plan"]))
        return Setup(row["id"], row["user_id"], row["chat_id"], row["topic"], plan)
