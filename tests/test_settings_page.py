"""Keeps `docs/settings.md` and `.env.example` true."""

import re
from decimal import Decimal
from pathlib import Path

from croupier.demo.stand_ins import HONOURED
from croupier.settings import Settings
from croupier.settings.evm import EvmNetwork

CHECKOUT = Path(__file__).parent.parent
FIELDS = {name.upper(): field for name, field in Settings.model_fields.items()} | {
    f"EVM__NAME__{name.upper()}": field for name, field in EvmNetwork.model_fields.items()
}


def default_of(field):
    """As the page must show it, or nothing where the page may use words."""
    if isinstance(field.default, bool):
        return f"`{field.default}`".lower()
    return f"`{field.default}`" if isinstance(field.default, str | int | float | Decimal) else ""


def test_the_page_has_every_setting_with_its_default_and_no_other():
    page = (CHECKOUT / "docs/settings.md").read_text()
    shown = dict(re.findall(r"^\| `(\w+)` \| (.*?) \|", page, re.MULTILINE))
    rows = [
        f"| `{name}` | {default_of(field) or 'none'} | |"
        for name, field in FIELDS.items()
        if name not in shown or default_of(field) not in ("", shown[name])
    ]
    assert not rows, "Put these in docs/settings.md, each with its meaning:\n" + "\n".join(rows)
    assert not shown.keys() - FIELDS.keys()


def test_the_example_names_only_settings_that_exist():
    names = re.findall(r"CROUPIER_(\w+)=", (CHECKOUT / ".env.example").read_text())
    assert names
    assert [name for name in names if not FIELDS.keys() & {name, name.removesuffix("_FILE")}] == []


def test_the_demo_honours_what_the_page_lists_for_players_and_games():
    page = (CHECKOUT / "docs/settings.md").read_text()
    sections = page.partition("## Players")[2].partition("## Money")[0]
    listed = {name.lower() for name in re.findall(r"^\| `(\w+)`", sections, re.MULTILINE)}
    assert listed - HONOURED == {"contracts_chain"}
