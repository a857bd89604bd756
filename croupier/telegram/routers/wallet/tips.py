"""/tip, by reply or by username. Where a Target runs, a tip to no person is a guess."""

from datetime import UTC, datetime, timedelta

from aiogram import Router
from aiogram.filters import Command
from aiogram.types import Message

from croupier.ledger.models import Player
from croupier.messaging.outbox import Fallback, send
from croupier.payments.tips import tip
from croupier.players.people import player_by_username
from croupier.players.policies import Act
from croupier.refusal import LONGEST_ECHO, BadInput, Refusal
from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.filters import Menu
from croupier.telegram.routers.arguments import join_thousands, read_money, refuse_extra
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.routers.target.guesses import guess_command, tip_as_guess
from croupier.telegram.views.rendering import RenderContext, RenderedMessage

# For this long after a username changed hands, people may still mean its former owner.
USERNAME_SETTLES = timedelta(days=30)

router = Router(name=__name__)


@router.message(Command("tip"), flags={"menu": Menu()})
async def tip_command(message: Message, ctx: HandlerContext, request: Request) -> Toast | None:
    usernames = [word.rstrip(",.:!") for word in request.words if word.startswith("@")]
    if not usernames and request.person is None and (guess := await tip_as_guess(ctx, request)):
        receipt: Toast = await guess_command(message, ctx, guess)
        return receipt
    await _tip_person(ctx, request, usernames)
    return None


async def _tip_person(ctx: HandlerContext, request: Request, usernames: list[str]) -> None:
    links_somebody = request.person is not None and request.replied_message is None
    if len(usernames) + links_somebody > 1:
        raise BadInput("tip_one_person")
    named = await _named(ctx, usernames[0]) if usernames else None
    if named is None and request.person_is_nobody:
        raise Refusal("tip_to_nobody")
    recipient = named.id if named else request.person
    if recipient is None:
        raise BadInput("tip_to_whom")
    words = [word for word in request.words if word[0] != "@" and word.lower() != "to"]
    request = request.model_copy(update={"words": [*join_thousands(words), *usernames]})
    money = await read_money(ctx, request)
    ctx.rules.check_asset(money.asset)
    refuse_extra([word for word in money.rest if word not in usernames])
    if named and not await _surely_holds_username(ctx, named):
        outgoing = ctx.personal(
            "ask.tip", amount=str(money), username=usernames[0], name=named.name, id=named.id
        )
        # The answer pays the person who was shown, whoever holds the name by then.
        exact = [money.asset.figure(money.units), money.asset.ticker]
        options = confirmation(ctx, request, words=exact, person=named.id, person_is_nobody=False)
        raise Ask(outgoing, options)
    receipt = ctx.personal("tip", amount=str(money), sender=ctx.player.id, recipient=recipient)
    route = receipt.route.model_copy(update={"whisper": False, "fallback": Fallback.NOTHING})
    notice = receipt.model_copy(update={"user_id": recipient, "route": route})
    async with ctx.transaction() as tx:
        await ctx.check_policies(tx, Act.TIP, money.asset, amount=money.units, recipient=recipient)
        await tip(tx, ctx.incoming.key, ctx.player.id, recipient, money.asset, money.units)
        await send(tx, receipt, notice)


async def _named(ctx: HandlerContext, username: str) -> Player:
    player = await player_by_username(ctx.database, username)
    if player is None:
        raise BadInput("username_unknown", typed=username[:LONGEST_ECHO])
    return player


async def _surely_holds_username(ctx: HandlerContext, player: Player) -> bool:
    changed_at = player.username_changed_at
    if changed_at and datetime.now(UTC) - changed_at < USERNAME_SETTLES:
        return False
    chat_id = ctx.group.telegram_id if ctx.group else player.id
    member = await ctx.services.member(chat_id, player.id)
    return member is not None and member.user.username == player.username


async def render_tip(ctx: RenderContext) -> RenderedMessage:
    sender, recipient = ctx.facts["sender"], ctx.facts["recipient"]
    names = await ctx.names([sender, recipient])
    return RenderedMessage(
        ctx.tr(
            "tip.done",
            amount=ctx.facts["amount"],
            sender=names(sender),
            recipient=names.mention(recipient),
        )
    )
