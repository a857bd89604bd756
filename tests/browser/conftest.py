import shutil

import pytest
from playwright.async_api import async_playwright, expect

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
async def browser():
    path = shutil.which("chromium")
    assert path, "The browser tests need chromium on PATH."
    expect.set_options(timeout=60_000)
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
async def page(browser):
    async with await browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as tab:
        page = await tab.new_page()
        page.set_default_timeout(60_000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []
