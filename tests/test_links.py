"""Keeps the manual's links, and the code's references to it, from going stale."""

import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent
DOCS = sorted(CHECKOUT.glob("docs/*.md"))
PAGES = [*sorted(CHECKOUT.glob("*.md")), *DOCS]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def links_in(page):
    """Each relative link, as a file and an anchor."""
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose_of(page))
    return [(page.parent / name if name else page, anchor) for name, anchor in links]


def anchors_in(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_leads_to_a_file_and_its_heading(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links_in(page)
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]
    assert not broken


def test_every_page_that_the_code_names_exists():
    sources = [*CHECKOUT.glob("croupier/**/*.py"), *CHECKOUT.glob("*.yml")]
    text = "".join(file.read_text() for file in [*sources, CHECKOUT / ".env.example"])
    named = {CHECKOUT / name for name in re.findall(r"docs/[\w-]+\.md", text)}
    assert named
    assert named <= set(DOCS)
