"""The names that a game's fingerprint binds, as they were when its roster closed."""

import secrets

from croupier.db.database import Sql, Tx
from croupier.games.kinds import AnyGame
from croupier.games.proofs.seats import SALT_BYTES, Seat

FIX = """
INSERT INTO seats (game_id, player, name, salt)
SELECT game_id, player, (SELECT name FROM players WHERE id = player), salt
FROM unnest($1::text[], $2::bigint[], $3::text[]) AS seated (game_id, player, salt)
"""
# A game that never closed binds no name, and shows today's.
READ = """
SELECT seated.player, name_hash,
    CASE WHEN game_id IS NULL THEN players.name ELSE seats.name END AS name,
    CASE WHEN game_id IS NULL THEN $3 ELSE salt END AS salt
FROM unnest($2::bigint[]) WITH ORDINALITY AS seated (player, place)
JOIN players ON players.id = seated.player
LEFT JOIN seats ON (game_id, seats.player) = ($1, seated.player) ORDER BY place
"""
NAMED = "SELECT * FROM seats WHERE player = $1 AND name IS NOT NULL"
ERASE = """
UPDATE seats SET name = NULL, salt = NULL, name_hash = erased.name_hash
FROM unnest($2::text[], $3::text[]) AS erased (game_id, name_hash)
WHERE (seats.game_id, player) = (erased.game_id, $1)
"""


def fix_seats(tx: Tx, game: AnyGame) -> None:
    for player in game.seated:
        tx.add(FIX, game.id, player, secrets.token_hex(SALT_BYTES))


async def seats_of(sql: Sql, game: AnyGame) -> list[Seat]:
    return await sql.all(Seat, READ, game.id, game.seated, bytes(SALT_BYTES).hex())


async def erase_seat_names(tx: Tx, player: int) -> None:
    rows = await tx.rows(NAMED, player)
    seats = [Seat(player=player, name=row["name"], salt=row["salt"]).erased() for row in rows]
    hashes = [seat.name_hash for seat in seats]
    await tx.execute(ERASE, player, [row["game_id"] for row in rows], hashes)
