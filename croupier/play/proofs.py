"""Puts together a finished game's proof."""

from croupier.games.proof import Outcome, Proof
from croupier.ledger.database import Sql
from croupier.ledger.people import names_of
from croupier.play.tables import Table
from croupier.seal import Seal


def revealed_seed(table: Table, seal: Seal) -> str:
    if table.game.ending is None:
        raise ValueError(f"the seed of {table.game.id} is secret until the game ends")
    return seal.open(table.sealed_seed).hex()


async def proof_of(sql: Sql, table: Table, seal: Seal) -> Proof:
    game = table.game
    moves = await sql.rows("SELECT move FROM moves WHERE game_id = $1 ORDER BY version", game.id)
    announced_at = await sql.value("SELECT announced_at FROM games WHERE id = $1", game.id)
    return Proof(
        format=1,
        deal=game.deal,
        terms=game.terms.model_dump(mode="json"),
        seed=revealed_seed(table, seal),
        moves=[row["move"] for row in moves],
        outcome=Outcome.of(game),
        announced_at=announced_at and announced_at.timestamp(),
        names=await names_of(sql, [*game.roster, *game.stakes, game.creator]),
    )
