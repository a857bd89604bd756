"""The buttons that all games share: Join, Leave, Cancel, Rematch and My result."""

from croupier.games.moves import Stage
from croupier.ledger.assets import enabled_assets
from croupier.ledger.postings import InsufficientFunds
from croupier.play.tables.store import Table, read_table
from croupier.refusal import Refusal
from croupier.telegram.context import Toast, Visit
from croupier.telegram.routers.feature import Feature
from croupier.telegram.routers.games.registry import card_of
from croupier.telegram.routers.seating import join_within, make_move, may_start, require_here

OPEN_REMATCH = "SELECT id FROM games WHERE group_id = $1 AND rematch_of = $2 AND stage = 'open'"


async def join(visit: Visit, game_id: str) -> Toast:
    try:
        return _seated(visit, await make_move(visit, game_id, "join"))
    except InsufficientFunds as short:
        return await _lead_to_funds(visit, game_id, short)


async def leave(visit: Visit, game_id: str) -> Toast:
    terms = (await make_move(visit, game_id, "leave")).game.terms
    return Toast(visit.words.plain("toast.left", stake=terms.asset.show(terms.stake)))


async def cancel(visit: Visit, game_id: str) -> Toast:
    table = await read_table(visit.database, game_id)
    require_here(visit, table)
    needs_rights = table.game.creator != visit.player.id and table.game.stage is not Stage.ENDED
    await make_move(visit, game_id, "cancel", by_admin=needs_rights and await visit.is_admin())
    return Toast(visit.words.plain("toast.cancelled"))


async def rematch(visit: Visit, game_id: str) -> Toast:
    """The first press opens a like lobby, and later ones take seats in it."""
    played = await read_table(visit.database, game_id)
    require_here(visit, played)
    game = played.game
    if game.ending is None:
        raise Refusal("game_not_over")
    if game.terms.asset not in await enabled_assets(visit.database):
        raise Refusal("asset_disabled", ticker=game.terms.asset.ticker)
    try:
        if toast := await card_of(game.kind).rematch(visit, played):
            return toast
        may_open = await may_start(visit, visit.require_group())
        terms = visit.rules.retimed(game.kind, game.terms)
        async with visit.transaction() as tx:
            if lobby := await tx.value(OPEN_REMATCH, played.group_id, game_id):
                return _seated(visit, await join_within(tx, visit, lobby))
            if not may_open:
                raise Refusal("admins_start")
            table = await visit.services.dealer.open(
                tx, game.kind, terms, visit.player.id, played.group_id, played.topic, game_id
            )
            return _seated(visit, table)
    except InsufficientFunds as short:
        return await _lead_to_funds(visit, game_id, short)


async def mine(visit: Visit, game_id: str) -> Toast:
    game, player = (await read_table(visit.database, game_id)).game, visit.player.id
    if game.ending is None:
        raise Refusal("game_not_over")
    if player not in game.stakes:
        raise Refusal("not_seated")
    show, paid = game.terms.asset.show, game.ending.payouts.get(player, 0)
    key = "toast.paid" if paid else "toast.lost"
    text = visit.words.plain(key, stake=show(game.stakes[player]), paid=show(paid))
    return Toast(text, alert=True)


def _seated(visit: Visit, table: Table) -> Toast:
    terms = table.game.terms
    return Toast(visit.words.plain("toast.joined", stake=terms.asset.show(terms.stake)))


async def _lead_to_funds(visit: Visit, game_id: str, short: InsufficientFunds) -> Toast:
    if (await read_table(visit.database, game_id)).game.terms.asset.is_play_money:
        raise short
    return Toast(link=f"funds_{game_id}")


FEATURE = Feature(
    buttons={"join": join, "leave": leave, "cancel": cancel, "rematch": rematch, "mine": mine}
)
