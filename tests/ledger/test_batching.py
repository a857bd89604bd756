"""Calls that are served together."""

import asyncio

from croupier.db.batching import Batched


async def test_an_error_reaches_only_the_caller_who_causes_it_and_the_rest_keep_their_order():
    served = []

    async def serve(items):
        await asyncio.sleep(0)
        if 5 in items:
            raise ValueError("five")
        served.extend(items)
        return [KeyError(item) if item == 8 else -item for item in items]

    batched = Batched(serve)
    calls = (batched(item, line=item % 2) for item in range(12))
    answers = await asyncio.gather(*calls, return_exceptions=True)
    assert [type(answers.pop(position)) for position in (8, 5)] == [KeyError, ValueError]
    assert answers == [0, -1, -2, -3, -4, -6, -7, -9, -10, -11]
    assert [item for item in served if item % 2] == [1, 3, 7, 9, 11]


async def test_a_stuck_batch_holds_up_no_later_one():
    is_stuck, freed = asyncio.Event(), asyncio.Event()

    async def serve(items):
        if items == ["stuck"]:
            is_stuck.set()
            await freed.wait()
        return items

    batched = Batched(serve)
    stuck = asyncio.create_task(batched("stuck"))
    await is_stuck.wait()
    assert await batched("later") == "later"
    freed.set()
    assert await stuck == "stuck"
