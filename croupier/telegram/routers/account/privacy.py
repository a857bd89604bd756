"""/privacy: what is stored, and erasing one's names."""

from croupier.messaging.outbox import send
from croupier.messaging.translator import lines
from croupier.staff.erasure import erase_names, use_names_again
from croupier.telegram.context import HandlerContext, Request
from croupier.telegram.routers.arguments import refuse_extra
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.views.rendering import Button, RenderContext, RenderedMessage

NAME = "privacy"
ERASE, RESTORE = "erase", "restore"


async def privacy_command(ctx: HandlerContext, request: Request) -> None:
    wanted = " ".join(request.words).lower()
    if wanted not in (ERASE, RESTORE):
        refuse_extra(request.words)
        await ctx.reply(ctx.personal(NAME, nameless=ctx.player.nameless))
    elif wanted == RESTORE:
        async with ctx.transaction() as tx:
            await use_names_again(tx, ctx.player.id)
            await send(tx, ctx.personal("privacy.restored"))
    elif not request.confirmed:
        raise Ask(ctx.secret("privacy.ask"), confirmation(ctx, request))
    else:
        async with ctx.transaction() as tx:
            stand_in = await erase_names(tx, ctx.player.id)
            await send(tx, ctx.secret("privacy.erased", name=stand_in))


async def privacy_button(ctx: HandlerContext, wanted: str) -> None:
    ctx.request = Request(command=NAME, words=[wanted])
    await privacy_command(ctx, ctx.request)


async def render_privacy(ctx: RenderContext) -> RenderedMessage:
    tr, settings = ctx.tr, ctx.settings
    wanted = RESTORE if ctx.facts["nameless"] else ERASE
    url, contact = settings.terms_url, settings.support_contact
    text = lines(
        tr("privacy.page"),
        tr("privacy.terms", url=url) if url else None,
        tr("terms.support", contact=contact) if contact else None,
    )
    return RenderedMessage(text, [[Button(tr.plain(f"privacy.{wanted}"), f"{NAME}:{wanted}")]])


FEATURE = Feature(
    commands=[Command(NAME, privacy_command, ephemeral=True, linkable=True)],
    buttons={NAME: privacy_button},
    renderers={NAME: render_privacy},
)
