"""The buttons that open a game with no typing: a few stakes and tables, in any enabled asset."""

from collections.abc import Callable, Mapping, Sequence

from croupier.ledger.assets import enabled_assets
from croupier.money.assets import Asset
from croupier.telegram.context import HandlerContext, Request
from croupier.telegram.routers.arguments import default_asset
from croupier.telegram.routers.questions import Ask, Option
from croupier.telegram.routers.seating import require_starter


async def offer_tables(
    ctx: HandlerContext,
    request: Request,
    tables: Mapping[str, Sequence[object]],
    stakes: Callable[[Asset], list[int]] = lambda asset: asset.usual_stakes,
    coin: Asset | None = None,
) -> Ask:
    """`tables` has, by label, the command's arguments that follow the stake.

    The question's text is the catalogue's `COMMAND.choose`. An on-chain round has one `coin`.
    """
    # After a press the bot may whisper, which costs the group none of its messages.
    text = "onchain.choose" if coin else f"{request.command}.choose"
    outgoing = (ctx.personal if ctx.is_press else ctx.public)(text)
    rules, tr = ctx.rules, ctx.translator_of(outgoing)
    rules.check_place(request.command, ctx.route.topic)
    await require_starter(ctx, ctx.require_group())
    assets = [coin] if coin else list(filter(rules.allows, await enabled_assets(ctx.database)))
    chosen = (each for each in assets if each.id == request.agreed.get("asset"))
    asset = coin or next(chosen, default_asset(ctx, assets))
    openings = [
        Option(
            label=tr.plain("button.offer", stake=asset.show(stake), table=label),
            request=request.model_copy(
                update={"words": [asset.figure(stake), asset.ticker, *map(str, arguments)]}
            ),
        )
        for label, arguments in tables.items()
        for stake in rules.within_bounds(asset, stakes(asset))
    ]
    other_assets = [
        Option(
            label=tr.plain("button.other_asset", ticker=other.ticker),
            request=request.model_copy(update={"agreed": {"asset": other.id}}),
        )
        for other in assets
        if other != asset
    ]
    return Ask(outgoing, [*openings, *other_assets, Option(label=tr.plain("button.cancel"))])
