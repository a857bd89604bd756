"""The stored updates from Telegram, and the questions that players were asked."""

from croupier.db.database import Tx

# Whom a stored command is for is never rewritten: the question goes, as if it had expired.
DROP_QUESTIONS = "DELETE FROM questions WHERE options::text ~* $1"
# An update keeps its body if it was given up.
EMPTY_UPDATES = "UPDATE inbox SET body = NULL WHERE done_at IS NOT NULL AND body::text ~ $1"


async def erase_mentions(tx: Tx, usernames: str, user_id: str) -> None:
    """Both are patterns."""
    await tx.execute(DROP_QUESTIONS, usernames)
    await tx.execute(EMPTY_UPDATES, user_id)
