"""What an operator finds in Temporal, at `/healthz` and at `/metrics`."""

import re
import subprocess
import sys

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families
from temporalio.api.enums.v1 import EventType
from temporalio.api.sdk.v1 import WorkflowMetadata

from croupier.messaging.alerts import alert
from tests.harness import game_id_of, until

pytestmark = pytest.mark.system

MARKUP = "<b>a_&` [x](http://a.example) ``"


async def found_by(croupier, query):
    queue = croupier.settings.temporal_task_queue
    found = croupier.temporal.list_workflows(f"TaskQueue = '{queue}' AND {query}")
    return [workflow.id async for workflow in found]


async def live_details(handle):
    metadata = await handle.query("__temporal_workflow_metadata", result_type=WorkflowMetadata)
    return metadata.current_details


async def get(process, path):
    port = re.findall(r"serves=metrics host=127.0.0.1 port=(\d+)", process.log.read_text())[-1]
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def test_a_game_is_found_and_shown_at_each_stage_for_two_history_events(croupier):
    ann, bob = croupier.telegram.add_user(MARKUP), croupier.telegram.add_user("Bob")
    group = croupier.telegram.add_group("😀" * 128, members=[ann, bob])
    card = await croupier.open_dice(group, [ann, bob])
    handle = croupier.temporal.get_workflow_handle(game_id_of(card))
    group_id = await croupier.database.value("SELECT group_id FROM games WHERE id = $1", handle.id)
    game = f"Game = 'dice' AND Asset = 'CHIP' AND GroupId = '{group_id}'"

    lobby = f"{game} AND Stage = 'open' AND Player = '{ann.id}'"
    assert await until(lambda: found_by(croupier, lobby)) == [handle.id]
    assert await (await handle.describe()).static_summary() == f"Dice for CHIP in group {group_id}"
    details = await live_details(handle)
    assert "**Pot:** 10 CHIP\n\n**Next timer:** `expire` at 20" in details
    assert details.endswith(f"1. ``` {MARKUP} ``` ({ann.id})")

    await bob.press(card, "Join")
    await until(lambda: found_by(croupier, f"{game} AND Stage = 'playing' AND Player = '{bob.id}'"))
    assert f"2. ` Bob ` ({bob.id})" in await live_details(handle)
    assert (await handle.query("state"))["pot"] == "20 CHIP"

    result = await croupier.play_dice(card, [ann, bob])
    await until(lambda: found_by(croupier, f"{game} AND Stage = 'ended'"))
    history = await handle.fetch_history()
    kinds = [event.event_type for event in history.events]
    assert kinds.count(EventType.EVENT_TYPE_UPSERT_WORKFLOW_SEARCH_ATTRIBUTES) == 2
    seed = (await croupier.proof(ann, result))["seed"]
    assert not [event for event in history.events if seed.encode() in event.SerializeToString()]


async def test_both_processes_report_their_health_and_metrics_on_loopback(croupier):
    group, players = croupier.table(2)
    card = await croupier.open_dice(group, players)
    for process in (croupier.bot, croupier.worker):
        assert await get(process, "/healthz") == (200, "ok\n")
    _, text = await get(croupier.bot, "/metrics")
    samples = {
        (sample.name, *sorted(sample.labels.values())): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert samples["croupier_games", "dice", "open"] >= 1
    assert samples["croupier_update_seconds_count",] >= 1
    assert samples["croupier_queue_length", "inbox"] == 0
    assert samples["croupier_queue_age_seconds", "timers"] < 60
    await players[0].press(card, "Cancel")


async def test_alerts_reach_the_staff_chat_also_after_it_becomes_a_supergroup(croupier):
    [sam] = croupier.players(1)
    staff = croupier.telegram.add_group("Staff", members=[sam], supergroup=False)
    changes = {"operator_ids": [sam.id], "staff_chat_id": staff.id}
    chats = croupier.settings.model_copy(update=changes).alert_chats

    async def raise_alert(address):
        async with croupier.database.transaction() as tx:
            await alert(tx, chats, "alert.unexplained", address, address=address)

    await raise_alert("first-address")
    await staff.wait_for("first-address")
    await sam.private.wait_for("first-address")
    upgraded = staff.migrate()
    await raise_alert("second-address")
    await upgraded.wait_for("second-address")


def test_a_librarys_warning_is_one_structured_line_without_the_token():
    script = """
import logging, croupier.runtime.service
croupier.runtime.service.configure_logs()
logging.getLogger("library").warning("no %s", "/bot1:secret/getMe", exc_info=OSError("a\\nb"))
"""
    [line] = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True
    ).stderr.splitlines()
    assert re.match(r'timestamp=\S+ level=warning event="no /bot…/getMe" logger=library', line)
