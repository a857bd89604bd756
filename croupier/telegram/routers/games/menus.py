"""/play, from which every game starts by buttons, and /games, which shows what is open."""

from aiogram import Router
from aiogram.filters import Command
from aiogram.types import Message

from croupier.games.kinds import KINDS
from croupier.games.moves import CARD_AGAIN
from croupier.messaging.outbox import recently_shown_games, send
from croupier.messaging.translator import lines
from croupier.play.onchain.rounds import live_rounds, show_card
from croupier.play.tables.dealer import announce
from croupier.play.tables.store import unfinished_games
from croupier.refusal import Refusal
from croupier.telegram.context import HandlerContext, Request
from croupier.telegram.filters import Menu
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
    options = [
        Option(
            label=kind.title(), request=request.model_copy(update={"command": kind, "words": []})
        )
        for kind in KINDS
        if kind not in ctx.rules.games_off
    ]
    if not options:
        raise Refusal("no_games_on")
    outgoing = ctx.public("menus.play")
    raise Ask(
        outgoing, [*options, Option(label=ctx.translator_of(outgoing).plain("button.cancel"))]
    )


@router.message(Command("games"), flags={"menu": Menu(in_private=False)})
async def games(_: Message, ctx: HandlerContext, request: Request) -> None:
    group = ctx.require_group()
    async with ctx.transaction() as tx:
        # The list itself belongs to no game, so it is here as None.
        shown = await recently_shown_games(tx, group.id, QUIET_SECONDS)
        for stored in await unfinished_games(tx, group.id):
            if stored.topic == request.topic and stored.game.id not in shown:
                await announce(tx, stored, CARD_AGAIN)
        for tracked in await live_rounds(tx, group.id):
            if tracked.id not in shown:
                await show_card(tx, tracked.id, group.id, **CARD_AGAIN.facts)
        await send(tx, (ctx.personal if None in shown else ctx.public)("games"))


async def render_games(ctx: RenderContext) -> RenderedMessage:
    tr = ctx.tr
    rows = [
        tr(
            "menus.game",
            name=game.kind.title(),
            id=game.id,
            stage=tr(f"stage.{game.stage}"),
            players=len(game.stakes),
            pot=game.terms.asset.show(game.pot),
        )
        for game in (t.game for t in await unfinished_games(ctx.sql, ctx.outgoing.group_id))
    ]
    rows += [
        tr("onchain.listed", name=tracked.deployment.kind.title(), id=tracked.id)
        for tracked in await live_rounds(ctx.sql, ctx.outgoing.group_id)
    ]
    return RenderedMessage(lines(tr("menus.games"), *rows) if rows else tr("menus.no_games"))
