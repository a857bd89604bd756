"""Erases a person's names wherever they are stored. Money names only user IDs."""

import re
from dataclasses import dataclass
from typing import Any

from croupier.db.database import Tx
from croupier.messaging.outbox import rewrite_facts
from croupier.play.tables.seats import erase_seat_names
from croupier.players.people import lock_player

FORGET = """
UPDATE players SET name = $2, username = NULL, username_changed_at = NULL, nameless = true
WHERE id = $1
"""
LOGGED_AS = "SELECT DISTINCT username FROM wins WHERE user_id = $1 AND username IS NOT NULL"
# A username that has gone to somebody else is theirs now.
OTHERS = "SELECT lower(username) FROM players WHERE lower(username) = ANY($2) AND id <> $1"
# Whom a stored command is for is never rewritten: the question goes, as if it had expired.
DROP_QUESTIONS = "DELETE FROM questions WHERE options::text ~* $1"
# An update keeps its body if it was given up.
EMPTY_UPDATES = "UPDATE inbox SET body = NULL WHERE done_at IS NOT NULL AND body::text ~ $1"


@dataclass(frozen=True)
class _Names:
    user_id: int
    stand_in: str
    # A pattern that both Python and Postgres read.
    usernames: str

    def out_of(self, facts: Any) -> Any:
        if isinstance(facts, str):
            return re.sub(self.usernames, self.stand_in, facts, flags=re.IGNORECASE)
        if isinstance(facts, list):
            return [self.out_of(each) for each in facts]
        if not isinstance(facts, dict):
            return facts
        is_theirs = self.user_id in (facts.get("id"), facts.get("user_id"))
        return {
            key: self.stand_in if is_theirs and key in ("name", "username") else self.out_of(value)
            for key, value in facts.items()
        }


async def erase_names(tx: Tx, user_id: int) -> str:
    """Returns what the person is called from now on."""
    player, stand_in = await lock_player(tx, user_id), f"Player {user_id % 10_000:04}"
    held = {player.username, *(row[0] for row in await tx.rows(LOGGED_AS, user_id))}
    usernames = {name.lower() for name in held if name}
    usernames -= {row[0] for row in await tx.rows(OTHERS, user_id, list(usernames))}
    # With no username, it matches nothing.
    pattern = rf"@({'|'.join(map(re.escape, usernames))})(?!\w)" if usernames else "(?!a)a"
    names, own_id = _Names(user_id, stand_in, pattern), rf"\y{user_id}\y"
    await tx.execute(FORGET, user_id, stand_in)
    await tx.execute("UPDATE wins SET username = NULL WHERE user_id = $1", user_id)
    await erase_seat_names(tx, user_id)
    await tx.execute(DROP_QUESTIONS, pattern)
    await tx.execute(EMPTY_UPDATES, own_id)
    await rewrite_facts(tx, f"{pattern}|{own_id}", names.out_of)
    return stand_in


async def use_names_again(tx: Tx, user_id: int) -> None:
    """They come with the player's next update."""
    await tx.execute("UPDATE players SET nameless = false WHERE id = $1", user_id)
