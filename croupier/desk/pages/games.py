"""A game and its log. It shows the public state only: seeds stay sealed."""

from aiohttp import web

from croupier.desk.web import Call, page
from croupier.games.kinds import is_on_chain
from croupier.play.games import find_summary
from croupier.play.tables.store import numbered_moves, read_game, wins_of
from croupier.players.people import group_by_id, names_of
from croupier.staff.typed import in_words


@page("/games/{game}")
async def game_page(call: Call) -> web.Response:
    sql = call.database
    with in_words():
        game = await find_summary(sql, call.text("game"))
    # An on-chain round's moves are its contract's events, which its proof has.
    stored = None if is_on_chain(game.id) else await read_game(sql, game.id)
    moves, wins = await numbered_moves(sql, game.id), await wins_of(sql, game.id)
    return await call.render(
        "game.html",
        game=game,
        table=stored and stored.game,
        group=stored and await group_by_id(sql, stored.group_id),
        moves=moves,
        wins={win.user_id: win for win in wins},
        names=await names_of(sql, {*game.stakes, *(m.player for _, m in moves if m.player)}),
    )
