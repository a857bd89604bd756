"""Questions with buttons. Each button runs a stored command, and only one press counts."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from croupier.db.database import Sql, Tx
from croupier.games.moves import Role
from croupier.messaging.outbox import Letter, send
from croupier.refusal import Refusal
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.feature import Feature
from croupier.telegram.views.rendering import Button, Draft, Page

BUTTON = "answer"
OPEN_SECONDS = 600
BUTTONS_IN_A_ROW = 3


class Option(BaseModel):
    """An option with no request dismisses the question."""

    label: str
    request: Request | None = None
    style: str | None = None


@dataclass
class Ask(Exception):
    """Raised by a handler that needs an answer first. The letter's kind names a catalogue text."""

    letter: Letter
    options: Sequence[Option]


def confirmation(
    visit: Visit, request: Request, under: Letter | None = None, **changes: object
) -> list[Option]:
    """Confirm, which runs `request` with these changes and as confirmed, and Cancel.

    Buttons `under` a public letter are in the group's language.
    """
    words = visit.words_for(under) if under else visit.words
    confirmed = request.model_copy(update={**changes, "confirmed": True})
    return [
        Option(label=words.plain("button.confirm"), request=confirmed, style="success"),
        Option(label=words.plain("button.cancel")),
    ]


async def store(tx: Tx, ask: Ask, user_id: int | None) -> None:
    question_id = secrets.token_urlsafe(12)
    await tx.execute(
        "INSERT INTO questions (id, user_id, options, expires_at)"
        " VALUES ($1, $2, $3, now() + make_interval(secs => $4))",
        question_id,
        user_id,
        ask.options,
        OPEN_SECONDS,
    )
    facts = {
        "id": question_id,
        "text": ask.letter.kind,
        "facts": ask.letter.facts,
        "buttons": [(option.label, option.style) for option in ask.options],
    }
    key = f"question:{question_id}"
    await send(tx, ask.letter.model_copy(update={"kind": "question", "facts": facts, "key": key}))


async def chosen(sql: Sql, visit: Visit, data: str) -> Request | None:
    """The request behind a pressed button. The visit's transaction will close the question."""
    question_id, _, index = data.partition(":")
    question = await sql.row(
        "SELECT * FROM questions WHERE id = $1 AND answered_at IS NULL AND expires_at > now()",
        question_id,
    )
    if question is None or index not in map(str, range(len(question["options"]))):
        raise Refusal("question_closed")
    if question["user_id"] not in (None, visit.player.id):
        raise Refusal("question_not_yours")
    visit.question_id = question_id
    return Option.model_validate(question["options"][int(index)]).request


async def dismiss(visit: Visit) -> Toast:
    async with visit.transaction():
        return Toast(visit.words.plain("toast.dismissed"))


async def retract(visit: Visit, asked_in_group: int | None) -> None:
    """Takes an answered question's buttons away. Losing this to a crash is harmless."""
    letter = Letter(
        kind="retract",
        role=Role.CLEANUP,
        facts={"key": f"question:{visit.question_id}"},
        group_id=asked_in_group,
        user_id=None if asked_in_group else visit.player.id,
    )
    async with visit.database.transaction() as tx:
        await send(tx, letter)


async def word_question(draft: Draft) -> Page:
    facts = draft.facts
    buttons = [
        Button(label, data=f"{BUTTON}:{facts['id']}:{index}", style=style)
        for index, (label, style) in enumerate(facts["buttons"])
    ]
    rows = [buttons[i : i + BUTTONS_IN_A_ROW] for i in range(0, len(buttons), BUTTONS_IN_A_ROW)]
    return Page(draft.words(facts["text"], **facts["facts"]), rows)


FEATURE = Feature(wordings={"question": word_question})
