"""`/survivor onchain` and `/ruglette … onchain`."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from math import ceil

import structlog

from croupier.chains.contracts.client import Venue
from croupier.chains.contracts.reading import live_survivor_round
from croupier.games.onchain import ruglette, survivor
from croupier.games.onchain.round import Kind
from croupier.ledger.assets import enabled_assets
from croupier.messaging.outbox import send
from croupier.money.amounts import TypedAmount, find_asset, split_amount
from croupier.money.assets import Asset
from croupier.payments.custody import coin_of
from croupier.play.onchain.rounds import follow_in_group
from croupier.play.tables.dealer import require_room
from croupier.problem import Problem
from croupier.refusal import Refusal
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.arguments import Money, read_duration, units_of
from croupier.telegram.routers.feature import Command, CommandHandler, Feature
from croupier.telegram.routers.games.ruglette import read_terms, ruglette_command
from croupier.telegram.routers.games.survivor import WAIT_ALONE, survivor_command
from croupier.telegram.routers.onchain import buttons
from croupier.telegram.routers.onchain.card import WORDINGS
from croupier.telegram.routers.onchain.moves import (
    WORD,
    Wish,
    act,
    chain_needed,
    require_house_rules,
    venue_for,
)

log = structlog.get_logger()

SPELLINGS = re.compile(r"(?<!\S)on[- _]?chain(?!\S)", re.IGNORECASE)

Opener = Callable[[Visit, Request, Venue, list[str]], Awaitable[Toast | None]]


def _or_on_chain(at_the_table: CommandHandler, on_chain: Opener) -> CommandHandler:
    async def handler(visit: Visit, request: Request) -> Toast | None:
        rest, mentions = SPELLINGS.subn("", " ".join(request.words))
        if not mentions:
            return await at_the_table(visit, request)
        visit.require_group()
        with chain_needed():
            if WORD in request.agreed:
                return await act(visit, request, Wish.model_validate(request.agreed[WORD]))
            venue = venue_for(visit, visit.settings.contracts_chain)
            return await on_chain(visit, request, venue, [word for word in rest.split(" ") if word])

    return handler


async def _require_checked(venue: Venue, kind: Kind) -> None:
    try:
        await venue.check(venue.deployments[kind].address)
    except Problem as problem:
        log.error("the contract fails its check", why=str(problem))
        raise Refusal("contract_unchecked") from None


async def _stake(visit: Visit, coin: Asset, words: list[str]) -> TypedAmount:
    typed = split_amount(words, await enabled_assets(visit.database), coin)
    if typed.asset.id != coin.id:
        raise Refusal("onchain_asset", ticker=coin.ticker)
    if typed.is_everything:
        raise Refusal("onchain_everything")
    # If the amount is ambiguous, its buttons must still lead here.
    return replace(typed, rest=[*typed.rest, WORD])


async def _survivor(visit: Visit, request: Request, venue: Venue, words: list[str]) -> Toast | None:
    """Shows the contract's live round here, or else offers to open the next."""
    coin, group = coin_of(venue.chain), visit.require_group()
    if words and find_asset(words[0], [coin]):
        words = words[1:]
    elif words and not WAIT_ALONE.fullmatch(" ".join(words)):
        stake = await _stake(visit, coin, words)
        if units_of(visit, request, stake) != survivor.FEE:
            raise Refusal("onchain_fee", fee=coin.show(survivor.FEE))
        words = stake.rest[:-1]
    waits = (survivor.SHORTEST_WAIT_SECONDS, survivor.LONGEST_WAIT_SECONDS)
    usual = min(max(waits[0], visit.settings.survivor_wait_seconds), waits[1])
    wait = ceil(read_duration(visit, words, *waits) if words else usual)
    await _require_checked(venue, "survivor")
    deployment = venue.deployments["survivor"]
    number, is_live = await venue.chain.nodes.ask(
        lambda node: live_survivor_round(node, deployment)
    )
    wish = Wish(
        action="open", kind="survivor", chain=venue.chain.name, fee=survivor.FEE, seconds=wait
    )
    if not is_live:
        return await _open(visit, request, wish)
    await require_house_rules(visit, coin, wish)
    async with visit.transaction() as tx:
        followed = await follow_in_group(
            tx, wish.chain, deployment, number, group.id, request.topic
        )
        await send(tx, visit.personal("onchain.already_live", id=followed.id))
    return None


async def _ruglette(visit: Visit, request: Request, venue: Venue, words: list[str]) -> Toast | None:
    coin = coin_of(venue.chain)
    if not words:
        raise Refusal("onchain_terms", ticker=coin.ticker)
    stake = await _stake(visit, coin, words)
    terms = read_terms(visit, Money(coin, units_of(visit, request, stake), stake.rest[:-1]))
    if terms.stake > ruglette.HIGHEST_FEE:
        raise Refusal("short_of_funds", amount=coin.show(terms.stake))
    await _require_checked(venue, "ruglette")
    wish = Wish(
        action="open",
        kind="ruglette",
        chain=venue.chain.name,
        fee=terms.stake,
        seconds=min(ceil(terms.lobby_seconds), ruglette.LONGEST_LOBBY_SECONDS // 2),
        seats=terms.seats,
        losers=terms.losers,
    )
    return await _open(visit, request, wish)


async def _open(visit: Visit, request: Request, wish: Wish) -> Toast:
    """Nobody should be quoted for a round that the group has no room for."""
    async with visit.database.transaction() as tx:
        await require_room(tx, wish.kind, visit.require_group().id, request.topic)
    return await act(visit, request, wish)


FEATURE = Feature(
    commands=[
        Command("survivor", _or_on_chain(survivor_command, _survivor), in_private=False),
        Command("ruglette", _or_on_chain(ruglette_command, _ruglette), in_private=False),
    ],
    buttons={
        "chainjoin": buttons.join_button,
        "chaintrigger": buttons.trigger_button,
        "chainwallet": buttons.wallet_button,
    },
    links={"gas": buttons.funds_link},
    wordings=WORDINGS,
)
