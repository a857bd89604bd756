"""The button with which a player takes back a withdrawal that is not signed yet."""

from aiogram import Router
from aiogram.types import CallbackQuery

from croupier.payments.payouts.reports import find_case
from croupier.payments.payouts.support_actions import cancel
from croupier.telegram.callbacks import TakeBackData, button
from croupier.telegram.context import HandlerContext, Toast
from croupier.telegram.views.rendering import RenderContext, RenderedMessage

NOTICES = ("accepted", "review", "waiting", "parked")

router = Router(name=__name__)


@router.callback_query(TakeBackData.filter())
async def cancel_pressed(
    _: CallbackQuery, ctx: HandlerContext, callback_data: TakeBackData
) -> Toast:
    async with ctx.transaction() as tx:
        await cancel(tx, callback_data.reference, ctx.player.id)
    return Toast(ctx.tr.plain("toast.withdrawal_cancelled"))


async def render_notice(ctx: RenderContext) -> RenderedMessage:
    case = await find_case(ctx.sql, ctx.facts["reference"])
    label = ctx.tr.plain("button.cancel_withdrawal")
    buttons = [[button(label, TakeBackData(reference=case.payout.id))]] if case.can_cancel else []
    return RenderedMessage(ctx.tr(ctx.outgoing.kind, **ctx.facts), buttons)
