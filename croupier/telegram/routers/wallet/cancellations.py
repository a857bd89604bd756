"""The button with which a player takes back a withdrawal that is not signed yet."""

from croupier.payments.payouts.reports import find_case
from croupier.payments.payouts.support_actions import cancel
from croupier.telegram.context import HandlerContext, Toast
from croupier.telegram.routers.feature import Feature
from croupier.telegram.views.rendering import Button, RenderContext, RenderedMessage

BUTTON = "take_back"
NOTICES = ("accepted", "review", "waiting", "parked")


async def cancel_pressed(ctx: HandlerContext, reference: str) -> Toast:
    async with ctx.transaction() as tx:
        await cancel(tx, reference, ctx.player.id)
    return Toast(ctx.tr.plain("toast.withdrawal_cancelled"))


async def render_notice(ctx: RenderContext) -> RenderedMessage:
    case = await find_case(ctx.sql, ctx.facts["reference"])
    label = ctx.tr.plain("button.cancel_withdrawal")
    buttons = [[Button(label, data=f"{BUTTON}:{case.payout.id}")]] if case.can_cancel else []
    return RenderedMessage(ctx.tr(ctx.outgoing.kind, **ctx.facts), buttons)


FEATURE = Feature(
    buttons={BUTTON: cancel_pressed},
    renderers={f"withdrawal.{notice}": render_notice for notice in NOTICES},
)
