"""Opens games and makes moves. A player's move and a timer's take the same path."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from croupier.db.database import Tx
from croupier.games.draws import SEED_BYTES, commitment_to
from croupier.games.game import Deal, Terms
from croupier.games.kinds import AnyGame, rules_of
from croupier.games.moves import CARD_CHANGED, GameEvent, MessageRole, Move, Stage, Timer
from croupier.ledger.postings import Posting, post_all
from croupier.messaging.outbox import OutboxMessage, Route, send
from croupier.money.assets import Asset
from croupier.play.house_rules import HouseRules
from croupier.play.tables.seats import fix_seats
from croupier.play.tables.stakes import log_ending, settlement, stake_postings
from croupier.play.tables.store import StoredGame
from croupier.players.policies import Act, check_policies
from croupier.refusal import Refusal
from croupier.seal import Seal
from croupier.settings import Settings
from croupier.temporal.signals import queue_signal

# A group has 20 messages a minute.
MOST_GAMES_IN_A_GROUP = 3
# A move that changes no timer reaches the workflow this late, merged: it only updates the UI.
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
SAVE = """
UPDATE games SET version = ($2::int[])[array_position($1::text[], id)],
    stage = ($3::text[])[array_position($1, id)], state = ($4::json[])[array_position($1, id)]
WHERE id = ANY($1)
"""
RECORD = """
INSERT INTO moves (game_id, version, move) SELECT * FROM unnest($1::text[], $2::int[], $3::json[])
"""


@dataclass
class Change:
    """What some moves have done to a game, and its stage and timer before them."""

    stored: StoredGame
    stage: Stage
    timer: Timer | None
    moves: list[tuple[int, Move]] = field(default_factory=list)
    events: list[GameEvent] = field(default_factory=list)

    @property
    def is_urgent(self) -> bool:
        """Whether the workflow must hear of it at once."""
        game = self.stored.game
        if game.timer is None:
            return True
        if self.timer is None or game.awaits_announcement:
            # A new or closed game needs its workflow only when the timer is near.
            return game.timer.at < time.time() + 2 * SIGNAL_MERGE_SECONDS
        return game.stage is not self.stage or game.timer.at < self.timer.at


class Stake(NamedTuple):
    player: int
    asset: Asset
    amount: int
    opens_game: bool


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
    ) -> StoredGame:
        """`hidden` ends the seed, so it is sealed, committed to and published with it."""
        (await require_room(tx, kind, group_id, topic)).check_terms(kind, terms)
        seed = secrets.token_bytes(SEED_BYTES) + hidden
        sealed = self.seal.close(seed)
        game_id = None
        while game_id is None:
            game_id = await tx.value(INSERT, new_id(kind), group_id, topic, rematch_of, sealed)
        deal = self.deal(game_id, creator, seed)
        wait = self.settings.announcement_seconds
        game = rules_of(kind).blank(deal, terms, announcement_seconds=wait)
        stored = StoredGame(game, group_id, topic, sealed, 0, rematch_of)
        await self.play(tx, stored, Move(kind="open", at=deal.opened_at, player=creator))
        return stored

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

    async def play(self, tx: Tx, stored: StoredGame, move: Move, *, signal: bool = True) -> None:
        """Applies the rules to a locked game, and writes all that follows from them.

        Raises Refusal or InsufficientFunds, after which the transaction must be rolled back.
        The workflow's own moves need no `signal`, since it reads the answer.
        """
        [refusal] = await self.play_all(tx, [(stored, move)], signal=signal)
        if refusal:
            raise refusal

    async def play_all(
        self,
        tx: Tx,
        plays: Sequence[tuple[StoredGame, Move]],
        *,
        signal: bool = True,
        on_move: Callable[[int], None] = lambda _: None,
    ) -> list[Refusal | None]:
        """Plays in order, in a few round trips for any number of moves and games.

        Returns what the rules refused. What a policy or the ledger refuses is raised, as in `play`.
        `on_move` hears the number of each move that is made, before the next.
        """
        refusals: list[Refusal | None] = [None] * len(plays)
        changes: dict[str, Change] = {}
        stakes: list[Stake] = []
        postings: list[Posting] = []
        for number, (stored, move) in enumerate(plays):
            game = stored.game
            staked = dict(game.stakes)
            change = changes.get(game.id) or Change(stored, game.stage, game.timer)
            try:
                events = game.apply(move, self.seal.open(stored.sealed_seed))
            except Refusal as refusal:
                refusals[number] = refusal
                continue
            stored.version += 1
            changes[game.id] = change
            change.events += [e for e in events if e != CARD_CHANGED or e not in change.events]
            stakes += _stake_in(game, move, staked)
            postings += stake_postings(stored, staked) + settlement(game)
            change.moves.append((stored.version, move))
            on_move(number)
        await self._check_policies(tx, stakes)
        posted = await post_all(tx, postings)
        for change in changes.values():
            if ending := change.stored.game.ending:
                await log_ending(tx, change.stored, ending, posted)
        await _save(tx, list(changes.values()), signal)
        return refusals

    async def _check_policies(self, tx: Tx, stakes: list[Stake]) -> None:
        """In the order of the players, whose rows it locks. Nothing is posted yet, so a player's
        stakes are added up for their limits.
        """
        totals: Counter[tuple[int, str]] = Counter()
        for player, asset, amount, opens in sorted(stakes, key=lambda stake: stake.player):
            totals[player, asset.id] += amount
            total = totals[player, asset.id]
            await check_policies(
                tx, self.settings, player, Act.STAKE, asset, amount=total, opens_game=opens
            )


def _stake_in(game: AnyGame, move: Move, before: dict[int, int]) -> list[Stake]:
    if move.player is None:
        return []
    added = game.stakes.get(move.player, 0) - before.get(move.player, 0)
    opens = move.kind == "open"
    return [Stake(move.player, game.terms.asset, added, opens)] if added > 0 or opens else []


async def _save(tx: Tx, changes: list[Change], signal: bool) -> None:
    if not changes:
        return
    tables = [change.stored for change in changes]
    rows = [(t.game.id, t.version, t.game.stage, t.game.model_dump(mode="json")) for t in tables]
    await tx.execute(SAVE, *zip(*rows, strict=True))
    for change in changes:
        stored = change.stored
        for version, move in change.moves:
            recorded = move.model_dump(mode="json", exclude_defaults=True)
            tx.add(RECORD, stored.game.id, version, recorded)
        if any(event.role is MessageRole.WITNESS for event in change.events):
            fix_seats(tx, stored.game)
        await announce(tx, stored, *change.events)
        if signal:
            await queue_signal(
                tx, stored.pending_signal, 0 if change.is_urgent else SIGNAL_MERGE_SECONDS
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


async def announce(tx: Tx, stored: StoredGame, *events: GameEvent) -> None:
    where: dict[str, Any] = {
        "group_id": stored.group_id,
        "game_id": stored.game.id,
        "route": Route(topic=stored.topic),
    }
    await send(
        tx, *(OutboxMessage(kind=e.kind, role=e.role, facts=e.facts, **where) for e in events)
    )


def new_id(kind: str) -> str:
    return f"{kind}-{''.join(secrets.choice(ID_ALPHABET) for _ in range(6))}"
