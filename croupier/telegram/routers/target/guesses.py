"""/guess, and the tips that are guesses."""

from pydantic import BaseModel
from sqlmodel import SQLModel

from croupier.db.columns import bigint, text
from croupier.games.target import ATTEMPTS, Target
from croupier.ledger.assets import enabled_assets
from croupier.messaging.outbox import Fallback, Letter
from croupier.money.assets import Asset
from croupier.play.tables.store import Table, read_table
from croupier.play.uptime import up_since
from croupier.refusal import Refusal
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.arguments import Money, read_money
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.routers.seating import make_move, require_here
from croupier.telegram.routers.target.choices import amount_in
from croupier.telegram.routers.target.launch import KIND

FIND = """
SELECT id, state #> '{terms,asset}' AS asset, state -> 'deadline' AS deadline FROM games
WHERE group_id = $1 AND stage <> 'ended' AND topic IS NOT DISTINCT FROM $2 AND starts_with(id, $3)
"""
HAS_AGREED = "SELECT true FROM target_tippers WHERE game_id = $1 AND user_id = $2"
AGREE = "INSERT INTO target_tippers (game_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING"


class TipperTable(SQLModel, table=True):
    """A player who has said that in this game their tips to nobody are guesses."""

    __tablename__ = "target_tippers"

    game_id: str = text(primary_key=True, foreign_key="games.id")
    user_id: int = bigint(primary_key=True)


class Running(BaseModel):
    """The little that is needed of a game before it is locked."""

    id: str
    asset: Asset
    deadline: float | None


async def tip_as_guess(visit: Visit, request: Request) -> Request | None:
    """The /guess that a tip to no person stands for, if it is one."""
    if (request.replied_game or "").startswith(f"{KIND}-"):
        agreed: dict[str, object] = {"game": request.replied_game}
    elif not request.person_is_nobody and await _running(visit):
        agreed = {"is_bare_tip": True}
    else:
        return None
    return request.model_copy(update={"command": "guess", "agreed": agreed})


async def guess_command(visit: Visit, request: Request) -> Toast:
    visit.require_group()
    game = await _running(visit)
    if game is None:
        raise Refusal("no_target")
    # A reply or an answer that was meant for one game must not reach a later one.
    if request.agreed.get("game", game.id) != game.id:
        raise Refusal("game_over")
    typed = amount_in(request.words, game.asset, await enabled_assets(visit.database))
    exact = {"words": [typed.text, game.asset.ticker], "agreed": request.agreed | {"game": game.id}}
    request = request.model_copy(update=exact)
    visit.request = request  # Should the terms be asked first, this is what goes on.
    money = await read_money(visit, request)
    if request.agreed.get("is_bare_tip"):
        await _make_sure(visit, request, game, money)
    after_outage = await _was_down(visit, game.deadline)
    facts: dict[str, object] = {"amount": str(money), "id": game.id, "attempts": ATTEMPTS}

    def receipt(table: Table) -> Letter:
        facts["left"] = _attempts_left(visit, table)
        letter = visit.personal("target.receipt", **facts)
        # A crowd's receipts would use up the group's messages many times over.
        letter.route = letter.route.model_copy(update={"fallback": Fallback.NOTHING})
        return letter

    await make_move(visit, game.id, "guess", receipt, amount=money.units, after_outage=after_outage)
    return Toast(visit.words.plain("target.receipt", **facts))


async def attempts_button(visit: Visit, game_id: str) -> Toast:
    """For a player whom no receipt can reach."""
    table = await read_table(visit.database, game_id)
    require_here(visit, table)
    if table.game.ending:
        raise Refusal("game_over")
    if table.game.creator == visit.player.id:
        raise Refusal("creator_cannot_guess")
    left = _attempts_left(visit, table)
    return Toast(visit.words.plain("toast.attempts", left=left, attempts=ATTEMPTS), alert=True)


def _attempts_left(visit: Visit, table: Table) -> int:
    if not isinstance(table.game, Target):
        raise Refusal("move_unknown")
    return table.game.attempts_left(visit.player.id)


async def _running(visit: Visit) -> Running | None:
    if visit.group is None:
        return None
    return await visit.database.first(Running, FIND, visit.group.id, visit.route.topic, KIND)


async def _make_sure(visit: Visit, request: Request, game: Running, money: Money) -> None:
    """Asks once a game: a tip with no recipient may be one whose recipient was forgotten."""
    if request.confirmed:
        # Apart from the guess, so that the answer stands even if the guess is refused.
        await visit.database.execute(AGREE, game.id, visit.player.id)
    elif not await visit.database.value(HAS_AGREED, game.id, visit.player.id):
        letter = visit.personal("ask.guess", amount=str(money), id=game.id)
        raise Ask(letter, confirmation(visit, request))


async def _was_down(visit: Visit, deadline: float | None) -> bool:
    """Guesses that waited at Telegram during an outage can come before the worker reopens."""
    if deadline is None or visit.arrival.arrived_at.timestamp() < deadline:
        return False
    since = await up_since(visit.database)
    return since is None or since > deadline
