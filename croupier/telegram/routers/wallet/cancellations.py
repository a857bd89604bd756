"""The button with which a player takes back a withdrawal that is not signed yet."""

from croupier.payments.payouts.reports import find_case
from croupier.payments.payouts.support_actions import cancel
from croupier.telegram.context import Toast, Visit
from croupier.telegram.routers.feature import Feature
from croupier.telegram.views.rendering import Button, Draft, Page

BUTTON = "take_back"
NOTICES = ("accepted", "review", "waiting", "parked")


async def cancel_pressed(visit: Visit, reference: str) -> Toast:
    async with visit.transaction() as tx:
        await cancel(tx, reference, visit.player.id)
    return Toast(visit.words.plain("toast.withdrawal_cancelled"))


async def word_notice(draft: Draft) -> Page:
    case = await find_case(draft.sql, draft.facts["reference"])
    label = draft.words.plain("button.cancel_withdrawal")
    buttons = [[Button(label, data=f"{BUTTON}:{case.payout.id}")]] if case.can_cancel else []
    return Page(draft.words(draft.letter.kind, **draft.facts), buttons)


FEATURE = Feature(
    buttons={BUTTON: cancel_pressed},
    wordings={f"withdrawal.{notice}": word_notice for notice in NOTICES},
)
