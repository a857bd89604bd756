"""/balance and /history, which only their owner sees."""

from markupsafe import Markup

from croupier.ledger.balances import StatementLine, balances_of, statement_of
from croupier.messaging.translator import lines, live_time
from croupier.play.onchain.rounds import ID_MARK
from croupier.telegram.context import Request, Visit
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.wallet.deposits import pending
from croupier.telegram.routers.wallet.withdrawals import describe_withdrawal
from croupier.telegram.views.rendering import Draft, Page

HISTORY_LINES = 15


async def show(visit: Visit, request: Request) -> None:
    await visit.reply(visit.secret(request.command))


async def word_balance(draft: Draft) -> Page:
    rows = (
        draft.words(
            "balance.line_with_held" if balance.held else "balance.line",
            available=balance.asset.show(balance.available),
            held=balance.asset.show(balance.held),
        )
        for balance in await balances_of(draft.sql, draft.user_id)
    )
    chips = draft.settings.daily_chips
    balances = lines(*rows, *await pending(draft))
    return Page(draft.words("balance.page", balances=balances, chips=chips))


async def word_history(draft: Draft) -> Page:
    statement = await statement_of(draft.sql, draft.user_id, HISTORY_LINES)
    if not statement:
        return Page(draft.words("history.empty"))
    rows = [
        draft.words(
            "history.line",
            when=live_time(line.created_at.timestamp(), "dt"),
            amount=("+" if line.amount > 0 else "−") + line.asset.show(abs(line.amount)),
            what=await _describe(draft, line),
        )
        for line in statement
    ]
    return Page(draft.words("history.page", lines=lines(*rows)))


async def _describe(draft: Draft, line: StatementLine) -> Markup:
    if line.kind == "tip":
        sender, recipient = map(int, line.ref.split(">"))
        key, other = ("tip_received", sender) if line.amount > 0 else ("tip_sent", recipient)
        return draft.words(f"history.{key}", name=(await draft.names([other]))(other))
    if line.kind == "withdrawal":
        return await describe_withdrawal(draft, line.ref)
    if line.kind == "deposit" and ID_MARK in line.ref:
        return draft.words("history.from_round", ref=line.ref)
    return draft.words(f"history.{line.kind}", ref=line.ref)


FEATURE = Feature(
    commands=[
        Command("balance", show, ephemeral=True, linkable=True),
        Command("history", show, ephemeral=True, linkable=True),
    ],
    wordings={"balance": word_balance, "history": word_history},
)
