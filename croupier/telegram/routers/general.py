"""/start, /help and /rules, and the renderer of refusals."""

from collections.abc import Iterable

from croupier.games.kinds import KINDS
from croupier.messaging.translator import lines
from croupier.play.house_rules import HouseRules
from croupier.refusal import LONGEST_ECHO, BadInput
from croupier.telegram.context import HandlerContext, Request
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.games.registry import card_of
from croupier.telegram.views.rendering import Button, RenderContext, RenderedMessage


async def start(ctx: HandlerContext, request: Request) -> None:
    await ctx.reply(ctx.public("greeting" if ctx.group else "welcome"))


async def help_(ctx: HandlerContext, request: Request) -> None:
    await ctx.reply(ctx.public("help"))


async def rules(ctx: HandlerContext, request: Request) -> None:
    kinds = [word.lower().lstrip("/") for word in request.words[:1]] or list(KINDS)
    if kinds[0] not in KINDS:
        raise BadInput("no_such_game", typed=kinds[0][:LONGEST_ECHO], games=", ".join(KINDS))
    await ctx.reply(ctx.public("rules", kinds=kinds, durations=ctx.rules.durations))


async def render_welcome(ctx: RenderContext) -> RenderedMessage:
    link = f"https://t.me/{ctx.bot_username}?startgroup=play"
    button = Button(ctx.tr.plain("button.add_to_group"), url=link)
    return RenderedMessage(ctx.tr("general.welcome", chips=ctx.settings.daily_chips), [[button]])


async def render_greeting(ctx: RenderContext) -> RenderedMessage:
    chips = ctx.settings.daily_chips
    tr, bot = ctx.tr, ctx.bot_username
    text = lines(tr("general.greeting", chips=chips, bot=bot), tr("rights.settings", bot=bot))
    return RenderedMessage(
        lines(text, "", (await render_rights(ctx)).text) if ctx.facts.get("lacks") else text
    )


async def render_rights(ctx: RenderContext) -> RenderedMessage:
    rights = (ctx.tr(f"rights.{name}") for name in ctx.facts["lacks"])
    return RenderedMessage(lines(ctx.tr("rights.lacking", **ctx.facts), *rights))


async def render_help(offered: Iterable[Command], ctx: RenderContext) -> RenderedMessage:
    tr = ctx.tr
    listed = [each.name for each in offered if each.in_groups or each.in_private]
    commands = (tr("general.help_line", name=n, does=tr(f"menu.{n}")) for n in listed)
    return RenderedMessage(tr("general.help", commands=lines(*commands), bot=ctx.bot_username))


async def render_rules(ctx: RenderContext) -> RenderedMessage:
    settings = HouseRules(durations=ctx.facts["durations"]).over(ctx.settings)
    games = [card_of(kind).rules(ctx.tr, settings) for kind in ctx.facts["kinds"]]
    if settings.contracts_chain and {"survivor", "ruglette"} & set(ctx.facts["kinds"]):
        games.append(ctx.tr("onchain.rules"))
    stall = ctx.tr.duration(ctx.settings.stall_seconds)
    parts = [part for rules in games for part in (rules, "")]
    return RenderedMessage(lines(*parts, ctx.tr("general.fairness", stall=stall)))


async def render_refusal(ctx: RenderContext) -> RenderedMessage:
    tr, facts = ctx.tr, ctx.facts
    cause = tr(f"refusal.{facts['reason']}", **facts["facts"])
    key = f"example.{facts['example']}"
    example = tr("general.example", example=tr(key)) if key in tr.texts else None
    return RenderedMessage(lines(cause, example))


FEATURE = Feature(
    commands=[
        Command("rules", rules, linkable=True),
        Command("help", help_, linkable=True),
        Command("start", start, in_groups=False),
    ],
    renderers={
        "welcome": render_welcome,
        "greeting": render_greeting,
        "rights": render_rights,
        "rules": render_rules,
        "refusal": render_refusal,
    },
)
