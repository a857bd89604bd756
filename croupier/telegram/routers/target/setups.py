"""Set-ups, sealed in Postgres, so that a restart loses nothing and a backup shows no target."""

from dataclasses import dataclass

from croupier.db.database import Sql, Tx
from croupier.play.tables import target
from croupier.seal import Seal
from croupier.telegram.routers.target.choices import Plan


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
        return await target.add_setup(tx, user_id, chat_id, topic, self._sealed(plan))

    async def save(self, tx: Tx, setup: Setup) -> None:
        await target.save_setup(tx, setup.id, self._sealed(setup.plan))

    async def remove(self, tx: Tx, setup: Setup) -> bool:
        return await target.remove_setup(tx, setup.id, setup.user_id)

    async def by_id(self, sql: Sql, setup_id: str) -> Setup | None:
        return self._opened(await target.setup_by_id(sql, setup_id))

    async def in_use_by(self, sql: Sql, user_id: int) -> Setup | None:
        return self._opened(await target.setup_in_use(sql, user_id))

    def _sealed(self, plan: Plan) -> bytes:
        # Padded, or the length would tell how many digits the target has.
        return self._seal.close(plan.model_dump_json().encode().ljust(1024))

    def _opened(self, row: target.StoredSetup | None) -> Setup | None:
        if row is None:
            return None
        plan = Plan.model_validate_json(self._seal.open(row.sealed_plan))
        return Setup(row.id, row.user_id, row.chat_id, row.topic, plan)
