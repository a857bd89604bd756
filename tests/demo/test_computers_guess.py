"""The playground's computer players, at a real game of Target."""

import pytest

from croupier.demo.playground import Playground
from tests.harness import is_result_of
from tests.telegram.target_kit import BRISK, start_target

pytestmark = pytest.mark.system


async def test_computers_use_their_four_guesses_within_the_range(start_croupier):
    async with start_croupier(**BRISK) as croupier, Playground(croupier.telegram) as playground:
        table = playground.table
        table.computer_seats = 3
        answers = {"target": "1.55", "least": "1.5", "most": "9", "duration": "5s"}
        card = await start_target(croupier, table.players[0], table.group, **answers)
        result = await table.group.wait_for(is_result_of(card))

        assert "🤖 wins" in result.text
        assert (await croupier.game(card)).attempts == {user.id: 4 for user in table.computers}
