"""What one member sends holds up nobody else."""

import asyncio

import pytest

from croupier.messaging.outbox import backlog_of
from croupier.telegram.middleware.flood import MOST_WAITING, UNCHECKED
from tests.harness import until

pytestmark = pytest.mark.system


@pytest.fixture(scope="module")
async def rationed(start_croupier):
    async with start_croupier(rate_limits=True, flood_limit=100) as croupier:
        yield croupier


async def test_every_command_of_a_crowd_is_answered_in_the_group_or_in_private(rationed):
    group, players = rationed.table(30)
    asked = [player.say(group, "/stats") for player in players]
    answers = await asyncio.gather(
        *(
            player.wait_for(f"📊 {player.first_name} in", after=sent)
            for player, sent in zip(players, asked, strict=True)
        )
    )
    assert 0 < sum(answer.chat is group for answer in answers) < 10
    assert rationed.telegram.flood_errors == 0


async def test_a_flood_of_tips_reaches_its_target_as_a_few_notices(rationed):
    group, (ann, bob) = rationed.table(2)
    hello = bob.say(group, "hello")
    for _ in range(40):
        ann.say(group, "/tip 0.01", reply_to=hello)
    await rationed.settled()
    counts = [int(m.text.partition("×")[2] or 1) for m in bob.private.messages]
    assert sum(counts) == 40 and len(counts) < 15


async def test_a_players_backlog_is_bounded_and_they_are_told(rationed):
    [ann] = rationed.players(1)
    fault = rationed.telegram.fail("sendMessage", 429, 10**6, lambda c: int(c["chat_id"]) == ann.id)
    for number in range(90):
        ann.say(ann.private, f"/verify nonsense{number}")
    handled = "SELECT count(*) = 90 FROM inbox WHERE chat_id = $1 AND done_at IS NOT NULL"
    await until(lambda: rationed.database.value(handled, ann.id))
    assert await backlog_of(rationed.database, ann.id) <= max(MOST_WAITING, UNCHECKED) + 2
    told = "SELECT count(*) FROM outbox WHERE user_id = $1 AND facts::text ~ 'writing_too_fast'"
    assert await rationed.database.value(told, ann.id) == 1
    fault.times = 0
