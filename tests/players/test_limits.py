import asyncio

import pytest

from croupier.ledger.accounts import available, stake
from croupier.ledger.postings import post, transfer
from croupier.money.assets import CHIP
from croupier.players.policies import Act, check_policies
from croupier.players.policies.limits import Limit, room_under
from croupier.settings import Settings
from tests.chains.solana_kit import new_address
from tests.harness import DAY, has_button
from tests.players.kit import answer, choose, fund, meet


async def pass_a_day(house, user):
    limits = await house.database.value("SELECT limits FROM players WHERE id = $1", user.id)
    for limit in limits:
        limit["loosens_at"] -= DAY
    await house.database.execute("UPDATE players SET limits = $2 WHERE id = $1", user.id, limits)


@pytest.mark.parametrize(("ticker", "limit", "each"), [("CHIP", "25", "10"), ("SOL", "2.5", "1")])
async def test_limits_hold_under_simultaneous_joins_in_different_groups(
    casino, house, ticker, limit, each
):
    ann, *hosts = house.players(3)
    if ticker == "SOL":
        await asyncio.gather(*(fund(casino, user) for user in (ann, *hosts)))
    await answer(ann, f"/limits daily {limit} {ticker}")
    cards = []
    for host in hosts * 4:
        group = house.telegram.add_group("Table", members=[ann, host])
        cards.append(await answer(host, f"/dice {each} {ticker} 3", group, "Join"))
    toasts = await asyncio.gather(*(ann.press(card, "Join") for card in cards))
    assert sum("You are in" in toast.text for toast in toasts) == 2
    assert sum("daily loss limit" in toast.text for toast in toasts) == 6
    assert (await house.balance(ann, ticker))[1] == str(2 * int(each))


async def test_a_loss_uses_up_a_limit_and_a_refund_does_not(house):
    group, [ann, bob] = house.table(2)
    await answer(ann, "/limits 15 chips a week")
    card = await house.open_dice(group, [ann, bob], such_that=lambda g: bob.id in g.ending.winners)
    result = await house.play_dice(card, [ann, bob])
    assert "can stake 5 CHIP more" in (await ann.press(result, "Rematch")).text
    await ann.press(await answer(ann, "/dice 5", group, "Join"), "Leave")
    await house.ask(ann, ann.private, "/limits", "15 CHIP, with 5 CHIP left")


async def test_tightening_is_immediate_and_loosening_takes_a_day(house):
    group, [ann] = house.table(1, bot_admin=True)
    await answer(ann, "/limits monthly 20 CHIP")
    assert "5 CHIP, with 5" in (await answer(ann, "/limits monthly 5 CHIP")).text
    assert "rises to 50 CHIP" in (await answer(ann, "/limits monthly 50 CHIP")).text
    assert "monthly loss limit of 5 CHIP" in (await answer(ann, "/dice 10", group)).text
    await pass_a_day(house, ann)
    await answer(ann, "/dice 10", group, "Join")

    await house.ask(ann, ann.private, "/limits monthly off CHIP", "ends on")
    assert "ends on" not in (await answer(ann, "/limits monthly 50 CHIP")).text
    await answer(ann, "/limits monthly off CHIP")
    await pass_a_day(house, ann)
    assert "set none" in (await answer(ann, "/limits")).text


async def test_a_limit_is_set_by_buttons_and_never_on_a_guessed_asset_or_amount(house):
    [ann] = house.players(1)
    amounts = await choose(ann, await answer(ann, "/limits"), "Daily", has_button("100 CHIP"))
    await choose(ann, amounts, "100 CHIP", "Daily: 100 CHIP")
    assets = await answer(ann, "/limits weekly 1,000")
    readings = await choose(ann, assets, "1,000 SOL", has_button("1000 SOL"))
    await choose(ann, readings, "1 SOL", "Weekly: 1 SOL")
    assert "daily, weekly or monthly" in (await answer(ann, "/limits 5 SOL")).text


async def test_a_group_does_not_read_a_players_limit(house):
    group, [ann] = house.table(1)
    await answer(ann, "/limits daily 0 CHIP")
    ann.block_bot()
    assert "limit" not in (await answer(ann, "/dice 10", group, "private")).text


async def test_a_win_makes_up_for_earlier_losses_only_and_old_losses_lapse(database):
    for user_id in (1, 2):
        await meet(database, 1000, user_id, "Player", None)
    # The ledger dates a posting itself, so the column's default stands in for the clock.
    redate = "ALTER TABLE postings ALTER created_at SET DEFAULT now() - interval '{} days'"
    for days, loser, winner, amount in (
        (20, 1, 2, 7),
        (3, 1, 2, 20),
        (0.5, 2, 1, 10),
        (0, 1, 2, 4),
    ):
        await database.execute(redate.format(days))
        held = stake(loser, CHIP.id, f"game-{days}")
        async with database.transaction() as tx:
            await post(tx, f"in-{days}", "stake", transfer(available(loser, CHIP.id), held, amount))
            await post(
                tx, f"end-{days}", "prize", transfer(held, available(winner, CHIP.id), amount)
            )
    periods = ("daily", "weekly", "monthly")
    limits = [Limit(asset_id=CHIP.id, period=period, amount=100) for period in periods]
    assert [await room_under(database, 1, limit) for limit in limits] == [96, 86, 79]


async def test_the_gate_costs_a_play_money_stake_no_query(database):
    player = await meet(database, 1000, 1, "Ann", None)
    async with database.transaction() as tx:
        tx.players_read, counted = {player.id: player}, []
        with tx._source.query_logger(counted.append):
            await check_policies(tx, Settings(), 1, Act.STAKE, CHIP, amount=10)
            await tx.execute("SELECT 1")
            await asyncio.sleep(0)
    assert [each.query for each in counted] == ["SELECT 1"]


async def test_a_break_is_confirmed_first_never_shortened_and_never_stops_a_withdrawal(
    casino, house
):
    group, [ann, bob] = house.table(2, bot_admin=True)
    await fund(casino, ann)
    lengths = await answer(ann, "/break")
    short = await choose(ann, lengths, "1 d", has_button("Confirm"))
    seated = await answer(ann, "/dice 10 3", group, "Join")
    begun = await choose(ann, await answer(ann, "/break 2 weeks"), "Confirm", "on a break until")
    until = await house.database.value("SELECT break_until FROM players WHERE id = $1", ann.id)
    assert 13.9 * DAY < until.timestamp() - begun.sent_at < 14.1 * DAY
    assert "nobody can shorten" in (await ann.press(short, "Confirm")).text

    card = await answer(bob, "/dice 10", group, "Join")
    assert "on a break" in (await ann.press(card, "Join")).text
    for command in ("/dice 10", "/deposit", f"/tip 1 @{bob.username}"):
        await house.ask(ann, group, command, "on a break")
    assert "You left" in (await ann.press(seated, "Leave")).text

    await choose(
        ann, await answer(ann, "/break forever", wanted="Confirm"), "Confirm", "excluded yourself"
    )
    quote = await answer(ann, f"/withdraw 1 SOL {new_address()}", wanted="Confirm")
    await choose(ann, quote, "Confirm", "is final")


async def test_a_break_of_part_of_a_week_or_month_lasts_that_long(house):
    [ann] = house.players(1)
    for typed, length in {"1.5 weeks": "252 h", "0,5 mo": "15 d", "1w 2d": "9 d"}.items():
        assert f"a break of {length}" in (await answer(ann, f"/break {typed}")).text
