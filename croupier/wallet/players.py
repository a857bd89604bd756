"""Meeting a player: their current names, and their play money for the day."""

from datetime import UTC, date, datetime

from croupier.games.money import CHIP
from croupier.ledger.accounts import Kind, available, pooled
from croupier.ledger.balances import balance_of
from croupier.ledger.database import Database, Tx
from croupier.ledger.models import Player
from croupier.ledger.people import player_by_id
from croupier.ledger.postings import post, transfer

TAKE_USERNAME = """
UPDATE players SET username = NULL WHERE lower(username) = lower($2) AND id <> $1 RETURNING true
"""
SAVE = """
INSERT INTO players AS known (id, name, username, language, username_changed_at)
VALUES ($1, $2, $3, $4, CASE WHEN $5 THEN now() END)
ON CONFLICT (id) DO UPDATE SET
    name = CASE WHEN known.nameless THEN known.name ELSE $2 END,
    username = CASE WHEN NOT known.nameless THEN $3 END,
    language = coalesce(CASE WHEN NOT known.language_chosen THEN $4 END, known.language),
    username_changed_at = CASE WHEN lower(known.username) IS DISTINCT FROM lower($3)
        THEN now() ELSE known.username_changed_at END
RETURNING *
"""


async def meet(
    database: Database,
    daily_chips: int,
    user_id: int,
    name: str,
    username: str | None,
    language: str | None = None,
    known: Player | None = None,
) -> Player:
    today = datetime.now(UTC).date()
    known = known or await player_by_id(database, user_id)
    if known and known.nameless:
        name, username = known.name, None
    if known and known.language_chosen:
        language = None
    if (
        known
        and (known.name, known.username, known.topped_up_on) == (name, username, today)
        and language in (None, known.language)
    ):
        return known
    async with database.transaction() as tx:
        taken_over = await tx.value(TAKE_USERNAME, user_id, username)
        player = await tx.one(Player, SAVE, user_id, name, username, language, taken_over)
        if player.topped_up_on is None or player.topped_up_on < today:
            await _top_up(tx, player, today, daily_chips * 10**CHIP.decimals)
    return player


async def _top_up(tx: Tx, player: Player, today: date, level: int) -> None:
    await tx.execute("UPDATE players SET topped_up_on = $2 WHERE id = $1", player.id, today)
    # Stakes count, or sitting in a lobby over midnight would earn chips.
    balance = await balance_of(tx, player.id, CHIP)
    missing = level - balance.available - balance.held
    if missing > 0:
        mint = pooled(Kind.MINT, CHIP.id, player.id)
        legs = transfer(mint, available(player.id, CHIP.id), missing)
        kind = "top_up" if player.topped_up_on else "welcome"
        await post(tx, f"{kind}:{player.id}:{today}", kind, legs)
