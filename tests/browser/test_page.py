"""The page's Telegram features, with the test in the bot's place."""

import time

import pytest
from playwright.async_api import expect

from croupier.demo.playground import Playground
from croupier.demo.telegram import LocalTelegram
from croupier.demo.telegram.methods import METHODS
from tests.browser.steps import chat, choose, press, say
from tests.demo.test_telegram_playground import next_update

pytestmark = pytest.mark.browser


@pytest.fixture
async def table(page):
    async with LocalTelegram(rate_limits=False) as telegram, Playground(telegram) as playground:
        await page.goto(playground.url)
        await expect(page.get_by_text("Every seat here is yours")).to_be_visible()
        yield playground.table


def call(table, method, *buttons, **details):
    usual = {"chat_id": table.group.id, "parse_mode": "HTML"}
    keyboard = {"reply_markup": {"inline_keyboard": [list(buttons)]}}
    METHODS[method](table.group.telegram, usual | keyboard | details)


async def test_buttons_copy_alert_and_open_the_private_chat(page, table):
    telegram = table.group.telegram
    copy = {"text": "Copy", "copy_text": {"text": "an address"}}
    call(table, "sendMessage", copy, {"text": "Join", "callback_data": "j"}, text="Dice")
    await press(page, "Copy")
    await expect(page.locator("#toast")).to_have_text("Copied")
    assert await page.evaluate("navigator.clipboard.readText()") == "an address"

    async def join(**answer):
        await press(page, "Join")
        query = await next_update(telegram)
        call(table, "answerCallbackQuery", callback_query_id=query["id"], **answer)

    await join(text="<i>No</i>", show_alert=True)
    await expect(page.get_by_role("dialog")).to_contain_text("<i>No</i>")
    await page.get_by_role("button", name="OK").click()
    await join(url=f"https://t.me/{telegram.bot_username}?start=fund")
    await expect(chat(page)).to_contain_text("/start fund")
    assert (await next_update(telegram))["chat"]["type"] == "private"


async def test_only_its_receiver_sees_and_downloads_an_ephemeral_document(page, table):
    only_bob = {"ephemeral_message_parameters": {"receiver_user_id": table.players[1].id}}
    call(table, "sendDocument", document=("proof.json", b"{}"), **only_bob)
    await expect(page.locator("#players .row", has_text="Bob").locator(".badge")).to_have_text("1")
    await expect(chat(page)).to_be_empty()
    await choose(page, "Players", "Bob")
    async with page.expect_download() as started:
        await chat(page).get_by_text("proof.json").click()
    download = await started.value
    assert download.suggested_filename == "proof.json"
    assert (await download.path()).read_bytes() == b"{}"


async def test_on_a_phone_a_suggested_command_is_sent_as_a_reply(page, table):
    await page.set_viewport_size({"width": 360, "height": 640})
    call(table, "setMyCommands", commands=[{"command": "tip", "description": "Give some"}])
    table.players[1].say(table.group, "w" * 300)
    await next_update(table.group.telegram)
    await press(page, "Reply")
    await page.keyboard.type("/t")
    await page.get_by_text("Give some").click()
    await expect(page.get_by_role("textbox", name="Message")).to_have_value("/tip ")
    await say(page, "/tip 5")
    assert (await next_update(table.group.telegram))["reply_to_message"]["message_id"] == 1
    await expect(chat(page)).to_contain_text("/tip 5")
    assert await page.locator("#scroller").evaluate("(node) => node.scrollWidth") <= 360


async def test_a_deadline_counts_down_by_itself(page, table):
    deadline = f'<tg-time unix="{int(time.time()) + 80}" format="r">soon</tg-time>'
    call(table, "sendMessage", text=f"🎲 Closes <b>{deadline}</b>.")
    await expect(chat(page)).to_contain_text(" seconds.")
    await expect(page.locator("time")).not_to_have_text(await page.locator("time").inner_text())
