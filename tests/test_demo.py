import asyncio
import os
import re
import signal

import aiohttp
import psutil
import pytest
from temporalio.client import Client

from croupier.demo.telegram import LocalTelegram
from croupier.runtime.embedded.postgres import answers
from croupier.runtime.embedded.processes import free_port, is_alive
from tests.commands import Table, audit, chips, eventually, running

pytestmark = pytest.mark.system


def listening_addresses(processes):
    sockets = [socket for process in processes for socket in process.net_connections()]
    return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}


async def test_the_demo_starts_everything_on_loopback_and_stops_it_all_on_sigterm(tmp_path):
    folder, elsewhere = tmp_path / "my demo", f"127.0.0.1:{free_port()}/not-for-the-demo"
    (tmp_path / ".env").write_text(
        "CROUPIER_BOT_TOKEN=1:not-for-the-demo\n"
        "CROUPIER_MNEMONIC_FILE=not-for-the-demo\n"
        f"CROUPIER_DATABASE_URL=postgresql://{elsewhere}\n"
        f"CROUPIER_SOLANA_RPC_URLS=http://{elsewhere}\n"
        "CROUPIER_SWEEP_SECONDS=17\n"
    )
    async with running(folder, "demo", "--no-browser", beacon_urls=f"http://{elsewhere}") as demo:
        await demo.ready()
        endpoints = demo.endpoints
        assert await answers(endpoints["database"])
        temporal = await Client.connect(endpoints["temporal"])
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            await http.get(endpoints["playground"])
            await http.get(endpoints["temporal_ui"])
            await http.get(endpoints["beacon"] + "/info")
            call = {"jsonrpc": "2.0", "id": 1, "method": "getGenesisHash"}
            assert "result" in await (await http.post(endpoints["solana_rpc"], json=call)).json()

        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
            assert (await http.get(endpoints["desk"])).status == 401
            assert (
                "Solvency"
                in await (await http.get(endpoints["playground"] + "/support-desk")).text()
            )
        desk = psutil.Process(int((folder / "logs/desk.pid").read_text().split()[0]))
        assert not [n for n in desk.environ() if re.match("CROUPIER_.*(KEY|TOKEN|MNEMONIC)", n)]

        programs = psutil.Process(demo.process.pid)
        assert listening_addresses([programs, *programs.children()]) == {"127.0.0.1"}
        for pid in endpoints["pids"].values():
            assert "not-for-the-demo" not in str(psutil.Process(pid).environ())
        assert "not-for-the-demo" not in (folder / "demo-settings.json").read_text()
        sweeper = await temporal.get_schedule_handle("croupier-sweeper").describe()
        assert sweeper.schedule.spec.intervals[0].every.seconds == 17
        for name in ("seal.key", "endpoints.json", "demo-settings.json"):
            assert (folder / name).stat().st_mode & 0o077 == 0

        async with running(folder, "demo", "--no-browser") as second:
            assert await second.ended() == 1
            assert "in use" in second.output
        assert demo.endpoints == endpoints

        await demo.stop(signal.SIGTERM)
        assert not (folder / "endpoints.json").exists()


async def test_a_game_outlives_an_interrupted_start_and_a_kill_of_every_process(tmp_path):
    folder = tmp_path / "demo"
    async with LocalTelegram(rate_limits=False) as telegram:
        table = Table(telegram)

        def start():
            arguments = ["demo", "--telegram-url", telegram.url]
            return running(folder, *arguments, telegram_rate_limits=False)

        async with start() as demo:
            await eventually((folder / "temporal/temporal.sqlite").exists)
            await demo.stop(signal.SIGINT)

        async with start() as demo:
            await demo.ready()
            assert demo.endpoints["playground"] is None
            await table.sit_down()
            killed = set(demo.endpoints["pids"].values())
            for pid in killed:
                os.kill(pid, signal.SIGKILL)
            await eventually(lambda: killed.isdisjoint(demo.endpoints["pids"].values()))
            assert await table.roll()
            family = demo.family()
            os.killpg(demo.process.pid, signal.SIGKILL)

        # Two commands at once share a folder whose demo is down.
        balance, _ = await asyncio.gather(chips(folder, table.players[0]), audit(folder))
        assert balance == {"available": 990, "held": 10}

        async with start() as demo:
            await demo.ready()
            assert not any(is_alive(process) for process in family)
            await table.play_out()
            await table.check_settled(folder)
            await audit(folder)
