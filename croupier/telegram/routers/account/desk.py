"""/desk, which gives a member of staff a link to sign in with."""

from aiogram import Router
from aiogram.filters import Command
from aiogram.types import Message

from croupier.messaging.outbox import send
from croupier.refusal import Refusal
from croupier.staff.actions.staff import member_by_id
from croupier.staff.audit_log import record
from croupier.staff.sign_ins import LINK_MINUTES, issue_link
from croupier.telegram.context import HandlerContext
from croupier.telegram.filters import Menu
from croupier.telegram.views.rendering import RenderContext, RenderedMessage

router = Router(name=__name__)


@router.message(
    Command("desk"), flags={"menu": Menu(in_groups=False, in_private=False, linkable=True)}
)
async def desk(_: Message, ctx: HandlerContext) -> None:
    member = await member_by_id(ctx.database, ctx.player.id)
    if member is None:
        raise Refusal("not_staff", id=ctx.player.id)
    async with ctx.transaction() as tx:
        await record(tx, member.acting("bot"), "issue link", member.user_id)
        await send(tx, ctx.secret("desk.link", whisper=False))


async def render_link(ctx: RenderContext) -> RenderedMessage | None:
    """The link is made as it is sent, so the outbox never holds one."""
    member = await member_by_id(ctx.sql, ctx.user_id)
    if member is None:
        return None
    url = await issue_link(ctx.sql, ctx.settings.desk_origin, member)
    return RenderedMessage(ctx.tr("desk.link", url=url, life=ctx.tr.duration(60 * LINK_MINUTES)))
