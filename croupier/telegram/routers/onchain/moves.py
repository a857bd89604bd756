"""Opening, joining and triggering from a player's balance: first a quote, then one payout.

The hot wallet sponsors the call, and the seat is the player's deposit address. So whatever the
contract pays back is a deposit, and nothing here credits anybody.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

import aiohttp
import structlog
from pydantic import BaseModel

from croupier.chains.contracts import steps
from croupier.chains.contracts.client import Venue, is_stale, venue_on
from croupier.chains.contracts.reading import live_survivor_round
from croupier.chains.contracts.steps import JOIN, Step
from croupier.chains.interface import Quote, Unreachable
from croupier.db.database import Sql, Tx
from croupier.drand import Drand
from croupier.games.onchain.round import Deployment, Kind
from croupier.games.onchain.ruglette import id_of
from croupier.games.onchain.survivor import SurvivorRound
from croupier.games.survivor import reward
from croupier.ledger.accounts import available
from croupier.ledger.assets import enabled_assets
from croupier.ledger.balances import balance_of
from croupier.ledger.postings import InsufficientFunds
from croupier.money.assets import Asset, Units
from croupier.payments.custody import coin_of
from croupier.payments.deposits.addresses import deposit_address
from croupier.payments.payouts.calls import call_for_player, quote_call
from croupier.play.onchain.rounds import (
    Followed,
    calls_in,
    follow_in_group,
    is_shown_in,
    read_round,
    record_call,
)
from croupier.players.policies import Act
from croupier.refusal import Refusal
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.routers.seating import require_starter

log = structlog.get_logger()

# In a command, and as the key of the wish that a question carries.
WORD = "onchain"
HOT_WALLET = "SELECT hot_address FROM networks WHERE chain = $1"


class Wish(BaseModel):
    """What the player asked for. It waits in the question, and is worked out again on Confirm."""

    action: Literal["open", "join", "trigger"]
    kind: Kind
    chain: str
    fee: Units = 0
    round_id: str = ""
    # The terms of a new round: Survivor's wait, or how long a Ruglette stays open.
    seconds: int = 0
    seats: int = 0
    losers: int = 0
    # Set once it is quoted.
    quote: Quote | None = None
    step: str = ""
    eliminations: int | None = None


@dataclass(frozen=True)
class Plan:
    deployment: Deployment
    number: int
    step: Step
    eliminations: int = 0
    reward: int = 0


@contextmanager
def chain_needed() -> Iterator[None]:
    try:
        yield
    except Unreachable as error:
        log.warning("chain unreachable", why=str(error))
        raise Refusal("onchain_unreachable") from None


def venue_for(visit: Visit, chain: str | None) -> Venue:
    if venue := venue_on(chain, visit.services.chains, visit.settings):
        return venue
    raise Refusal("onchain_off")


async def shown_here(visit: Visit, round_id: str) -> Followed:
    """A button's data can be made up, so it opens no round that this group does not follow."""
    followed = await read_round(visit.database, round_id)
    if followed.finished:
        raise Refusal("game_over")
    if visit.group is None or not await is_shown_in(visit.database, round_id, visit.group.id):
        raise Refusal("game_elsewhere")
    return followed


async def joining_time(venue: Venue) -> int:
    """The time that a join is held against. While the chain's clock is late, there is none."""
    head = await venue.head()
    if is_stale(head.time, now := time.time()):
        raise Refusal("chain_stale", chain=venue.chain.title)
    return max(head.time, ceil(now))


async def require_house_rules(visit: Visit, coin: Asset, wish: Wish) -> None:
    """For bringing a round into a group. Its place there is checked with the card."""
    await require_starter(visit, visit.require_group())
    if coin not in await enabled_assets(visit.database):
        raise Refusal("asset_disabled", ticker=coin.ticker)
    visit.rules.check_asset(coin)
    visit.rules.check_stake(coin, wish.fee)
    visit.rules.check_seconds(wish.kind, wish.seconds)


async def act(visit: Visit, request: Request, wish: Wish) -> Toast:
    """Raises the quote as a question, or with a quote agreed, sends the call."""
    venue = venue_for(visit, wish.chain)
    if wish.action == "open":
        await require_house_rules(visit, coin_of(venue.chain), wish)
    async with visit.database.transaction() as tx:
        await _admit(visit, tx, venue, wish)
        seat = await deposit_address(tx, venue.chain, visit.player.id)
    plan = await PLANNERS[wish.action](visit, venue, wish, seat)
    if wish.quote is None:
        raise await _quoted(visit, request, venue, wish, plan)
    if plan.step.name != wish.step:
        raise Refusal("trigger_overtaken")
    group = visit.require_group()
    async with visit.transaction() as tx:
        where = (group.id, request.topic)
        followed = await follow_in_group(tx, wish.chain, plan.deployment, plan.number, *where)
        await _require_not_on_its_way(tx, followed.id, plan.step, visit.player.id)
        await _admit(visit, tx, venue, wish)
        paid_by = (visit.player.id, wish.quote)
        payout = await call_for_player(tx, visit.arrival.key, venue.chain, plan.step.call, *paid_by)
        if payout:
            await record_call(tx, payout.id, followed.id, plan.step.name, group.id)
    return Toast(visit.words.plain("onchain.joining" if wish.fee else "onchain.triggering"))


async def _admit(visit: Visit, tx: Tx, venue: Venue, wish: Wish) -> None:
    if wish.fee:
        coin, opens = coin_of(venue.chain), wish.action == "open"
        await visit.admit(tx, Act.STAKE, coin, amount=wish.fee, opens_game=opens)


async def _require_not_on_its_way(sql: Sql, round_id: str, step: Step, user_id: int) -> None:
    """A second one would revert, and its gas would be lost."""
    for call in await calls_in(sql, round_id):
        if call.step == step.name == JOIN and call.user_id == user_id:
            raise Refusal("join_on_its_way")
        if call.step == step.name != JOIN:
            raise Refusal("trigger_overtaken")


async def _quoted(visit: Visit, request: Request, venue: Venue, wish: Wish, plan: Plan) -> Ask:
    coin, player = coin_of(venue.chain), visit.player.id
    await _require_not_on_its_way(visit.database, wish.round_id, plan.step, player)
    sponsor = await visit.database.value(HOT_WALLET, wish.chain)
    quote = await quote_call(venue.chain, replace(plan.step.call, quoted_from=sponsor))
    funds = (await balance_of(visit.database, player, coin)).available
    if funds < wish.fee + quote.fee:
        raise InsufficientFunds(available(player, coin.id), funds, wish.fee + quote.fee)
    # A typed command is answered where it was typed, since a whisper may not be possible.
    letter = (visit.personal if visit.is_press else visit.public)(
        "onchain.quote_join" if wish.fee else "onchain.quote_trigger",
        game=wish.kind.title(),
        chain=venue.chain.title,
        stake=coin.show(wish.fee),
        gas=coin.show(quote.fee),
        count=plan.eliminations,
        reward=coin.show(plan.reward),
    )
    quoted = {"quote": quote, "step": plan.step.name, "eliminations": plan.eliminations}
    agreed = {WORD: wish.model_copy(update=quoted).model_dump(mode="json")}
    return Ask(letter, confirmation(visit, request, under=letter, agreed=agreed))


async def _open(visit: Visit, venue: Venue, wish: Wish, seat: str) -> Plan:
    deployment, now = venue.deployments[wish.kind], await joining_time(venue)
    arguments: tuple[object, ...]
    if wish.kind == "survivor":
        number, _ = await venue.chain.nodes.ask(lambda node: live_survivor_round(node, deployment))
        arguments = (number, seat, wish.seconds)
    else:
        terms = (wish.seats, wish.losers, now + wish.seconds)
        number, arguments = id_of(seat, wish.fee, *terms), (seat, *terms)
    opening = steps.step(JOIN, deployment, "createRoomFor", *arguments, value=wish.fee)
    return Plan(deployment, number, opening)


async def _join(visit: Visit, venue: Venue, wish: Wish, seat: str) -> Plan:
    state = (await shown_here(visit, wish.round_id)).state
    if state is None:
        raise Refusal("not_started")
    state.require_seat_for(seat, await joining_time(venue))
    return Plan(state.deployment, state.id, steps.join(state, seat))


async def _trigger(visit: Visit, venue: Venue, wish: Wish, seat: str) -> Plan:
    state = (await shown_here(visit, wish.round_id)).state
    if not isinstance(state, SurvivorRound):
        raise Refusal("not_started")
    # No more than were quoted, though more may have fallen due.
    due = state.beacons_for(seat, (await venue.head()).time)[: wish.eliminations]
    async with aiohttp.ClientSession() as http:
        beacons = await steps.signatures(Drand(visit.settings.beacon_urls, http), state, due)
    if not beacons:
        raise Refusal("beacon_late")
    name = steps.next_elimination(state)
    trigger = steps.step(name, state.deployment, "triggerFor", state.id, seat, beacons)
    earned = reward(state.pot, len(beacons), len(state.roster) - 1)
    return Plan(state.deployment, state.id, trigger, len(beacons), earned)


PLANNERS = {"open": _open, "join": _join, "trigger": _trigger}
