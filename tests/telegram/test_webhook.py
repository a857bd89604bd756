import asyncio
import json
from io import BytesIO

import aiohttp
import pytest

from croupier.runtime.embedded.processes import free_port
from tests.harness import Process, until
from tests.test_operators import get

SECRET = "0123456789abcdef"


@pytest.fixture(scope="module")
async def hooked(start_croupier):
    port = free_port()
    url = f"http://127.0.0.1:{port}/telegram"
    async with start_croupier(webhook_url=url, webhook_port=port, webhook_secret=SECRET) as started:
        yield started


async def call(croupier, secret=SECRET, **body):
    headers = {} if secret is None else {"X-Telegram-Bot-Api-Secret-Token": secret}
    url = croupier.settings.webhook_url
    async with aiohttp.request("POST", url, headers=headers, **body) as response:
        return response.status


def update_from(user):
    chat = {"id": user.id, "type": "private"}
    message = {"message_id": 9000, "date": 1, "chat": chat, "from": user.to_json(), "text": "/help"}
    return {"update_id": 1, "message": message}


async def stored(croupier, user):
    return await croupier.database.value("SELECT count(*) FROM inbox WHERE chat_id = $1", user.id)


@pytest.mark.parametrize("secret", [None, "", SECRET[:-1], SECRET + "0", "é"])
async def test_a_call_without_the_secret_is_refused(hooked, secret):
    [ann] = hooked.players(1)
    assert await call(hooked, secret, json=update_from(ann)) == 403
    assert await stored(hooked, ann) == 0


@pytest.mark.parametrize(
    "body", ["", "{", "[]", "{}", '{"message": 1}', b"\xff", pytest.param("[" * 500_000, id="deep")]
)
async def test_what_is_no_update_is_refused(hooked, body):
    assert await call(hooked, data=body) == 400


@pytest.mark.parametrize(
    "event", [{"callback_query": None}, {"callback_query": {}}, {"message": {"x": "x" * 2**20}}]
)
async def test_an_update_that_cannot_be_read_is_taken_so_that_it_is_not_repeated(hooked, event):
    [ann] = hooked.players(1)
    assert await call(hooked, data=BytesIO(json.dumps({"update_id": 2, **event}).encode())) == 200
    await hooked.ask(ann, ann.private, "/start", "1000 CHIP")


async def test_200_comes_only_once_the_update_is_stored_and_a_repeat_adds_nothing(hooked):
    [ann] = hooked.players(1)
    blocked = "SELECT true FROM pg_locks WHERE relation = 'inbox'::regclass AND NOT granted"
    async with hooked.database.transaction() as tx:
        await tx.execute("LOCK inbox IN SHARE MODE")
        answer = asyncio.create_task(call(hooked, json=update_from(ann)))
        await until(lambda: hooked.database.value(blocked))
        assert not answer.done()
    assert await answer == 200
    assert await call(hooked, json=update_from(ann)) == 200
    assert await stored(hooked, ann) == 1


async def test_a_game_goes_on_by_webhook_through_a_restart_and_on_a_second_worker(hooked):
    second = Process("worker", hooked.settings, hooked.worker.log.with_name("second.log"))
    try:
        await second.start()
        assert await get(second, "/healthz") == (200, "ok\n")
        group, (ann, bob) = hooked.table(2)
        hooked.bot.kill()
        sent = ann.say(group, "/dice 10 2")
        await hooked.bot.start()
        card = await group.wait_for(lambda message: message.button("Join"), after=sent)
        await hooked.play_dice(card, [ann, bob])
    finally:
        second.kill()
    assert sorted([await hooked.balance(ann), await hooked.balance(bob)]) == [
        ("1006", "0"),
        ("990", "0"),
    ]
    assert hooked.telegram.calls["getUpdates"] == 0
