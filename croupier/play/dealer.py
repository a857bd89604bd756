"""Opens games and makes moves. A player's move and a timer's take the same path."""

import secrets
import time
from typing import Any

from croupier.games.draws import commitment_to
from croupier.games.game import Deal, Terms
from croupier.games.kinds import rules_of
from croupier.games.moves import Move, News
from croupier.gateway import wake
from croupier.ledger.database import Tx
from croupier.outbox import Letter, Route, send
from croupier.play.house_rules import HouseRules
from croupier.play.stakes import move_stakes, settle
from croupier.play.tables import Table
from croupier.refusal import Refusal
from croupier.seal import Seal
from croupier.settings import Settings
from croupier.wallet.gate import Act, admit

# A group has 20 messages a minute.
MOST_GAMES_IN_A_GROUP = 3
# News that changes no timer reaches the workflow this late, merged: it only updates the UI.
SIGNAL_MERGE_SECONDS = 8
ID_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"

INSERT = """
INSERT INTO games (id, group_id, topic, rematch_of, sealed_seed, stage, version, state)
VALUES ($1, $2, $3, $4, $5, 'open', 0, '{}') ON CONFLICT DO NOTHING RETURNING id
"""
RUNNING = """
SELECT id, topic FROM games WHERE group_id = $1 AND stage <> 'ended'
UNION ALL
SELECT round_id, topic FROM onchain_cards JOIN onchain_rounds ON onchain_rounds.id = round_id
WHERE group_id = $1 AND phase <> 'ended'
"""
SAVE = "UPDATE games SET version = $2, stage = $3, state = $4 WHERE id = $1"
RECORD = "INSERT INTO moves (game_id, version, move) VALUES ($1, $2, $3)"


class Dealer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.seal = Seal(settings)

    async def open(
        self,
        tx: Tx,
        kind: str,
        terms: Terms,
        creator: int,
        group_id: int,
        topic: int | None = None,
        rematch_of: str | None = None,
        hidden: bytes = b"",
    ) -> Table:
        """`hidden` ends the seed, so it is sealed, committed to and published with it."""
        (await require_room(tx, kind, group_id, topic)).check_terms(kind, terms)
        seed = secrets.token_bytes(32) + hidden
        sealed = self.seal.close(seed)
        game_id = None
        while game_id is None:
            game_id = await tx.value(INSERT, new_id(kind), group_id, topic, rematch_of, sealed)
        deal = self.deal(game_id, creator, seed)
        table = Table(rules_of(kind).blank(deal, terms), group_id, topic, sealed, 0, rematch_of)
        await self.play(tx, table, Move(kind="open", at=deal.opened_at, player=creator))
        return table

    def deal(self, game_id: str, creator: int, seed: bytes) -> Deal:
        return Deal(
            id=game_id,
            opened_by=creator,
            opened_at=time.time(),
            commitment=commitment_to(seed),
            beacon=self.settings.beacon_chain,
            beacon_lead_seconds=self.settings.beacon_lead_seconds,
            stall_seconds=self.settings.stall_seconds,
        )

    async def play(self, tx: Tx, table: Table, move: Move, *, signal: bool = True) -> None:
        """Applies the rules to a locked table, and writes all that follows from them.

        Raises Refusal or InsufficientFunds, after which the transaction must be rolled back.
        The workflow's own moves need no `signal`, since it reads the answer.
        """
        game = table.game
        stakes, stage, alarm = dict(game.stakes), game.stage, game.alarm
        news = game.apply(move, self.seal.open(table.sealed_seed))
        await self._admit(tx, table, move, stakes)
        table.version += 1
        await move_stakes(tx, table, stakes)
        if game.ending:
            await settle(tx, table, game.ending)
        state = game.model_dump(mode="json")
        recorded = move.model_dump(mode="json", exclude_defaults=True)
        await tx.write(SAVE, game.id, table.version, game.stage, state)
        await tx.write(RECORD, game.id, table.version, recorded)
        await announce(tx, table, *news)
        if signal:
            sooner = alarm is None or game.alarm is None or game.alarm.at < alarm.at
            urgent = sooner or game.stage is not stage
            await wake(tx, table.wakeup, 0 if urgent else SIGNAL_MERGE_SECONDS)

    async def _admit(self, tx: Tx, table: Table, move: Move, before: dict[int, int]) -> None:
        if move.player is None:
            return
        asset, opens = table.game.terms.asset, move.kind == "open"
        added = table.game.stakes.get(move.player, 0) - before.get(move.player, 0)
        if added > 0 or opens:
            await admit(
                tx, self.settings, move.player, Act.STAKE, asset, amount=added, opens_game=opens
            )


async def require_room(tx: Tx, kind: str, group_id: int, topic: int | None) -> HouseRules:
    """Locks the group, so that the answer holds until the transaction ends."""
    stored = await tx.value("SELECT rules FROM groups WHERE id = $1 FOR NO KEY UPDATE", group_id)
    rules = HouseRules.model_validate(stored or {})
    rules.check_place(kind, topic)
    running = await tx.rows(RUNNING, group_id)
    scope = rules_of(kind).one_at_a_time_in
    for other in running:
        is_near = scope == "group" or (scope == "topic" and other["topic"] == topic)
        if is_near and other["id"].startswith(f"{kind}-"):
            raise Refusal("one_at_a_time", game=kind.title(), id=other["id"])
    if len(running) >= MOST_GAMES_IN_A_GROUP:
        raise Refusal("too_many_games", limit=MOST_GAMES_IN_A_GROUP)
    return rules


async def announce(tx: Tx, table: Table, *news: News) -> None:
    where: dict[str, Any] = {
        "group_id": table.group_id,
        "game_id": table.game.id,
        "route": Route(topic=table.topic),
    }
    await send(tx, *(Letter(kind=n.kind, role=n.role, facts=n.facts, **where) for n in news))


def new_id(kind: str) -> str:
    return f"{kind}-{''.join(secrets.choice(ID_ALPHABET) for _ in range(6))}"
