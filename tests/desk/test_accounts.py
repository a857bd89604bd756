"""Finding a player, exporting, correcting play money, and the twins on the command line."""

import asyncio
import csv
import io

import pytest
from click.testing import CliRunner

from croupier.cli import main
from croupier.ledger.balances import balance_of
from croupier.money.assets import CHIP
from croupier.players.people import update_player
from croupier.staff.audit_log import Role
from croupier.staff.audits import audit_books
from croupier.staff.search import search
from croupier.staff.typed import read_player
from tests.players.kit import meet

NAMES = {
    101: ("Ann Smith", "annie_s"),
    102: ("José Ñandú", None),
    103: ("🔥Дмитрий🔥", "dima"),
    104: ("<b>a_&", None),
    105: ("𝓩𝓸𝓮 O'Hara", None),
    106: ("Annabel", None),
}


@pytest.fixture(scope="module", autouse=True)
async def players(books):
    for user_id, names in NAMES.items():
        await meet(books, 1000, user_id, *names)


async def chips(books, user_id):
    return CHIP.figure((await balance_of(books, user_id, CHIP)).available)


async def test_a_player_is_found_however_their_name_is_typed(books):
    for typed, wanted in {
        "ann": [101, 106],
        " SMITH,  ann ": [101],
        "@Annie_S": [101],
        "https://t.me/annie_s": [101],
        "\u200e101\n": [101],
        "jose nandu": [102],
        "дмит": [103],
        "🔥": [103],
        "<b>a_&": [104],
        "zoe o'hara": [105],
        **{nothing: [] for nothing in ("", "%", "\\", "':* | !", "\0", "9" * 40, "＼")},
    }.items():
        assert sorted(int(hit.id) for hit in await search(books, typed)) == wanted, typed


@pytest.mark.parametrize("typed", ["@Annie_S", "https://t.me/annie_s", "'@annie_s',", " #101 "])
async def test_a_command_reads_a_player_as_the_search_does(books, typed):
    assert (await read_player(books, typed)).id == 101


async def test_a_name_with_markup_stays_text_on_every_page(desk):
    name = '"><script>alert(1)</script>{{7*7}}'
    await meet(desk.database, 1000, 110, name, None)
    await meet(desk.database, 1000, 111, f"{name} too", None)
    operator = await (await desk.visitor()).sign_in(await desk.link(110, Role.OPERATOR, name))
    form = {"direction": "credit", "asset": "CHIP", "reason": name, "back": "/players/111"}
    pages = [
        await operator.send("/players/111/correct", amount=name, **form),
        await operator.send("/players/111/correct", amount="1", **form),
        await operator.send("/players/111/freeze", reason=name),
        await operator.get("/search", q=name),
        *[await operator.get(path) for path in ("/corrections", "/log", "/staff")],
    ]
    for page in pages:
        assert "&lt;script&gt;alert(1)&lt;/script&gt;{{7*7}}" in page
        assert "<script" not in page


async def test_what_people_wrote_stays_text_in_the_csv(desk):
    written = {
        '=HYPERLINK("x","y")': '\'=HYPERLINK("x","y")',
        " +1": "' +1",
        "-2+3": "'-2+3",
        "@SUM(A1)": "'@SUM(A1)",
        "007": "'007",
        "a;=1+1": "a;'=1+1",
        'Дима, "<b>"\nx': 'Дима, "<b>"\nx',
    }
    for user_id, name in enumerate(written, start=120):
        await meet(desk.database, 1000, user_id, name, None)
        await update_player(desk.database, user_id, name=name)  # As release 0.1.0 kept names.
    operator = await desk.staff(1, Role.OPERATOR)
    text = await operator.send("/exports", table="entries")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
    assert set(written.values()) <= {row["name"] for row in rows}
    assert {"1000", "-1000"} <= {row["amount"] for row in rows}
    assert len((await operator.send("/exports", table="entries", player="120")).splitlines()) == 2
    for table in ("payouts", "deposits", "wins", "audit"):
        assert (await operator.send("/exports", table=table)).startswith("\ufefftime,")
    assert "not a day" in await operator.submit("/exports", table="wins", first="31/01/2027")


async def propose(staff, user_id, amount, direction="credit", reason="A lost tip", asset="CHIP"):
    form = {"direction": direction, "amount": amount, "asset": asset, "reason": reason}
    return await staff.submit(f"/players/{user_id}/correct", **form)


async def test_a_correction_needs_a_second_person_and_is_booked_once(desk):
    proposer, player = await desk.staff(2, Role.OPERATOR), await desk.staff(101, Role.OPERATOR)
    console, second = await desk.staff(0, Role.OPERATOR), await desk.staff(3, Role.OPERATOR)
    number = (await propose(proposer, 101, "1.000,50")).split()[0].removeprefix("C-")
    assert "already waiting" in await propose(proposer, 101, "1000.5 chips")
    approve = f"/corrections/{number}/approve"
    assert "second person" in await proposer.submit(approve)
    assert "second person" in await player.submit(approve)
    assert "named members" in await console.submit(approve)
    assert await chips(desk.database, 101) == "1000"

    await asyncio.gather(*(second.status("POST", approve, data={"key": second.key}) for _ in "123"))
    assert await chips(desk.database, 101) == "2000.5"
    assert "already approved" in await second.submit(f"/corrections/{number}/reject")
    assert (await desk.actions(101))[-2:] == [
        ("Staff 2", "propose correction"),
        ("Staff 3", "approve correction"),
    ]
    assert await audit_books(desk.database) == []


async def test_a_bad_correction_is_refused_with_its_cause_and_the_form_is_kept(desk):
    support = await desk.staff(4)
    for amount, cause in {
        "1,000": "Write 1 or 1000",
        "-5": "cannot be negative",
        "0.001": "at most 2 decimals",
        "1 000": "did not expect",
        "5 SOL": "not an asset",
        "all": "not a number",
        "": "missing",
    }.items():
        assert cause in await propose(support, 102, amount), amount
    assert "Give a reason" in await propose(support, 102, "5", reason=" ")
    assert "500 characters" in await propose(support, 102, "5", reason="x" * 501)
    assert "only 1000 CHIP" in await propose(support, 102, "2k", "debit")
    form = {"direction": "debit", "amount": "1,000", "asset": "CHIP", "reason": "Paid twice"}
    page = await support.send("/players/102/correct", back="/players/102", **form)
    assert 'value="Paid twice"' in page
    assert await desk.actions(102) == []
    assert not await desk.database.rows("SELECT FROM corrections WHERE user_id = 102")


async def test_the_command_line_does_the_same_and_is_logged(desk, books_url, tmp_path):
    async def croupier(*words, status=0):
        variables = {"CROUPIER_DATABASE_URL": books_url, "CROUPIER_DATA_DIR": str(tmp_path)}
        result = await asyncio.to_thread(CliRunner().invoke, main, ["desk", *words], env=variables)
        assert result.exit_code == status, (result.output, result.exception)
        return result.stderr if status else result.stdout

    assert "send /desk" in await croupier("add", "@nobody", status=1)
    await croupier("add", "@dima")
    await croupier("add", "105", "--role", "operator")
    assert "103\tsupport" in await croupier("staff")
    dima = await (await desk.visitor()).sign_in((await croupier("login", "@dima")).strip())
    console = await (await desk.visitor()).sign_in((await croupier("login")).strip())
    assert [await each.status("GET", "/log") for each in (dima, console)] == [403, 200]

    assert "player\t106" in await croupier("search", "annab")
    await croupier("freeze", "106", "--reason", "Stolen phone")
    assert "The account is frozen" in await dima.get("/players/106")
    await croupier("unfreeze", "106", "--reason", "Found")
    proposal = ("correct", "106", "debit", "0,5", "chip", "--reason", "Typo", "--as", "@dima")
    await croupier("reject", (await croupier(*proposal)).split()[0])
    reference = (await croupier(*proposal)).split()[0]
    assert f"{reference}\tproposed" in await croupier("corrections")
    assert "Only an operator" in await croupier("approve", reference, "--as", "@dima", status=1)
    await croupier("approve", reference, "--as", "105")
    assert await chips(desk.database, 106) == "999.5"
    assert (await croupier("log", "106")).count("\tcli\t") == 6
    assert ",-0.5,999.5" in await croupier("export", "entries", "--player", "106")

    await croupier("remove", "@dima")
    assert await dima.status("GET", "/") == 401
