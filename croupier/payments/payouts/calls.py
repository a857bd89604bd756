"""Contract calls from the hot wallet, as payouts.

A call ends `done`, or `dropped` with its cause if it reverted or would have. The value then goes
back to the player, and so does the fee unless gas was spent. Whatever the contract pays to one
of our addresses is found by the deposit scan.
"""

from typing import Any

from croupier.chains.interface import Call, Chain, Quote, Refused, Unreachable
from croupier.db.database import Tx
from croupier.ledger.accounts import available
from croupier.payments.payouts.holds import open_payout
from croupier.payments.tables import Payout, PayoutRequest, Purpose
from croupier.refusal import Refusal


async def quote_call(chain: Chain, call: Call) -> Quote:
    """What the gas costs now, in the chain's coin. Raises `Refusal`."""
    try:
        return await chain.quote_call(call)
    except Refused:
        raise Refusal("call_rejected") from None
    except Unreachable:
        raise Refusal("chain_unreachable", chain=chain.title) from None


async def call_for_player(
    tx: Tx, event: str, chain: Chain, call: Call, user_id: int, quote: Quote
) -> Payout | None:
    """Holds the value and the quoted fee. None if `event` already has a payout.

    Raises `InsufficientFunds`, and the transaction must then end.
    """
    terms = {"user_id": user_id, "fee": quote.fee, "fee_asset_id": chain.name, "gas": quote.gas}
    debit = (available(user_id, chain.name), -call.value - quote.fee)
    return await open_payout(tx, _request(chain, call, **terms), [debit], event)


async def call_as_operator(
    tx: Tx, event: str | None, chain: Chain, to: str, data: bytes, lane: str | None = None
) -> Payout | None:
    """The float pays the gas. None if `event` has a payout, or `lane` an unfinished one."""
    return await open_payout(tx, _request(chain, Call(to, data), lane=lane), event=event)


def _request(chain: Chain, call: Call, **terms: Any) -> PayoutRequest:
    return PayoutRequest(
        purpose=Purpose.CALL,
        chain=chain.name,
        asset_id=chain.name,
        address=call.to,
        amount=call.value,
        data=call.data.hex(),
        **terms,
    )
