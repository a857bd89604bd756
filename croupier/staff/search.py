"""One box finds anything that a player may quote. Every query here is served by an index."""

from dataclasses import dataclass

from croupier.db.database import Sql
from croupier.games.kinds import possible_ids
from croupier.payments.tables import Purpose
from croupier.problem import Problem
from croupier.staff.typed import as_number, essence

LONGEST_QUERY = 300
MOST_HITS = 50

# The look-up by words is fenced off, or the limit would tempt the planner to read every player.
PLAYERS = """
WITH by_words AS MATERIALIZED (
    SELECT id FROM players WHERE search_words(name, username) @@ search_query($1)
), found (id, rank, why) AS (
    SELECT id, 0, 'user ID' FROM players WHERE id = $2
    UNION ALL SELECT id, 0, 'username' FROM players WHERE lower(username) = lower($1)
    UNION ALL SELECT user_id, 0, 'deposit address' FROM deposit_addresses
        WHERE lower(address) = lower($1)
    UNION ALL SELECT user_id, 0, 'deposit' FROM deposits WHERE lower(txid) = lower($1)
    UNION ALL (SELECT id, 1, 'name' FROM by_words LIMIT 10 * $3)
), best AS (SELECT DISTINCT ON (id) * FROM found ORDER BY id, rank)
SELECT id, name, username, why FROM best JOIN players USING (id)
ORDER BY rank, lower(name) <> lower($1), name, id LIMIT $3
"""
PAYOUTS = """
SELECT id, purpose, state, why FROM (
    SELECT unnest($2::text[]) AS id, 'reference' AS why
    UNION SELECT payout_id, 'transaction' FROM attempts WHERE lower(txid) = lower($1)
    UNION (
        SELECT id, 'address' FROM payouts WHERE lower(address) = lower($1)
        ORDER BY created_at DESC LIMIT $3
    )
) found JOIN payouts USING (id) ORDER BY created_at DESC
"""
GAMES = """
SELECT id, stage FROM games WHERE id = ANY($1)
UNION ALL SELECT id, phase FROM onchain_rounds WHERE id = ANY($1)
"""


@dataclass(frozen=True)
class Hit:
    kind: str  # "player", "game" or "payout".
    id: str
    title: str
    detail: str
    matched: str


async def search(sql: Sql, typed: str) -> list[Hit]:
    if len(typed) > LONGEST_QUERY:
        raise Problem(f"A search has at most {LONGEST_QUERY} characters.")
    text = essence(typed)
    references = [text.upper(), *{f"{purpose[0]}-{text}".upper() for purpose in Purpose}]
    players = await sql.rows(PLAYERS, text, as_number(text), MOST_HITS)
    games = await sql.rows(GAMES, possible_ids(text))
    payouts = await sql.rows(PAYOUTS, text, references, MOST_HITS)
    return [
        *(
            Hit("player", str(id), name, f"@{username}" if username else "", why)
            for id, name, username, why in players
        ),
        *(Hit("game", id, id, stage, "game ID") for id, stage in games),
        *(Hit("payout", id, id, f"{purpose}, {state}", why) for id, purpose, state, why in payouts),
    ]
