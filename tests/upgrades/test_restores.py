"""An older backup is put under the real bot and worker, while the chains and Temporal go on."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from decimal import Decimal

import pytest
from temporalio.client import WorkflowExecutionStatus

from croupier.db.database import Database
from croupier.demo.chains import ETH, SOL
from croupier.games.proofs.format2 import Proof, check
from tests.chains.solana_kit import new_address
from tests.contracts.arena import outsider
from tests.harness import DATABASES, game_id_of, has_button, is_result_of, until
from tests.payments.casino import Casino, open_casino
from tests.telegram.target_kit import BRISK, guess, start_target
from tests.treasury.test_staff import staff
from tests.upgrades.saved import postgres_program

pytestmark = pytest.mark.system

SAME_PLACE = "--command=UPDATE origin SET place = present_place()"
TRACED = "SELECT count(amount) = $1 FROM unknown_transactions WHERE resolution IS NULL"


@pytest.fixture
async def stopped():
    """`async with stopped(croupier)`: nothing is connected to its database, not even the test."""

    @asynccontextmanager
    async def stop(croupier):
        croupier.bot.kill()
        croupier.worker.kill()
        await croupier.database._source.close()
        yield
        url = croupier.settings.postgres_url
        croupier.database = await reopened.enter_async_context(Database.open(url))
        DATABASES[croupier.telegram] = croupier.database
        await asyncio.gather(croupier.bot.start(), croupier.worker.start())

    async with AsyncExitStack() as reopened:
        yield stop


async def load_by_hand(croupier, file):
    url = croupier.settings.postgres_url
    await postgres_program("pg_restore", "--clean", f"--dbname={url}", file)


async def quotes_on_both_chains(casino, user, amount):
    to = {"SOL": new_address(), "ETH": outsider()}
    quotes = [await casino.ask(user, f"/withdraw {amount} {it} {to[it]}", to[it]) for it in to]
    return to, quotes


async def confirm(user, quotes):
    for quote in quotes:
        await user.press(quote, "Confirm")


async def test_nothing_is_paid_twice_on_either_chain_after_a_restore(
    start_croupier, stopped, tmp_path
):
    async with open_casino(start_croupier, tmp_path, sweep_seconds=1, address_pool=2) as casino:
        croupier, chains, file = casino.croupier, casino.chains, tmp_path / "backup"

        async def received(to):
            return chains.solana.balance(to["SOL"]), await chains.evm.balance(to["ETH"])

        async def until_payouts_are(state, to):
            query = "SELECT count(*) = 2 FROM payouts WHERE state = $1 AND address = ANY($2)"
            await until(lambda: croupier.database.value(query, state, [*to.values()]), 90)

        async def balances():
            return [await croupier.balance(ann, ticker) for ticker in ("SOL", "ETH")]

        _, [ann] = await casino.table(1, SOL)
        card = await casino.ask(ann, "/deposit ETH", "0x")
        await chains.evm.fund(card.button("Copy").copy_text, ETH)
        await ann.private.wait_for("ETH has arrived")
        queued, quotes = await quotes_on_both_chains(casino, ann, "0.1")
        croupier.worker.kill()
        await confirm(ann, quotes)
        await staff(casino, f"backup {file}")
        await croupier.worker.start()
        later, quotes = await quotes_on_both_chains(casino, ann, "0.2")
        await confirm(ann, quotes)
        for to in (queued, later):
            await until_payouts_are("done", to)
        fees = "SELECT sum(fee) FROM payouts WHERE address = $1"
        fees = [await croupier.database.value(fees, address) for address in queued.values()]

        async with stopped(croupier):
            await load_by_hand(croupier, file)
        await until_payouts_are("waiting", queued)
        await until(lambda: croupier.database.value(TRACED, 4), 60)
        assert "alert.unknown_transactions" in croupier.worker.log.read_text()
        assert "alert.restored" in croupier.worker.log.read_text() + croupier.bot.log.read_text()

        assert "Left to deal with: 2." in await staff(casino, "unknown match")
        listed = await staff(casino, "unknown list")
        assert all(address in listed for address in later.values())
        for number in re.findall(r"book (\d+) USER", listed):
            await staff(casino, f"unknown book {number} @{ann.username}")
        assert await staff(casino, "unknown list") == "None is left.\n"
        for (left, held), coin, fee in zip(await balances(), (SOL, ETH), fees, strict=True):
            assert (Decimal(left) * coin, held) == (coin * 7 // 10 - fee, "0")

        fresh, quotes = await quotes_on_both_chains(casino, ann, "0.3")
        await confirm(ann, quotes)
        await until_payouts_are("done", fresh)
        for tenths, to in enumerate((queued, later, fresh), 1):
            assert await received(to) == (SOL * tenths // 10, ETH * tenths // 10)


@pytest.mark.parametrize("means", ["command", "disk snapshot"])
async def test_a_target_that_may_be_public_is_refunded_and_dice_go_on(
    means, start_croupier, stopped, tmp_path
):
    async with start_croupier(sweep_seconds=1, **BRISK) as croupier:
        casino, file = Casino(croupier, None), tmp_path / "backup"
        group, (ann, bob, cyd) = croupier.table(3, bot_admin=True)
        target = await start_target(croupier, ann, group)
        await guess(bob, group, "7")
        dice = await croupier.open_dice(group, [ann, bob, cyd])
        await croupier.settled()
        await staff(casino, f"backup {file}")

        await guess(cyd, group, "42")
        won = await group.wait_for(is_result_of(target))
        await croupier.temporal.get_workflow_handle(game_id_of(target)).result()
        for word in ("Join", "Leave") * 3 + ("Join",):
            await bob.press(dice, word)
        await cyd.press(dice, "Join")
        prompt = await group.wait_for(has_button("Roll"))
        lost = await croupier.ask(ann, group, "/ruglette 10 2 1", "Ruglette")
        forgotten = croupier.temporal.get_workflow_handle(game_id_of(lost))
        query = f"WorkflowId = '{forgotten.id}'"

        async def is_listed():
            return (await croupier.temporal.count_workflows(query)).count

        await until(is_listed)

        async with stopped(croupier):
            if means == "command":
                await staff(casino, f"restore {file} --replace")
            else:
                await load_by_hand(croupier, file)
                await postgres_program("psql", SAME_PLACE, croupier.settings.postgres_url)

        refund = await group.wait_for("restored from a backup", after=won)
        proof = Proof.model_validate(await croupier.proof(ann, refund))
        assert check(proof).ending.payouts == {bob.id: 700}
        assert (await forgotten.describe()).status is WorkflowExecutionStatus.TERMINATED
        for player in (bob, cyd):
            await player.press_data(prompt, f"join:{game_id_of(dice)}")

        async def is_drawn():
            return (await croupier.game(dice)).stage == "playing"

        await until(is_drawn)
