"""/play, from which every game starts by buttons, and /games, which shows what is open."""

from aiogram import Router
from aiogram.filters import Command
from aiogram.types import Message

from croupier.games.kinds import KINDS, is_on_chain
from croupier.games.moves import CARD_AGAIN
from croupier.games.onchain.round import ONCHAIN_KINDS
from croupier.messaging.outbox import recently_shown_games, send
from croupier.messaging.threads import forum_topic
from croupier.messaging.translator import Translator, lines
from croupier.play.games import live_games, show_card, topics_of_games
from croupier.refusal import Refusal
from croupier.telegram.context import HandlerContext, Request
from croupier.telegram.filters import Menu
from croupier.telegram.routers.onchain.moves import WORD
from croupier.telegram.routers.questions import Ask, Option
from croupier.telegram.routers.seating import require_starter
from croupier.telegram.views.rendering import RenderContext, RenderedMessage

# However many ask, the group gets the list, and each card again, only this often.
QUIET_SECONDS = 60

router = Router(name=__name__)


@router.message(Command("play"), flags={"menu": Menu(in_private=False)})
async def play(_: Message, ctx: HandlerContext, request: Request) -> None:
    ctx.rules.check_topic(ctx.route.topic)
    await require_starter(ctx, ctx.require_group())
    outgoing = ctx.public("menus.play")
    tr = ctx.translator_of(outgoing)
    on_chain = ONCHAIN_KINDS if ctx.settings.contracts_chain else ()
    options = [
        Option(
            label=_title(tr, kind, bool(words)),
            request=request.model_copy(update={"command": kind, "words": words}),
        )
        for kinds, words in ((KINDS, list[str]()), (on_chain, [WORD]))
        for kind in kinds
        if kind not in ctx.rules.games_off
    ]
    if not options:
        raise Refusal("no_games_on")
    raise Ask(outgoing, [*options, Option(label=tr.plain("button.cancel"))])


def _title(tr: Translator, kind: str, on_chain: bool) -> str:
    return tr.plain("onchain.name", game=kind.title()) if on_chain else kind.title()


@router.message(Command("games"), flags={"menu": Menu(in_private=False)})
async def games(_: Message, ctx: HandlerContext, request: Request) -> None:
    group = ctx.require_group()
    async with ctx.transaction() as tx:
        # The list itself belongs to no game, so it is here as None.
        shown = await recently_shown_games(tx, group.id, QUIET_SECONDS)
        for game_id, topic in (await topics_of_games(tx, group.id)).items():
            if forum_topic(topic) == forum_topic(request.topic) and game_id not in shown:
                await show_card(tx, game_id, group.id, CARD_AGAIN)
        await send(tx, (ctx.personal if None in shown else ctx.public)("games"))


async def render_games(ctx: RenderContext) -> RenderedMessage:
    tr = ctx.tr
    rows = [
        tr(
            "menus.game",
            name=_title(tr, game.kind, is_on_chain(game.id)),
            id=game.id,
            stage=tr(f"stage.{game.stage}"),
            players=game.players,
            pot=game.asset.show(game.pot),
        )
        for game in await live_games(ctx.sql, ctx.outgoing.group_id)
    ]
    return RenderedMessage(lines(tr("menus.games"), *rows) if rows else tr("menus.no_games"))
