"""/reserves: what is owed and what is on chain, as the watchdog last saw them."""

from markupsafe import Markup

from croupier.chat.catalogue import Words, lines, live_time
from croupier.chat.feature import Command, Feature
from croupier.chat.pages import Draft, Page
from croupier.chat.visit import Request, Visit
from croupier.refusal import Refusal
from croupier.wallet.solvency import Reserve, reserves


async def reserves_command(visit: Visit, request: Request) -> None:
    if not visit.services.chains:
        raise Refusal("no_chains")
    await visit.reply(visit.public("reserves"))


async def word_reserves(draft: Draft) -> Page:
    if not (found := await reserves(draft.sql)):
        return Page(draft.words("reserves.none_yet"))
    assets = Markup("\n\n").join(_describe(draft.words, each) for each in found)
    return Page(draft.words("reserves.page", assets=assets))


def _describe(words: Words, reserve: Reserve) -> Markup:
    asset, trouble = reserve.asset, reserve.trouble
    totals = words(
        "reserves.asset",
        mark="⚠️" if trouble else "✅",
        ticker=asset.ticker,
        when=live_time(reserve.checked_at.timestamp()),
        owed=asset.show(reserve.owed),
        held=asset.show(reserve.held),
    )
    return lines(totals, words(f"reserves.{trouble}", ticker=asset.ticker) if trouble else None)


FEATURE = Feature(
    commands=[Command("reserves", reserves_command, linkable=True)],
    wordings={"reserves": word_reserves},
)
