"""Dice, played through Telegram."""

from tests.harness import game_id_of


async def test_a_game_pays_the_winner_80_percent_and_cleans_up(croupier):
    group, players = croupier.table(3)
    card = await croupier.open_dice(group, players)
    assert await croupier.balance(players[0]) == ("990", "10")

    result = await croupier.play_dice(card, players)

    [winner] = result.mentions
    for player in players:
        assert await croupier.balance(player) == ("1014" if player.id == winner else "990", "0")
    assert "wins 24 CHIP" in result.text
    assert "developer 1.5 CHIP · house 4.5 CHIP" in result.text
    assert result.photo
    await croupier.settled()
    witness, last = [message for message in group.messages if message.from_bot]
    assert f"{game_id_of(card)} is closed: Ann, Bob, Cyd" in witness.text
    assert last is result
    print(group.transcript())
    await croupier.proof(players[0], result)
    print(players[0].private.transcript())
