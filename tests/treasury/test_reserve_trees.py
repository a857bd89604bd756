"""The daily trees in Postgres, and what the real bot gives a player from them."""

import asyncio
import base64
import re
import zlib

import pytest
from temporalio.testing import ActivityEnvironment

from activities.treasury import TreasuryActivities
from croupier.db.database import Database
from croupier.games.proofs.reserves import ReservesProof, check_reserves
from croupier.ledger.accounts import Kind, available, pooled, stake
from croupier.ledger.postings import post, transfer
from croupier.messaging.translator import LANGUAGES
from croupier.money.assets import CHIP
from croupier.payments.treasury.reserve_trees import (
    LOCK,
    make_due_trees,
    proof_from,
    tree_tops,
    trees_holding,
)
from croupier.payments.treasury.solvency import measure
from tests.chains.solana_kit import SOL, new_address
from tests.harness import has_button, until
from tests.payments.bank_kit import PLAYER
from tests.payments.casino import open_casino
from tests.treasury.kit import open_treasury
from tests.upgrades.saved import SEAL_KEY
from tests.upgrades.test_backups import run

pytestmark = pytest.mark.system

CHECKER, COLD = "https://checker.example/checker.html", new_address()
A_DAY_PASSES = "UPDATE reserve_trees SET day = day - 1"
ALL_OF_TODAY = "SELECT min(day) = (now() AT TIME ZONE 'UTC')::date FROM reserve_trees"
FINGERPRINT = r"(?:\w{5}-){4}\w{5}"


@pytest.fixture
async def treasury(database, tmp_path):
    async with open_treasury(database, tmp_path) as opened:
        yield opened


async def move(database, key, source, target, amount):
    async with database.transaction() as tx:
        await post(tx, key, "tip", transfer(source, target, amount))


async def balances_in_trees(database, player):
    proofs = [
        await proof_from(database, id, player) for id in await trees_holding(database, player)
    ]
    for proof in proofs:
        check_reserves(proof)
    return {proof.asset.ticker: proof.balance for proof in proofs}


async def test_the_total_is_what_the_books_owe_and_a_balance_includes_holds(treasury):
    database, sol = treasury.database, treasury.sol
    own = available(PLAYER, sol.id)
    await move(database, "chips", pooled(Kind.MINT, CHIP.id, 1), available(PLAYER, CHIP.id), 9)
    await move(database, "stake", own, stake(PLAYER, sol.id, "dice-aaaaaa"), SOL)
    for kind in (Kind.DEVELOPER, Kind.HOUSE, Kind.BURN):
        await move(database, kind, own, pooled(kind, sol.id, 1), 1000)
    for player in range(2, 72):
        await move(database, f"tip {player}", own, available(player, sol.id), player)
    await treasury.ask_for(SOL)

    await make_due_trees(database)
    [top] = await tree_tops(database)
    reading = await measure(database, treasury.vault.chain, sol, treasury.hot, None)
    assert top.total == reading.owed == 5 * SOL
    left = 5 * SOL - 3000 - sum(range(2, 72))
    assert await balances_in_trees(database, PLAYER) == {"SOL": left}
    for player in range(2, 72):
        assert await balances_in_trees(database, player) == {"SOL": player}
    assert await balances_in_trees(database, 72) == {}


async def test_one_tree_is_made_a_day_whatever_the_number_of_workers(treasury):
    database = treasury.database
    async with database.transaction() as other_worker:
        await other_worker.execute(LOCK, treasury.sol.id)
        await make_due_trees(database)
        assert await tree_tops(database) == []
    await asyncio.gather(*(make_due_trees(database) for _ in range(5)))
    assert await trees_holding(database, PLAYER) == [1]
    [first] = await tree_tops(database)

    await treasury.deposit(SOL)
    await make_due_trees(database)
    assert await tree_tops(database) == [first]

    await database.execute(A_DAY_PASSES)
    await asyncio.gather(*(make_due_trees(database) for _ in range(5)))
    assert await trees_holding(database, PLAYER) == [2]
    assert await balances_in_trees(database, PLAYER) == {"SOL": 6 * SOL}
    assert await proof_from(database, 1, PLAYER) is None
    assert await database.value("SELECT count(*) FROM reserve_branches") == 1


async def test_the_watchdog_makes_the_tree_while_the_chain_is_down(treasury):
    node = treasury.node
    node.down.update((node.url, node.backup_url))
    activities = TreasuryActivities(treasury.database, {"solana": treasury.vault})
    assert await ActivityEnvironment().run(activities.check_reserves) == []
    assert await balances_in_trees(treasury.database, PLAYER) == {"SOL": 5 * SOL}


async def test_a_restored_backup_gives_the_same_proof(treasury, new_database, tmp_path):
    await make_due_trees(treasury.database)
    file, url = tmp_path / "books.dump", await new_database()
    settings = {"data_dir": tmp_path, "seal_key": SEAL_KEY}
    await run("backup", file, database_url=treasury.database._url, **settings)
    await run("restore", file, database_url=url, **settings)
    async with Database.open(url) as restored:
        await make_due_trees(restored)
        assert await trees_holding(restored, PLAYER) == [1]
        assert await proof_from(restored, 1, PLAYER) == await proof_from(
            treasury.database, 1, PLAYER
        )


@pytest.fixture(scope="module")
async def casino(start_croupier, tmp_path_factory):
    settings = {"solvency_seconds": 1, "checker_url": CHECKER, "cold_addresses": {"solana": COLD}}
    async with open_casino(start_croupier, tmp_path_factory.mktemp("chains"), **settings) as opened:
        yield opened


async def next_day(database, player):
    async def is_counted():
        await database.execute(A_DAY_PASSES)
        await until(lambda: database.value(ALL_OF_TODAY))
        return await trees_holding(database, player.id)

    await until(is_counted)


def proof_in(message):
    address, _, packed = message.button("Open the checker").url.partition("#")
    assert address == CHECKER
    proof = ReservesProof.model_validate_json(
        zlib.decompress(base64.urlsafe_b64decode(packed + "=="))
    )
    check_reserves(proof)
    return proof


async def test_a_player_goes_from_the_group_to_their_own_proof_and_nobody_elses(casino):
    croupier, database = casino.croupier, casino.croupier.database
    group, (ann, bob, cyd) = croupier.table(3)
    assert "no tree of balances yet" in (await casino.ask(ann, "/start counted")).text
    deposit_addresses = [await casino.deposit(ann, 3 * SOL), await casino.deposit(bob, 4 * SOL)]
    await next_day(database, bob)
    await until(lambda: database.value("SELECT count(*) = 5 FROM reserves"))

    page = await croupier.ask(ann, group, "/reserves", has_button("Check my balance"))
    assert page.visible_to is None
    assert "7 SOL in all" in page.text and "cannot prove" in page.text
    assert not re.search("[0-9a-f]{64}", page.text)
    assert not any(address in page.text for address in deposit_addresses)
    links = {entity["url"] for entity in page.entities if entity["type"] == "text_link"}
    solana = casino.chains.solana.url
    hot = casino.chains.hot_wallets["solana"]
    assert len(links) == 3 and {f"{solana}/address/{hot}", f"{solana}/address/{COLD}"} < links

    async def check(player, wanted):
        toast = await player.press(page, "Check my balance")
        return await player.private.wait_for(wanted, after=player.follow(toast.url))

    for player, balance in ((bob, 4), (ann, 3)):
        message = await check(player, has_button("Open the checker"))
        proof = proof_in(message)
        assert (proof.player, proof.balance) == (player.id, balance * SOL)
        assert re.findall(FINGERPRINT, page.text) == [proof.fingerprint]
        assert f"{balance} SOL" in message.text and proof.fingerprint in message.text
    await ann.press(message, "JSON")
    file = await ann.private.wait_for(lambda each: each.document)
    assert file.document == proof.model_dump_json().encode()
    assert f"croupier verify {file.file_name}" in file.text

    await check(cyd, "None of the latest trees has a balance of yours")
    anns_button = message.button("JSON").data
    await cyd.press_data(page, anns_button)
    await cyd.private.wait_for("no proof for you")
    await bob.press_data(page, anns_button)
    file = await bob.private.wait_for(lambda each: each.document)
    assert ReservesProof.model_validate_json(file.document).player == bob.id
    for data in ("counted_file:x", "counted_file:" + "9" * 30, "reserves:-1"):
        assert (await cyd.press_data(page, data)).alert
    await croupier.settled()
    assert [each for each in group.messages if each.from_bot and each.serial > page.serial] == []

    await next_day(database, ann)
    await ann.press(message, "JSON")
    stale = await ann.private.wait_for("no proof for you")
    await ann.press(stale, "Check my balance")
    fresh = proof_in(await ann.private.wait_for(has_button("Open the checker"), after=stale))
    assert fresh.balance == proof.balance and fresh.root != proof.root

    too_little_to_sweep = 900_000
    address = await casino.deposit(cyd, too_little_to_sweep)
    query = "SELECT true FROM reserves WHERE unswept = $1"
    await until(lambda: database.value(query, too_little_to_sweep))
    text = (await casino.ask(cyd, "/reserves")).text
    assert "which I do not list: 0.0009 SOL" in text and address not in text


async def test_many_assets_take_several_pages_and_give_a_proof_each(start_croupier, tmp_path):
    """With no checker's address, and with assets whose chain has never been read."""
    tickers = [f"TOKEN{number:02}" for number in range(40)]
    async with open_casino(start_croupier, tmp_path, solvency_seconds=1) as casino:
        croupier, database = casino.croupier, casino.croupier.database
        [ann] = croupier.players(1)
        for ticker in tickers:
            await database.execute("INSERT INTO assets VALUES ($1, $1, 18, 'old', $1)", ticker)
            owner = ann.id if ticker in tickers[:2] else 1
            source, target = pooled(Kind.CUSTODY, ticker, "deposits"), available(owner, ticker)
            await move(database, ticker, source, target, 10**50 - 1)
        await until(lambda: database.value("SELECT count(*) = 40 FROM reserve_trees"))

        for language in LANGUAGES:
            [reader] = croupier.players(1, language=language)
            pages = [await casino.ask(reader, "/reserves")]
            while more := pages[-1].buttons[1:]:
                await reader.press_data(pages[-1], more[0].data)
                last = pages[-1]
                pages.append(
                    await reader.private.wait_for(
                        lambda m, last=last: m.serial > last.serial, after=last
                    )
                )
            assert len(pages) > 1 and all(page.entities == page.all_entities for page in pages)
            text = "\n".join(page.text for page in pages)
            assert re.findall(r"❔ (TOKEN\d+)", text) == tickers
            assert len(set(re.findall(FINGERPRINT, text))) == len(tickers)

        await casino.ask(ann, "/start counted", "A proof follows")
        for ticker in tickers[:2]:
            message = await ann.private.wait_for(f"reserves-{ticker}-")
            assert message.file_name.endswith(".html") and message.button("JSON")
