"""Watching chains and sending payouts. An argument only names a chain or a row in Postgres."""

import asyncio
from collections.abc import Coroutine, Mapping
from typing import Any, TypeVar

from temporalio import activity

from croupier.db.database import Database
from croupier.payments.custody import Vault
from croupier.payments.loops import Rest, drive_payout, watch_chain

ResultT = TypeVar("ResultT")


class ChainActivities:
    def __init__(self, database: Database, vaults: Mapping[str, Vault]) -> None:
        self._database = database
        self._vaults = vaults

    @activity.defn
    async def watch_deposits(self, chain: str) -> None:
        """Returns only if the chain is no longer configured."""
        if vault := self._vaults.get(chain):
            await with_heartbeat(watch_chain(vault))

    @activity.defn
    async def send_payout(self, payout_id: str) -> str | Rest:
        return await drive_payout(self._database, self._vaults, payout_id)


async def with_heartbeat(work: Coroutine[Any, Any, ResultT]) -> ResultT:
    task = asyncio.create_task(work)
    try:
        while not (await asyncio.wait([task], timeout=2))[0]:
            activity.heartbeat()
        return task.result()
    finally:
        task.cancel()
