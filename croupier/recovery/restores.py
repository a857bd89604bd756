"""What must be done once to a restored database, before anybody plays on it.

A game that holds no secret goes on. Its seed may be public by now, but a closed roster's draws
were fixed already and no player can change them, and an open one waits for a future beacon.
"""

import asyncio
import time

from croupier.db.database import Database, Sql
from croupier.games.moves import Move
from croupier.messaging.alerts import alert
from croupier.payments.deposits.addresses import skip_lost_addresses
from croupier.payments.networks import notice_restore
from croupier.play.tables.dealer import Dealer
from croupier.play.tables.store import lock_games, unfinished_games
from croupier.players.people import has_players
from croupier.problem import Problem
from croupier.recovery.notices import tell_of_restore

OTHER_SESSIONS = """
SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user
AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


async def require_stopped(sql: Sql) -> None:
    """A connection that has just been closed is listed for a moment longer."""
    for _ in range(20):
        if not (sessions := await sql.value(OTHER_SESSIONS)):
            return
        await asyncio.sleep(0.1)
    raise Problem(
        f"The database is in use (connections: {sessions}). "
        "Stop the bot, every worker and the desk first."
    )


async def holds_data(sql: Sql) -> bool:
    """Croupier's own tables count as empty until there is a player."""
    tables = {name for (name,) in await sql.rows(TABLES)}
    if tables >= {"players", "postings", "alembic_version"}:
        return await has_players(sql)
    return bool(tables)


async def recover_if_restored(database: Database, dealer: Dealer) -> None:
    async with database.transaction() as tx:
        if not (restored_at := await notice_restore(tx)):
            return
        await skip_lost_addresses(tx, dealer.settings.address_pool)
        await tell_of_restore(tx)
        exposed = [each.game.id for each in await unfinished_games(tx) if each.game.holds_secret]
        for stored in (await lock_games(tx, exposed)).values():
            await dealer.play(tx, stored, Move(kind="call_off", at=time.time()))
        chats = dealer.settings.alert_chats
        await alert(tx, chats, "alert.restored", str(restored_at), count=len(exposed))
