"""Support's commonest job, from the bot's link to the player's wallet."""

import re

import pytest
from playwright.async_api import expect
from solders.account import Account
from solders.keypair import Keypair
from solders.pubkey import Pubkey
from solders.system_program import ID as SYSTEM_PROGRAM

from croupier.runtime.embedded.processes import free_port
from tests.chains.solana_kit import SOL
from tests.desk.kit import open_desk
from tests.harness import has_button
from tests.payments.casino import open_casino

pytestmark = pytest.mark.browser

NAME = "Zoë <img src=x onerror=alert(1)>"


async def test_support_finds_a_failed_payout_by_name_and_it_is_paid_once(
    start_croupier, tmp_path, page
):
    port, complaints = free_port(), []
    page.on("console", lambda message: complaints.append(message.text))
    async with (
        open_casino(start_croupier, tmp_path, desk_port=port) as casino,
        open_desk(casino.croupier.database, port=port) as desk,
    ):
        telegram, solana = casino.croupier.telegram, casino.chains.solana
        zoe, sam, wallet = telegram.add_user(NAME), telegram.add_user("Sam"), Keypair().pubkey()
        await casino.deposit(zoe, 5 * SOL)
        quote = await casino.ask(zoe, f"/withdraw 2 SOL {wallet}", has_button("Confirm"))
        # A program takes the account over before the payout is signed, and later gives it back.
        solana.bank.svm.set_account(wallet, Account(SOL, b"taken", Pubkey.new_unique()))
        await zoe.press(quote, "Confirm")
        stuck = await zoe.private.wait_for("is on hold", after=quote)
        solana.bank.svm.set_account(wallet, Account(SOL, b"", SYSTEM_PROGRAM))

        await desk.link(sam.id, name="Sam")
        link = re.search(r"http\S+", (await casino.ask(sam, "/desk", "/login")).text)[0]
        await page.goto(link)
        await page.get_by_role("button", name="Sign in").click()
        await page.get_by_role("searchbox").fill("zoe")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("heading", level=1)).to_contain_text(NAME)
        await expect(page.get_by_role("region", name="Payouts")).to_contain_text("never sent")

        other_tab = await page.context.new_page()
        await other_tab.goto(page.url)
        await page.get_by_role("button", name="Replay").click()
        await expect(page.get_by_role("status")).to_contain_text("is queued: 2 SOL")
        paid = await zoe.private.wait_for("is final", after=stuck)
        await other_tab.get_by_role("button", name="Replay").click()
        await expect(other_tab.get_by_role("alert")).to_contain_text("is done")

        await casino.croupier.settled()
        assert solana.balance(str(wallet)) == 3 * SOL
        assert [each for each in zoe.private.messages if each.text == paid.text] == [paid]
        reference = re.search(r"W-\w+", paid.text)[0]
        assert await desk.actions(reference) == [("Sam", "replay")]
        assert complaints == []

        await page.goto(link)
        await expect(page.get_by_role("heading")).to_contain_text("has been used")
