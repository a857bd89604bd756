"""Finds the on-chain rounds that a restore has lost, so that they are kept and paid.

The hot wallet sponsored each of our seats. So a join that the backup lacks is among the unknown
transactions, and its data names the round and the seat.
"""

from croupier.chains.contracts.client import ContractClient
from croupier.chains.contracts.steps import sponsored_seat
from croupier.db.database import Database
from croupier.payments.deposits.addresses import claim_seats, seat_owner
from croupier.payments.networks import known_networks
from croupier.payments.unknown.store import Unknown, unknown_payments
from croupier.play.onchain.rounds import mark_recovered, track_round
from croupier.play.onchain.seats import pay_unclaimed
from croupier.players.policies.restores import may_have_unknown


def seat_bought(unknown: Unknown) -> tuple[int, str] | None:
    return sponsored_seat(bytes.fromhex(unknown.data or ""), unknown.amount or 0)


async def account_for_seats(database: Database, contracts: ContractClient) -> None:
    """The sweeper then starts the workflows of the rounds that it finds."""
    chain = contracts.chain.name
    if chain not in await known_networks(database):
        return
    may_lack_rounds = await may_have_unknown(database, chain)
    for unknown in await unknown_payments(database, chain):
        deployments = {each.address: each for each in contracts.deployments.values()}
        deployment = deployments.get(unknown.address or "")
        if deployment and (bought := seat_bought(unknown)):
            number, seat = bought
            async with database.transaction() as tx:
                tracked = await track_round(tx, chain, deployment, number)
                if not tracked.recovered:
                    await mark_recovered(tx, tracked.id)
                # Staff may give a lost address back long after its round has ended.
                if owner := await seat_owner(tx, chain, seat):
                    await claim_seats(tx, chain, owner)
    if not may_lack_rounds:
        await pay_unclaimed(database, chain)
