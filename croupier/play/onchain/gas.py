"""The keeper's gas, which a round's Telegram players pay.

Strangers can fill a round and leave every step to the keeper. So each join sets aside the most
that keeping the round can cost, and gets back all but its share of what it did cost.
"""

from croupier.chains.contracts.steps import most_keeper_gas
from croupier.chains.evm.fees import GWEI
from croupier.chains.interface import Quote
from croupier.db.database import Sql, Tx
from croupier.games.onchain.round import Kind as RoundKind
from croupier.ledger.accounts import Account, Kind, available, pooled
from croupier.ledger.assets import asset_by_id
from croupier.ledger.postings import Posting, post, post_all, transfer
from croupier.messaging.outbox import tell
from croupier.payments.tables import Payout
from croupier.play.onchain.rounds import (
    KeeperHold,
    TrackedRound,
    close_hold,
    keepers_gas,
    open_holds,
    seats_in,
)


def _in_whole_gwei(wei: int, parts: int) -> int:
    return -(-wei // (parts * GWEI)) * GWEI


def most_for_keeper(kind: RoundKind, seats: int, join: Quote) -> int:
    """At the price of gas that the join is quoted."""
    return _in_whole_gwei(join.fee * most_keeper_gas(kind, seats), join.gas or 1)


async def hold_for_keeper(tx: Tx, join: Payout, user_id: int, round_id: str, amount: int) -> None:
    """Raises `InsufficientFunds`, and the transaction must then end."""
    held = Account(user_id, Kind.KEEPER, join.chain)
    legs = transfer(available(user_id, join.chain), held, amount)
    await post(tx, f"payout:{join.id}:keeper", "keeper_held", legs, round_id)


async def is_kept(sql: Sql, tracked: TrackedRound) -> bool:
    """Whether one of its players has paid for the keeper. A seat at our address is not enough,
    since anybody can buy one."""
    seated = {seat.user_id for seat in (await seats_in(sql, tracked)).values()}
    holds = await open_holds(sql, tracked.id)
    return tracked.recovered or any(hold.user_id in seated for hold in holds)


async def unused_holds(sql: Sql, tracked: TrackedRound) -> list[KeeperHold]:
    """Of joins that failed. One whose player is seated all the same has had the keeper's work,
    unless another join of theirs pays for that."""
    holds = await open_holds(sql, tracked.id)
    seated = {seat.user_id for seat in (await seats_in(sql, tracked)).values()}
    unpaid = seated - {hold.user_id for hold in holds if not hold.has_failed}
    return [hold for hold in holds if hold.has_failed and hold.user_id not in unpaid]


async def settle_keeper(tx: Tx, tracked: TrackedRound) -> None:
    """For a locked round in which the keeper has nothing more to do."""
    if holds := await open_holds(tx, tracked.id):
        share = _in_whole_gwei(await keepers_gas(tx, tracked.id), len(holds))
        await release(tx, tracked, holds, share)


async def release(tx: Tx, tracked: TrackedRound, holds: list[KeeperHold], share: int) -> None:
    """Of a locked round. Each pays `share`, as far as it reaches, and the rest goes back."""
    coin, postings = await asset_by_id(tx, tracked.chain), []
    for hold in holds:
        cost = min(share, hold.amount)
        await close_hold(tx, hold.payout_id, cost)
        if not hold.amount:
            continue
        legs = [
            (Account(hold.user_id, Kind.KEEPER, coin.id), -hold.amount),
            (available(hold.user_id, coin.id), hold.amount - cost),
            (pooled(Kind.CUSTODY, coin.id, "paid"), cost),
        ]
        key = f"payout:{hold.payout_id}:keeper:end"
        postings.append(Posting(key, "keeper_returned", legs, tracked.id))
        if cost:
            facts = {"cost": coin.show(cost), "rest": coin.show(hold.amount - cost)}
            await tell(tx, hold.user_id, "onchain.keeper_paid", id=tracked.id, **facts)
    await post_all(tx, postings)
