"""What the outbox knew of a game's messages is still known after an upgrade."""

from croupier.db.database import Database
from croupier.db.migrate import migrate
from croupier.messaging.game_messages import game_of_latest_result, newest_card
from croupier.messaging.outbox import delete_old
from tests.upgrades.saved import SETS, postgres_program

SENT = """
INSERT INTO outbox (kind, facts, role, group_id, game_id, route, done_at, chat_id, message_id)
VALUES ('card', '{}', 'card', 1, 'dice-recent', '{}', now(), -5, 70),
    ('card', '{}', 'card', 1, 'dice-recent', '{}', now(), -5, NULL),
    ('card', '{}', 'card', 1, 'dice-old', '{}', now() - interval '73 hours', -5, 60),
    ('onchain.result', '{"round": "a-round"}', 'result', 1, NULL, '{}', now(), -5, 71)
"""


async def test_cards_and_results_are_carried_over_and_kept_for_three_days(new_database):
    url, dump = await new_database(), min(SETS.glob("*/database.sql"))
    await postgres_program("psql", "--set=ON_ERROR_STOP=1", f"--file={dump}", url)
    async with Database.open(url) as database:
        await database.execute(SENT)
        await migrate(url)
        assert await newest_card(database, "dice-old", 1) == (-5, 60)
        await delete_old(database)
        assert await newest_card(database, "dice-old", 1) is None
        assert await newest_card(database, "dice-recent", 1) == (-5, 70)
        assert await game_of_latest_result(database, 1) == "a-round"
