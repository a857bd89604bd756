"""Finds the words for a message."""

from croupier.play.tables.store import StoredGame
from croupier.telegram.routers.features import RENDERERS
from croupier.telegram.routers.games.registry import card_of
from croupier.telegram.views.rendering import Button, RenderContext, RenderedMessage, deep_link


async def render(ctx: RenderContext, stored: StoredGame | None) -> RenderedMessage | None:
    outgoing = ctx.outgoing
    if outgoing.kind in RENDERERS:
        return await RENDERERS[outgoing.kind](ctx)
    if outgoing.kind == "link":
        return await _render_link(ctx)
    if stored:
        return await card_of(stored.game.kind).render(ctx, stored)
    return RenderedMessage(ctx.tr(outgoing.kind, **outgoing.facts))


async def _render_link(ctx: RenderContext) -> RenderedMessage:
    player = ctx.facts["player"]
    names = await ctx.names([player])
    url = deep_link(ctx.bot_username, ctx.outgoing.route.link_command)
    return RenderedMessage(
        ctx.tr("general.link", player=names.mention(player)),
        [[Button(ctx.tr.plain("button.open_private"), url=url)]],
    )
