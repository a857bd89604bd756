"""How long the chat's bookkeeping is kept. The ledger and the games are kept for good."""

from croupier.db.database import Sql
from croupier.messaging import outbox

# Telegram delivers an update again for a day at most, and deletes a message for two.
EXPIRIES = (
    "DELETE FROM inbox WHERE arrived_at < now() - interval '3 days' AND done_at IS NOT NULL",
    "DELETE FROM questions WHERE expires_at < now() - interval '1 day'",
)


async def forget_old_messages(sql: Sql) -> None:
    for expiry in EXPIRIES:
        await sql.execute(expiry)
    await outbox.delete_old(sql)
