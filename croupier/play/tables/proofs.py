"""Puts together a finished game's proof."""

from croupier.db.database import Sql
from croupier.games.moves import ProofMove
from croupier.games.proofs.format1 import Format1Proof, Outcome
from croupier.games.proofs.format2 import Proof
from croupier.play.tables.seats import seats_of
from croupier.play.tables.store import StoredGame
from croupier.players.people import names_of
from croupier.seal import Seal

MOVES = "SELECT move FROM moves WHERE game_id = $1 ORDER BY version"
PAID = """
SELECT move ->> 'kind' AS kind, (move ->> 'player')::bigint AS player, move ->> 'amount' AS amount
FROM moves WHERE game_id = $1 AND move ->> 'amount' IS NOT NULL ORDER BY version
"""


async def proof_of(sql: Sql, stored: StoredGame, seal: Seal) -> Proof | Format1Proof:
    game = stored.game
    if game.ending is None:
        raise ValueError(f"the seed of {game.id} is secret until the game ends")
    seed = seal.open(stored.sealed_seed)
    if game.format == 1:
        return await _format1_proof(sql, stored, seed)
    unseated = game.stakes.keys() - game.seated
    paid = await sql.all(ProofMove, PAID, game.id) if unseated else []
    names = await names_of(sql, unseated) if unseated else {}
    return Proof.of(game, seed, await seats_of(sql, game), paid, names)


async def _format1_proof(sql: Sql, stored: StoredGame, seed: bytes) -> Format1Proof:
    game = stored.game
    announced_at = await sql.value("SELECT announced_at FROM games WHERE id = $1", game.id)
    return Format1Proof(
        format=1,
        deal=game.deal,
        terms=game.terms.model_dump(mode="json"),
        seed=seed.hex(),
        moves=[row["move"] for row in await sql.rows(MOVES, game.id)],
        outcome=Outcome.of(game),
        announced_at=announced_at and announced_at.timestamp(),
        names=await names_of(sql, [*game.roster, *game.stakes, game.creator]),
    )
