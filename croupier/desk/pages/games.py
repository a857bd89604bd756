"""A game and its log. It shows the public state only: seeds stay sealed."""

from aiohttp import web

from croupier.desk.web import Call, page
from croupier.play.tables.store import find_game, numbered_moves, wins_of
from croupier.players.people import group_by_id, names_of
from croupier.staff.typed import in_words


@page("/games/{game}")
async def game_page(call: Call) -> web.Response:
    sql = call.database
    with in_words():
        stored = await find_game(sql, call.text("game"))
    game = stored.game
    moves, wins = await numbered_moves(sql, game.id), await wins_of(sql, game.id)
    return await call.render(
        "game.html",
        game=game,
        group=await group_by_id(sql, stored.group_id),
        moves=moves,
        wins={win.user_id: win for win in wins},
        names=await names_of(sql, {*game.stakes, *(m.player for _, m in moves if m.player)}),
    )
