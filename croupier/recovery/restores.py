"""What must be done once to a restored database, before anybody plays on it.

A game that holds no secret goes on. Its seed may be public by now, but a closed roster's draws
were fixed already and no player can change them, and an open one waits for a future beacon.
"""

import time

from croupier.db.database import Database
from croupier.games.moves import Move
from croupier.messaging.alerts import alert
from croupier.payments.deposits.addresses import skip_lost_addresses
from croupier.play.tables.dealer import Dealer
from croupier.play.tables.store import lock_games, unfinished_games

NOTICE = """
UPDATE origin SET place = present_place(), restored_at = now() WHERE place <> present_place()
RETURNING restored_at
"""
# For a copy that Postgres cannot tell from its original, such as a disk snapshot.
DECLARE_RESTORED = "UPDATE origin SET place = 'restored'"


async def recover_if_restored(database: Database, dealer: Dealer) -> None:
    async with database.transaction() as tx:
        if not (restored_at := await tx.value(NOTICE)):
            return
        await tx.execute("UPDATE networks SET doubts = doubts + 1")
        await skip_lost_addresses(tx, dealer.settings.address_pool)
        exposed = [each.game.id for each in await unfinished_games(tx) if each.game.holds_secret]
        for stored in (await lock_games(tx, exposed)).values():
            await dealer.play(tx, stored, Move(kind="call_off", at=time.time()))
        chats = dealer.settings.alert_chats
        await alert(tx, chats, "alert.restored", str(restored_at), count=len(exposed))
