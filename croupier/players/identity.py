"""Meeting players: their current names, and their play money for the day."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from typing import NamedTuple

from croupier.db.database import Database, Tx
from croupier.ledger.accounts import Kind, available, pooled
from croupier.ledger.models import Player
from croupier.ledger.postings import Posting, post_all, transfer
from croupier.money.assets import CHIP
from croupier.players.people import player_by_id

TAKE_USERNAMES = """
UPDATE players SET username = NULL FROM unnest($1::bigint[], $2::text[]) AS seen (id, username)
WHERE lower(players.username) = lower(seen.username) AND players.id <> seen.id RETURNING seen.id
"""
SAVE = """
INSERT INTO players AS known (id, name, username, language, username_changed_at)
SELECT *, CASE WHEN id = ANY($5::bigint[]) THEN now() END
FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[]) AS seen (id)
ON CONFLICT (id) DO UPDATE SET
    name = CASE WHEN known.nameless THEN known.name ELSE excluded.name END,
    username = CASE WHEN NOT known.nameless THEN excluded.username END,
    language = coalesce(
        CASE WHEN NOT known.language_chosen THEN excluded.language END, known.language
    ),
    username_changed_at = CASE WHEN lower(known.username) IS DISTINCT FROM lower(excluded.username)
        THEN now() ELSE known.username_changed_at END
RETURNING *
"""
# Stakes count, or sitting in a lobby over midnight would earn chips.
TOP_UP = """
UPDATE players SET topped_up_on = $2 WHERE id = ANY($1) RETURNING id, (
    SELECT coalesce(sum(balance), 0) FROM accounts
    WHERE user_id = players.id AND asset_id = $3 AND open_until = 'infinity'
)
"""


class Seen(NamedTuple):
    """A person as Telegram shows them now."""

    id: int
    name: str
    username: str | None
    language: str | None = None


async def meet(
    database: Database, daily_chips: int, user_id: int, name: str, username: str | None
) -> Player:
    player = await player_by_id(database, user_id)
    known = {user_id: player} if player else {}
    return (await meet_all(database, daily_chips, [Seen(user_id, name, username)], known))[user_id]


async def meet_all(
    database: Database, daily_chips: int, people: Iterable[Seen], known: Mapping[int, Player]
) -> dict[int, Player]:
    """`known` has the rows of those met before. Writes only if something has changed."""
    today, players = datetime.now(UTC).date(), dict(known)
    latest = {seen.id: _respectful(seen, known.get(seen.id)) for seen in people}
    # Sorted, since their rows are locked.
    changed = sorted(s for s in latest.values() if not _is_current(known.get(s.id), s, today))
    if not changed:
        return players
    ids, names, usernames, languages = zip(*changed, strict=True)
    async with database.transaction() as tx:
        takers = [row["id"] for row in await tx.rows(TAKE_USERNAMES, ids, usernames)]
        saved = await tx.all(Player, SAVE, ids, names, usernames, languages, takers)
        if due := {p.id: p for p in saved if p.topped_up_on is None or p.topped_up_on < today}:
            await _top_up(tx, due, today, daily_chips * 10**CHIP.decimals)
    return players | {player.id: player for player in saved}


def _respectful(seen: Seen, known: Player | None) -> Seen:
    """Erased names stay erased."""
    return seen._replace(name=known.name, username=None) if known and known.nameless else seen


def _is_current(known: Player | None, seen: Seen, today: date) -> bool:
    return (
        known is not None
        and (known.name, known.username, known.topped_up_on) == (seen.name, seen.username, today)
        and (known.language_chosen or seen.language in (None, known.language))
    )


async def _top_up(tx: Tx, players: dict[int, Player], today: date, level: int) -> None:
    postings = []
    for id, chips in await tx.rows(TOP_UP, list(players), today, CHIP.id):
        if chips < level:
            legs = transfer(pooled(Kind.MINT, CHIP.id, id), available(id, CHIP.id), level - chips)
            kind = "top_up" if players[id].topped_up_on else "welcome"
            postings.append(Posting(f"{kind}:{id}:{today}", kind, legs))
    await post_all(tx, postings)
