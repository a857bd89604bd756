"""The payout's state machine, against the table that docs/money.md gives."""

import itertools
import re
from pathlib import Path

import pytest

from croupier.payments.payouts.states import IllegalTransition, State, Transition
from croupier.payments.payouts.store import change_state, insert_payout, payout_by_id
from croupier.payments.tables import PayoutRequest, Purpose

PAGE = Path(__file__).parents[2] / "docs/money.md"
SWEEP = PayoutRequest(purpose=Purpose.SWEEP, chain="solana", asset_id="CHIP", address="a", amount=1)


async def test_a_payout_makes_the_documented_transitions_and_no_others(database):
    rows = re.findall(r"^\| `([A-Z_]+)` \| (.+?) \| `(\w+)` \|", PAGE.read_text(), re.MULTILINE)
    documented = {Transition[name]: (sources, target) for name, sources, target in rows}
    for source, transition in itertools.product(State, Transition):
        sources, target = documented[transition]
        async with database.transaction() as tx:
            id = (await insert_payout(tx, SWEEP)).id
            await tx.execute("UPDATE payouts SET state = $2 WHERE id = $1", id, source)
            before = await payout_by_id(tx, id)
            if f"`{source}`" in sources:
                await change_state(tx, id, transition, "cause", "detail")
                after = await payout_by_id(tx, id)
                assert (after.state, after.cause, after.detail) == (target, "cause", "detail")
                assert bool(after.finished_at) == (target in ("done", "dropped", "refunded"))
            else:
                with pytest.raises(IllegalTransition, match=f"{id} is {source}"):
                    await change_state(tx, id, transition, "cause", "detail")
                assert await payout_by_id(tx, id) == before
