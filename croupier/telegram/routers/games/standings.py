"""/stats and /top."""

from croupier.ledger.assets import asset_by_id, enabled_assets
from croupier.messaging.translator import lines
from croupier.money.amounts import find_asset, unknown_asset
from croupier.play.stats import Record, leaders_of, records_of
from croupier.telegram.context import Request, Visit
from croupier.telegram.routers.arguments import default_asset
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.views.rendering import Draft, Page

PLACES = 10


async def stats(visit: Visit, request: Request) -> None:
    group_id = visit.group.id if visit.group else None
    await visit.reply(visit.public("stats", player=visit.player.id, group=group_id))


async def top(visit: Visit, request: Request) -> None:
    group = visit.require_group()
    assets = await enabled_assets(visit.database)
    asset = find_asset(request.words[0], assets) if request.words else default_asset(visit, assets)
    if asset is None:
        raise unknown_asset(request.words[0], (asset.ticker for asset in assets))
    await visit.reply(visit.public("top", group=group.id, asset=asset.id))


async def word_stats(draft: Draft) -> Page:
    player, group_id = draft.facts["player"], draft.facts["group"]
    name = (await draft.names([player]))(player)
    records = await records_of(draft.sql, player, group_id)
    rows = [draft.words("stats.line", **_figures(record)) for record in records]
    title = draft.words("stats.here" if group_id else "stats.everywhere", name=name)
    return Page(lines(title, *(rows or [draft.words("stats.none")])))


async def word_top(draft: Draft) -> Page:
    asset = await asset_by_id(draft.sql, draft.facts["asset"])
    leaders = await leaders_of(draft.sql, draft.facts["group"], asset, PLACES)
    names = await draft.names(record.user_id for record in leaders)
    rows = [
        draft.words("stats.top_line", place=place, name=names(record.user_id), **_figures(record))
        for place, record in enumerate(leaders, start=1)
    ]
    title = draft.words("stats.top", ticker=asset.ticker)
    return Page(lines(title, *(rows or [draft.words("stats.none")])))


def _figures(record: Record) -> dict[str, object]:
    net = ("+" if record.net > 0 else "") + record.asset.show(record.net).replace("-", "−", 1)
    return {"games": record.games, "wins": record.wins, "net": net}


FEATURE = Feature(
    commands=[Command("stats", stats, linkable=True), Command("top", top, in_private=False)],
    wordings={"stats": word_stats, "top": word_top},
)
