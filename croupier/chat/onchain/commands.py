"""`/survivor onchain`, `/ruglette … onchain`, their buttons, and /verify for their rounds."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import ceil

import structlog

from croupier.chains.contracts.reading import live_survivor_round
from croupier.chains.contracts.venue import Venue
from croupier.chains.interface import Unreachable
from croupier.chat.cards.ruglette import read_terms, ruglette_command
from croupier.chat.cards.survivor import WAIT_ALONE, survivor_command
from croupier.chat.commands.deposits import give_addresses
from croupier.chat.commands.verify import verify_command
from croupier.chat.feature import Command, CommandHandler, Feature
from croupier.chat.onchain.card import WORDINGS
from croupier.chat.onchain.moves import (
    Wish,
    act,
    joining_time,
    require_house_rules,
    shown_here,
    venue_for,
)
from croupier.chat.pages import message_link
from croupier.chat.typed import Money, read_duration, units_of
from croupier.chat.visit import Request, Toast, Visit
from croupier.games.amounts import TypedAmount, find_asset, split_amount
from croupier.games.kinds import bare_id
from croupier.games.money import Asset
from croupier.games.onchain import ruglette, survivor
from croupier.games.onchain.round import Kind
from croupier.ledger.assets import enabled_assets
from croupier.ledger.balances import balance_of
from croupier.ledger.postings import InsufficientFunds
from croupier.outbox import send
from croupier.play.dealer import require_room
from croupier.play.onchain.following import RESULT
from croupier.play.onchain.rounds import ID_MARK, Phase, follow_in_group, read_round
from croupier.problem import Problem
from croupier.refusal import Refusal
from croupier.wallet.custody import coin_of
from croupier.wallet.gate import Act

log = structlog.get_logger()

WORD = "onchain"
# A deep link holds 64 characters.
LARGEST_IN_A_LINK = 16**20 - 1
SPELLINGS = re.compile(r"(?<!\S)on[- _]?chain(?!\S)", re.IGNORECASE)
LATEST_RESULT = """
SELECT CASE WHEN kind = $3 THEN facts->>'round' END FROM outbox
WHERE group_id = $1 AND role = 'result' AND message_id = coalesce($2, message_id)
ORDER BY id DESC LIMIT 1
"""
NEWEST_CARD = """
SELECT chat_id, message_id FROM outbox
WHERE game_id = $1 AND group_id = $2 AND message_id IS NOT NULL ORDER BY id DESC LIMIT 1
"""

Opener = Callable[[Visit, Request, Venue, list[str]], Awaitable[Toast | None]]


@contextmanager
def _chain_needed() -> Iterator[None]:
    try:
        yield
    except Unreachable as error:
        log.warning("chain unreachable", why=str(error))
        raise Refusal("onchain_unreachable") from None


def _or_on_chain(at_the_table: CommandHandler, on_chain: Opener) -> CommandHandler:
    async def handler(visit: Visit, request: Request) -> Toast | None:
        rest, mentions = SPELLINGS.subn("", " ".join(request.words))
        if not mentions:
            return await at_the_table(visit, request)
        visit.require_group()
        with _chain_needed():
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


async def _pressed(visit: Visit, round_id: str, *, joins: bool) -> Toast:
    followed, group = await shown_here(visit, round_id), visit.require_group()
    wish = Wish(
        action="join" if joins else "trigger",
        kind=followed.deployment.kind,
        chain=followed.chain,
        fee=followed.state.fee if joins and followed.state else 0,
        round_id=round_id,
    )
    # As a command, so that a question asked on the way can lead back to it.
    visit.request = request = Request(
        command=wish.kind,
        words=[WORD],
        group_id=group.id,
        topic=visit.route.topic,
        agreed={WORD: wish.model_dump(mode="json")},
    )
    try:
        with _chain_needed():
            return await act(visit, request, wish)
    except InsufficientFunds as short:
        if not joins or short.needed > LARGEST_IN_A_LINK:
            raise
        return Toast(link=f"gas_{round_id}_{group.id}_{short.needed:x}")


async def join_button(visit: Visit, round_id: str) -> Toast:
    return await _pressed(visit, round_id, joins=True)


async def trigger_button(visit: Visit, round_id: str) -> Toast:
    return await _pressed(visit, round_id, joins=False)


async def funds_link(visit: Visit, argument: str) -> None:
    """Where a Join leads without the fee and the gas. The link only says what to show."""
    if not (parts := re.fullmatch(r"([\w-]+)_([0-9]{1,15})_([0-9a-f]{1,20})", argument)):
        raise Refusal("button_unknown")
    followed = await read_round(visit.database, parts[1])
    chain = venue_for(visit, followed.chain).chain
    coin = coin_of(chain)
    missing = (
        int(parts[3], 16) - (await balance_of(visit.database, visit.player.id, coin)).available
    )
    card = await visit.database.row(NEWEST_CARD, followed.id, int(parts[2]))
    await give_addresses(
        visit,
        [chain],
        short={"missing": coin.show(missing), "game": followed.id} if missing > 0 else None,
        back=message_link(*card) if card else None,
    )


async def wallet_button(visit: Visit, round_id: str) -> Toast:
    """The link is no secret, so it is given wherever a question about the terms is answered."""
    visit.request = Request(command="", pressed=f"chainwallet:{round_id}")
    followed = await read_round(visit.database, round_id)
    venue, state = venue_for(visit, followed.chain), followed.state
    with _chain_needed():
        if state is None or not state.is_open(await joining_time(venue)):
            raise Refusal("lobby_closed")
    async with visit.transaction() as tx:
        await visit.admit(tx, Act.STAKE, coin_of(venue.chain), amount=state.fee)
        await send(tx, visit.personal("onchain.wallet", round=round_id))
    return Toast(visit.words.plain("onchain.wallet_sent"))


async def verify_either(visit: Visit, request: Request) -> None:
    typed = bare_id(request.words[0]) if request.words else None
    if typed is None and visit.group:
        where = (visit.group.id, request.replied_message)
        typed = await visit.database.value(LATEST_RESULT, *where, RESULT)
    if typed and ID_MARK in typed:
        await verify_button(visit, typed)
    else:
        await verify_command(visit, request)


async def verify_button(visit: Visit, round_id: str) -> Toast:
    if (await read_round(visit.database, round_id)).phase is not Phase.ENDED:
        raise Refusal("game_not_over")
    letter = visit.personal if visit.is_press else visit.public
    await visit.reply(
        *(letter(f"onchain.{kind}", round=round_id) for kind in ("explanation", "proof"))
    )
    return Toast(visit.words.plain("toast.proof"))


FEATURE = Feature(
    commands=[
        Command("survivor", _or_on_chain(survivor_command, _survivor), in_private=False),
        Command("ruglette", _or_on_chain(ruglette_command, _ruglette), in_private=False),
        Command("verify", verify_either),
    ],
    buttons={
        "chainjoin": join_button,
        "chaintrigger": trigger_button,
        "chainwallet": wallet_button,
        "chainverify": verify_button,
    },
    links={"gas": funds_link},
    wordings=WORDINGS,
)
