"""Bot, worker and desk start against servers that refuse them at first."""

import asyncio
import socket

import asyncpg
import pytest
from cryptography.fernet import Fernet
from temporalio.client import Client
from temporalio.service import RPCError
from temporalio.service import RPCStatusCode as Status

from croupier.db.connecting import connect
from croupier.db.migrate import migrate
from croupier.demo.solana import LocalSolana
from croupier.problem import Problem
from croupier.runtime.embedded.postgres import check_database, embedded_postgres, postgres_url
from croupier.runtime.embedded.processes import free_port
from croupier.runtime.embedded.temporal import Temporal, embedded_temporal
from croupier.settings import revealed
from croupier.temporal.client import is_embedded
from tests.commands import eventually, running
from tests.harness import until
from tests.payments.bank_kit import solana_settings
from tests.starting.doors import at_login, close, fatal, go_away, reset, silence

pytestmark = pytest.mark.system

STARTING = at_login("57P03", "the database system is starting up")
AT_LOGIN = {
    "closed": close,
    "reset": reset,
    "silent": silence,
    "starting": STARTING,
    "shutting down": at_login("57P03", "the database system is shutting down"),
    "in recovery": at_login("57P03", "the database system is in recovery mode"),
    "inconsistent": at_login("57P03", "the database system is not yet accepting connections"),
    "full": at_login("53300", "sorry, too many clients already"),
}
TERMINATED = fatal("57P01", "terminating connection due to administrator command")
CRASHED = fatal("57P02", "terminating connection because of crash of another server process")

NOT_SERVING = (Status.UNAVAILABLE, "Frontend is not healthy yet")
TOO_SLOW = (Status.DEADLINE_EXCEEDED, "context deadline exceeded")
BUSY = (Status.RESOURCE_EXHAUSTED, "service rate limit exceeded")
NO_NAMESPACE = (Status.NOT_FOUND, "Namespace default is not found.")
DENIED = (Status.PERMISSION_DENIED, "Request unauthorized.")


async def execute(url, sql):
    connection = await asyncpg.connect(url)
    await connection.execute(sql)
    await connection.close()


@pytest.mark.parametrize("name", ["bot", "worker", "desk"])
async def test_postgres_refuses_in_every_way_and_then_goes_during_the_migration(site, name):
    await site.temporal.open()
    start = site.start(name)
    await start.says("waiting for Postgres")
    site.postgres.refusals.extend(AT_LOGIN.values())
    site.postgres.cuts.extend(
        [
            ("pg_advisory_xact_lock", TERMINATED),
            ("CREATE TABLE", CRASHED),
            ("CREATE INDEX", reset),
            ("UPDATE alembic_version", close),
            ("COMMIT", TERMINATED),
        ]
    )
    await site.postgres.open()
    await start.ready()
    assert not site.postgres.refusals
    assert not site.postgres.cuts
    assert start.log.count("waiting for") == 1
    await start.stop()


async def test_postgres_goes_at_each_later_step(site):
    await migrate(site.direct_url)
    await execute(site.direct_url, "UPDATE origin SET place = 'restored'")
    steps = ["sealed_seed", "UPDATE origin", "UPDATE networks", "FROM origin", "stage <> 'ended'"]
    site.postgres.cuts.extend((step, how) for step in steps for how in (TERMINATED, reset))
    # The first connection is the migration's, and the second the pool's.
    site.postgres.refusals.extend([site.postgres._check_policies, STARTING])
    await site.open()
    await site.start("worker").ready()
    assert not site.postgres.cuts


async def test_a_socket_that_is_not_there_yet(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("socket")
    url = site.url.replace(f"127.0.0.1:{site.postgres.port}", "") + f"?host={folder}"
    start = site.start("desk", database_url=url)
    await start.says("waiting for Postgres")
    await site.postgres.open(folder / ".s.PGSQL.5432")
    await start.ready()


async def test_a_postgres_that_takes_only_reads_until_it_is_promoted(site, postgres_url):
    await migrate(site.direct_url)
    alter = f"ALTER DATABASE {site.url.rpartition('/')[2]} SET default_transaction_read_only ="
    await execute(postgres_url, f"{alter} on")
    await site.open()
    start = site.start("bot")
    await start.says("read-only")
    await execute(postgres_url, f"{alter} off")
    await start.ready()


async def test_a_connection_probes_for_a_server_that_has_vanished(postgres_url):
    connection = await connect(postgres_url)
    link = connection._transport.get_extra_info("socket")
    assert link.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    await connection.close()


@pytest.mark.parametrize("way", [NOT_SERVING, TOO_SLOW, BUSY, NO_NAMESPACE])
async def test_a_refusal_reaches_the_sdk_as_it_was_meant(site, way):
    await site.open()
    client = await Client.connect(site.settings["temporal_address"])
    site.temporal.cuts.append(("GetClusterInfo", way))
    with pytest.raises(RPCError) as refusal:
        await is_embedded(client)
    assert (refusal.value.status, refusal.value.message) == way
    assert await is_embedded(client)


async def test_temporal_refuses_in_every_way(site):
    await site.postgres.open()
    start = site.start("worker")
    await start.says("waiting for Temporal")
    site.temporal.refusals.extend([close, reset, silence, go_away])
    ways = [NOT_SERVING, TOO_SLOW, BUSY, go_away, reset]
    site.temporal.cuts.extend(("GetSystemInfo", way) for way in ways)
    site.temporal.cuts.extend([("CountWorkflowExecutions", NO_NAMESPACE)] * 2)
    await site.temporal.open()
    await start.ready()
    assert not site.temporal.refusals
    assert not site.temporal.cuts
    assert start.log.count("waiting for") == 1
    await start.stop()


async def test_temporal_goes_at_each_later_call(site, temporal):
    await migrate(site.direct_url)
    await execute(site.direct_url, "UPDATE origin SET place = 'restored'")
    lacking = ("CountWorkflowExecutions", (Status.INVALID_ARGUMENT, "invalid search attribute"))
    for way in (close, reset, NO_NAMESPACE):
        site.temporal.cuts.extend([lacking, ("AddSearchAttributes", way)])
    for method in ("CountWorkflowExecutions", "ListWorkflowExecutions"):
        site.temporal.cuts.extend([(method, TOO_SLOW), (method, reset)])
    ways = (NOT_SERVING, TOO_SLOW, BUSY, go_away, reset)
    site.temporal.cuts.extend(("GetClusterInfo", way) for way in ways)
    site.temporal.cuts.extend(("TerminateWorkflowExecution", way) for way in (TOO_SLOW, close))
    site.temporal.cuts.extend(("CreateSchedule", way) for way in (TOO_SLOW, NO_NAMESPACE, close))
    await site.open()
    await site.start("worker").ready()
    assert not site.temporal.cuts
    client = await Client.connect(temporal.address)
    sweeper = client.get_schedule_handle(f"{site.settings['temporal_task_queue']}-sweeper")
    assert (await sweeper.describe()).schedule.action.workflow == "Sweeper"
    await sweeper.delete()


async def test_a_worker_that_the_sdk_cannot_validate_starts_again_and_works(site, temporal):
    await site.open()
    site.temporal.always["DescribeNamespace"] = NO_NAMESPACE
    start = site.start("worker")
    await start.says("waiting for Temporal")
    site.temporal.always.clear()
    client = await Client.connect(temporal.address)
    queue = site.settings["temporal_task_queue"]
    sweeping = client.execute_workflow("Sweeper", id=queue, task_queue=queue)
    await asyncio.wait_for(sweeping, 60)
    await start.stop()


async def test_a_restore_ends_an_earlier_run_even_if_the_first_try_fails(site, temporal):
    client, queue = await Client.connect(temporal.address), site.settings["temporal_task_queue"]
    earlier = await client.start_workflow("Dice", id=queue, task_queue=queue)

    async def is_listed():
        return (await client.count_workflows(f"WorkflowId = '{queue}'")).count

    await until(is_listed)
    await migrate(site.direct_url)
    await execute(site.direct_url, "UPDATE origin SET place = 'restored'")
    site.temporal.cuts.append(("TerminateWorkflowExecution", TOO_SLOW))
    await site.open()
    await site.start("worker").ready()
    assert (await earlier.describe()).status.name == "TERMINATED"


async def test_a_hosted_temporal_need_not_describe_its_cluster(site):
    site.temporal.always["GetClusterInfo"] = DENIED
    await site.open()
    await site.start("worker").ready()


async def test_telegram_fails_at_first(site):
    for way in (502, "drop", 429):
        site.telegram.fail("getMe", way)
    await site.open()
    start = site.start("bot")
    await start.ready()
    assert start.log.count("waiting for Telegram") == 1


async def test_real_servers_that_start_late_and_restart_in_the_migration(site, tmp_path):
    folder, port, temporal = tmp_path / "postgres", free_port(), Temporal()
    url = postgres_url(folder, port)
    own = {"database_url": url, "temporal_address": temporal.address}
    async with embedded_postgres(folder, durable=False, port=port):
        holder = await asyncpg.connect(url)
        await holder.execute("SELECT pg_advisory_lock(hashtext('migrations'))")
        starts = [site.start(name, **own) for name in ("bot", "worker", "desk")]
        await until(lambda: holder.fetchval("SELECT count(*) = 2 FROM pg_locks WHERE NOT granted"))
    holder.terminate()
    async with (
        embedded_temporal(tmp_path / "temporal", at=temporal),
        embedded_postgres(folder, durable=False, port=port),
    ):
        for start in starts:
            await start.ready()
        for start in starts:
            await start.stop()


@pytest.mark.parametrize("name", ["bot", "worker", "desk"])
async def test_sigterm_ends_a_wait(site, name):
    start = site.start(name)
    await start.says("waiting for")
    await start.stop()


@pytest.mark.parametrize(
    "query", ["CREATE TABLE", "SELECT games.sealed_seed", "UPDATE origin SET place = p"]
)
async def test_sigterm_ends_a_query_that_is_never_answered(site, query):
    site.postgres.cuts.append((query, silence))
    await site.open()
    start = site.start("bot")
    await until(lambda: not site.postgres.cuts)
    await start.stop()


async def test_a_wrong_setting_is_named_in_one_line(site):
    await site.open()
    wrong = {
        "password authentication failed": {"database_url": site.url.replace(site.password, "x")},
        '"test_none" does not exist': {"database_url": site.url.rpartition("/")[0] + "/test_none"},
        "rejected SSL upgrade": {"database_url": site.url + "?sslmode=require"},
        "`sslmode` parameter": {"database_url": site.url + "?sslmode=on"},
        "CROUPIER_TEMPORAL_NAMESPACE: no such": {"temporal_namespace": "none"},
        "CROUPIER_TEMPORAL_TLS": {
            "temporal_tls": True,
            "temporal_address": f"127.0.0.1:{site.temporal.behind}",
        },
    }
    for cause, changes in wrong.items():
        assert cause in await site.start("worker", **changes).complaint()
    for method in ("GetSystemInfo", "CountWorkflowExecutions", "CreateSchedule"):
        site.temporal.always = {method: DENIED}
        assert "CROUPIER_TEMPORAL_API_KEY" in await site.start("worker").complaint()
    site.telegram.fail("getMe", 401)
    assert "CROUPIER_BOT_TOKEN" in await site.start("bot").complaint()


async def test_a_wrong_seal_key_is_named_in_one_line(site):
    await site.open()
    bot = site.start("bot")
    await bot.ready()
    ann = site.telegram.add_user("Ann")
    group = site.telegram.add_group("Table", members=[ann])
    ann.say(group, "/dice 10")
    books = await asyncpg.connect(site.direct_url)
    await until(lambda: books.fetchval("SELECT count(*) FROM games"))
    await books.close()
    other = site.start("bot", seal_key=Fernet.generate_key().decode())
    assert "CROUPIER_SEAL_KEY" in await other.complaint()


@pytest.mark.parametrize("way", ["closed", "reset", "starting", "full"])
async def test_the_check_before_run_lets_a_starting_postgres_pass(site, way):
    await site.open()
    site.postgres.refusals.extend([AT_LOGIN[way]] * 2)
    await check_database(site.url, may_be_starting=True)
    with pytest.raises(Problem):
        await check_database(site.url)


async def test_the_desk_command_waits_too(site, tmp_path):
    (tmp_path / "live").mkdir()
    (tmp_path / "live/croupier-kind").write_text("run")
    settings = {"database_url": site.url, "desk_port": free_port()}
    async with running(tmp_path / "live", "desk", "serve", **settings) as desk:
        await eventually(lambda: "waiting for Postgres" in desk.output, 30)
        site.postgres.refusals.append(STARTING)
        await site.open()
        await eventually(lambda: "event=ready" in desk.output, 30)


async def test_a_worker_with_a_chain_waits_for_postgres_and_not_for_the_chain(site, tmp_path):
    steps = ("INSERT INTO networks", "deposit_addresses", "INSERT INTO wakeups")
    site.postgres.cuts.extend((step, TERMINATED) for step in steps)
    await site.open()
    async with LocalSolana() as node:
        given = revealed(solana_settings(node, tmp_path))
        chain = {name: given[name] for name in given if name.startswith(("solana_", "mnemonic"))}
        first = site.start("worker", **chain)
        await first.ready()
        assert not site.postgres.cuts
        await first.stop()
        node.down = {node.url, node.backup_url}
        second = site.start("worker", **chain)
        await second.ready()
        assert "chain unreachable" in second.log
