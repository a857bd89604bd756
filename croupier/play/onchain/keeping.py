"""The keeper: makes the calls that anyone may make, at the operator's expense, to the very end."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import structlog

from croupier.chains.contracts import steps
from croupier.chains.contracts.client import Venue, venue_on
from croupier.chains.contracts.reading import owed_for_good
from croupier.chains.contracts.steps import JOIN, PUSH, Step
from croupier.chains.interface import Chain, Unreachable
from croupier.db.database import Database, Tx
from croupier.drand import Drand
from croupier.games.moves import Role
from croupier.games.proofs.onchain import AnyRound
from croupier.messaging.outbox import Letter
from croupier.payments.payouts.calls import call_as_operator
from croupier.payments.tables import State
from croupier.play.onchain.following import look, note_silence
from croupier.play.onchain.rounds import (
    Followed,
    Phase,
    RoundCall,
    calls_in,
    read_round,
    record_call,
    seats_in,
    tell_groups,
)
from croupier.play.stats import COUNT
from croupier.settings import Settings

log = structlog.get_logger()

# A turn of following ends after this, or as soon as the workflow has something new to know.
TURN_SECONDS = 30
# A chain's clock may run ahead of ours. Measured coarsely, its lead does not keep moving a timer.
LEAD_STEP_SECONDS = 5


SETTLE = """
UPDATE onchain_calls SET settled_at = now(), paid = coalesce(
    ($4::numeric[])[array_position($3::bigint[], payouts.user_id)], 0
) FROM payouts WHERE payouts.id = payout_id AND round_id = $1 AND step = $2 AND state = 'done'
"""


@dataclass(frozen=True)
class Progress:
    """What a round's workflow knows. `keeper_at` is by our clock, and None while nothing is due."""

    phase: str = Phase.OPENING
    keeper_at: float | None = None
    finished: bool = False


@dataclass(frozen=True)
class Keeper:
    database: Database
    settings: Settings
    chains: Mapping[str, Chain]
    drand: Drand

    async def follow(self, round_id: str, known: Progress) -> Progress:
        turn_ends = time.monotonic() + TURN_SECONDS
        while True:
            before, now = await read_round(self.database, round_id), time.time()
            if before.finished:
                return Progress(before.phase, finished=True)
            try:
                head = await look(self.database, self._venue(before), before, now)
                progress = await self._progress(round_id, head.time - now)
            except Unreachable as error:
                log.warning("chain unreachable", round=round_id, why=str(error))
                await note_silence(self.database, before, now)
                progress = known
            if progress != known or time.monotonic() > turn_ends:
                return progress
            is_idle = before.phase is Phase.ENDED
            await asyncio.sleep(
                self.settings.scan_seconds if is_idle else self.settings.payout_poll_seconds
            )

    async def keep(self, round_id: str) -> None:
        """Sends what is due, unless it is on its way."""
        followed = await read_round(self.database, round_id)
        if followed.state is None or followed.finished:
            return
        try:
            venue = self._venue(followed)
            step = await self._due(venue, followed, followed.state)
        except Unreachable as error:
            log.warning("chain unreachable", round=round_id, why=str(error))
            return
        if step:
            async with self.database.transaction() as tx:
                call, lane = step.call, f"{round_id}:{step.name}"
                if payout := await call_as_operator(
                    tx, None, venue.chain, call.to, call.data, lane
                ):
                    await record_call(tx, payout.id, round_id, step.name)

    def _venue(self, followed: Followed) -> Venue:
        if venue := venue_on(followed.chain, self.chains, self.settings):
            return venue
        raise Unreachable(f"{followed.chain}: it is no longer configured")

    async def _due(self, venue: Venue, followed: Followed, state: AnyRound) -> Step | None:
        if state.payouts is None:
            return await steps.anyones_step(self.drand, state, (await venue.head()).time)
        unpaid = await self._unpaid(followed, state)
        return steps.push(state, unpaid) if unpaid else None

    async def _unpaid(self, followed: Followed, state: AnyRound) -> list[str]:
        calls = await calls_in(self.database, followed.id)
        if state.unpushed and not any(call.step == PUSH for call in calls):
            return list(state.unpushed)
        if not _is_settled(followed, calls):
            return []
        # A reorg can put a push before the ending, where it pays nothing. Only our own players
        # get another, since somebody else's may bounce for ever.
        owed = await self._venue(followed).chain.nodes.ask(lambda node: owed_for_good(node, state))
        ours = await seats_in(self.database, followed)
        return [player for player in owed if player in ours]

    async def _progress(self, round_id: str, lead: float) -> Progress:
        followed = await read_round(self.database, round_id)
        state = followed.state
        if state and state.payouts is None:
            lead = max(0, lead // LEAD_STEP_SECONDS * LEAD_STEP_SECONDS)
            return Progress(followed.phase, steps.anyones_turn_at(state) - lead)
        calls = await calls_in(self.database, round_id)
        if state and await self._unpaid(followed, state):
            return Progress(followed.phase, keeper_at=0)
        if _is_settled(followed, calls) or not (state or calls):
            async with self.database.transaction() as tx:
                return Progress(followed.phase, finished=await _finish(tx, followed))
        return Progress(followed.phase)


def _is_settled(followed: Followed, calls: list[RoundCall]) -> bool:
    return followed.has_ended_for_good and all(call.state is State.DONE for call in calls)


async def _finish(tx: Tx, followed: Followed) -> bool:
    """For a round that is paid for good, or that never opened and no longer can through us."""
    if await read_round(tx, followed.id, lock=True) != followed:
        return False
    if followed.state is None:
        if await calls_in(tx, followed.id):
            return False
        notice = Letter(kind="onchain.not_opened", role=Role.NOTICE, facts={"id": followed.id})
        for letter in (notice, Letter(kind="cleanup", role=Role.CLEANUP, game_id=followed.id)):
            await tell_groups(tx, followed.id, letter)
    else:
        await _count(tx, followed, followed.state)
    await tx.execute("DELETE FROM onchain_cards WHERE round_id = $1", followed.id)
    await tx.execute("UPDATE onchain_rounds SET finished = true WHERE id = $1", followed.id)
    return True


async def _count(tx: Tx, followed: Followed, state: AnyRound) -> None:
    """Towards each player's loss limits, and the stats of the group from which they joined."""
    addresses = {seat.user_id: seat.address for seat in (await seats_in(tx, followed)).values()}
    by_group: defaultdict[int, set[int]] = defaultdict(set)
    for call in await calls_in(tx, followed.id):
        if call.step == JOIN and call.group_id and call.user_id in addresses:
            by_group[call.group_id].add(call.user_id)
    paid = {user_id: (state.payouts or {}).get(at, 0) for user_id, at in addresses.items()}
    await tx.execute(SETTLE, followed.id, JOIN, list(paid), list(paid.values()))
    if state.cancelled:
        return
    winners = [user_id for user_id, address in addresses.items() if address in state.winners]
    for group_id in sorted(by_group):
        players = sorted(by_group[group_id])
        staked, won = [state.fee] * len(players), [paid[player] for player in players]
        await tx.execute(COUNT, group_id, followed.chain, players, staked, won, winners)
