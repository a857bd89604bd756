"""What a person does on the playground's page."""

PHONE = {"width": 390, "height": 844}


def chat(page):
    return page.get_by_role("log")


async def say(page, text):
    await page.get_by_role("textbox", name="Message").fill(text)
    await page.keyboard.press("Enter")


async def press(page, label):
    await chat(page).get_by_role("button", name=label).last.click()


async def choose(page, section, name):
    await page.get_by_role("navigation", name=section).get_by_text(name, exact=True).click()
