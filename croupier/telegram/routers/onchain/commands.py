"""`/survivor onchain` and `/ruglette … onchain`."""

import re
from dataclasses import replace
from math import ceil

import structlog
from aiogram import Router
from aiogram.filters import Command
from aiogram.types import Message

from croupier.chains.contracts.client import ContractClient
from croupier.chains.contracts.reading import live_survivor_round
from croupier.games.onchain import ruglette, survivor
from croupier.games.onchain.round import ONCHAIN_KINDS, Kind
from croupier.ledger.assets import enabled_assets
from croupier.messaging.outbox import send
from croupier.money.amounts import TypedAmount, find_asset, split_amount
from croupier.money.assets import Asset
from croupier.payments.custody import coin_of
from croupier.play.games import require_room
from croupier.play.onchain.following import follow_in_group
from croupier.problem import Problem
from croupier.refusal import Refusal
from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.routers.arguments import Money, read_duration, units_of
from croupier.telegram.routers.games.ruglette import offered_tables, read_terms
from croupier.telegram.routers.games.survivor import WAIT_ALONE
from croupier.telegram.routers.offers import offer_tables
from croupier.telegram.routers.onchain.moves import (
    WORD,
    OnchainRequest,
    act,
    chain_needed,
    contracts_for,
    require_house_rules,
)

log = structlog.get_logger()

SPELLINGS = re.compile(r"(?<!\S)on[- _]?chain(?!\S)", re.IGNORECASE)

router = Router(name=__name__)


async def says_onchain(_: Message, request: Request | None) -> bool | dict[str, list[str]]:
    rest, mentions = SPELLINGS.subn("", " ".join(request.words if request else ()))
    return {"words": [word for word in rest.split(" ") if word]} if mentions else False


@router.message(Command(*ONCHAIN_KINDS), says_onchain)
async def onchain_command(
    _: Message, ctx: HandlerContext, request: Request, words: list[str]
) -> Toast | None:
    return await open_round(ctx, request, words)


async def open_round(ctx: HandlerContext, request: Request, words: list[str]) -> Toast | None:
    ctx.require_group()
    with chain_needed():
        if WORD in request.agreed:
            return await act(ctx, request, OnchainRequest.model_validate(request.agreed[WORD]))
        opener = _survivor if request.command == "survivor" else _ruglette
        return await opener(ctx, request, contracts_for(ctx, ctx.settings.contracts_chain), words)


async def _require_checked(contracts: ContractClient, kind: Kind) -> None:
    try:
        await contracts.check(contracts.deployments[kind].address)
    except Problem as problem:
        log.error("the contract fails its check", why=str(problem))
        raise Refusal("contract_unchecked") from None


async def _stake(ctx: HandlerContext, coin: Asset, words: list[str]) -> TypedAmount:
    typed = split_amount(words, await enabled_assets(ctx.database), coin)
    if typed.asset.id != coin.id:
        raise Refusal("onchain_asset", ticker=coin.ticker)
    if typed.is_everything:
        raise Refusal("onchain_everything")
    # If the amount is ambiguous, its buttons must still lead here.
    return replace(typed, rest=[*typed.rest, WORD])


async def _survivor(
    ctx: HandlerContext, request: Request, contracts: ContractClient, words: list[str]
) -> Toast | None:
    """Shows the contract's live round here, or else offers to open the next."""
    coin, group = coin_of(contracts.chain), ctx.require_group()
    if words and find_asset(words[0], [coin]):
        words = words[1:]
    elif words and not WAIT_ALONE.fullmatch(" ".join(words)):
        stake = await _stake(ctx, coin, words)
        if units_of(ctx, request, stake) != survivor.FEE:
            raise Refusal("onchain_fee", fee=coin.show(survivor.FEE))
        words = stake.rest[:-1]
    waits = (survivor.SHORTEST_WAIT_SECONDS, survivor.LONGEST_WAIT_SECONDS)
    usual = min(max(waits[0], ctx.settings.survivor_wait_seconds), waits[1])
    wait = ceil(read_duration(ctx, words, *waits) if words else usual)
    await _require_checked(contracts, "survivor")
    deployment = contracts.deployments["survivor"]
    number, is_live = await contracts.chain.nodes.ask(
        lambda node: live_survivor_round(node, deployment)
    )
    wanted = OnchainRequest(
        action="open", kind="survivor", chain=contracts.chain.name, fee=survivor.FEE, seconds=wait
    )
    if not is_live:
        return await _open(ctx, request, wanted)
    await require_house_rules(ctx, coin, wanted)
    async with ctx.transaction() as tx:
        tracked = await follow_in_group(
            tx, wanted.chain, deployment, number, group.id, request.topic
        )
        await send(tx, ctx.personal("onchain.already_live", id=tracked.id))
    return None


async def _ruglette(
    ctx: HandlerContext, request: Request, contracts: ContractClient, words: list[str]
) -> Toast | None:
    coin = coin_of(contracts.chain)
    if not words:
        raise await offer_tables(ctx, request, offered_tables(ctx, WORD), coin=coin)
    stake = await _stake(ctx, coin, words)
    terms = read_terms(ctx, Money(coin, units_of(ctx, request, stake), stake.rest[:-1]))
    if terms.stake > ruglette.HIGHEST_FEE:
        raise Refusal("short_of_funds", amount=coin.show(terms.stake))
    await _require_checked(contracts, "ruglette")
    wanted = OnchainRequest(
        action="open",
        kind="ruglette",
        chain=contracts.chain.name,
        fee=terms.stake,
        seconds=min(ceil(terms.lobby_seconds), ruglette.LONGEST_LOBBY_SECONDS // 2),
        seats=terms.seats,
        losers=terms.losers,
    )
    return await _open(ctx, request, wanted)


async def _open(ctx: HandlerContext, request: Request, wanted: OnchainRequest) -> Toast:
    """Nobody should be quoted for a round that the group has no room for."""
    async with ctx.database.transaction() as tx:
        await require_room(tx, wanted.kind, ctx.require_group().id, request.topic, ctx.player.id)
    return await act(ctx, request, wanted)
