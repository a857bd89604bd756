"""Questions with buttons. Each button runs a stored command, and only one press counts."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from croupier.db.database import Sql, Tx
from croupier.games.moves import MessageRole
from croupier.messaging.outbox import OutboxMessage, send
from croupier.refusal import Refusal
from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.routers.feature import Feature
from croupier.telegram.views.rendering import Button, RenderContext, RenderedMessage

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
    """Raised by a handler that needs an answer first. The message's kind names a catalogue text."""

    outgoing: OutboxMessage
    options: Sequence[Option]


def confirmation(
    ctx: HandlerContext, request: Request, under: OutboxMessage | None = None, **changes: object
) -> list[Option]:
    """Confirm, which runs `request` with these changes and as confirmed, and Cancel.

    Buttons `under` a public message are in the group's language.
    """
    tr = ctx.translator_of(under) if under else ctx.tr
    confirmed = request.model_copy(update={**changes, "confirmed": True})
    return [
        Option(label=tr.plain("button.confirm"), request=confirmed, style="success"),
        Option(label=tr.plain("button.cancel")),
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
        "text": ask.outgoing.kind,
        "facts": ask.outgoing.facts,
        "buttons": [(option.label, option.style) for option in ask.options],
    }
    key = f"question:{question_id}"
    await send(tx, ask.outgoing.model_copy(update={"kind": "question", "facts": facts, "key": key}))


async def chosen(sql: Sql, ctx: HandlerContext, data: str) -> Request | None:
    """The request behind a pressed button. The update's transaction will close the question."""
    question_id, _, index = data.partition(":")
    question = await sql.row(
        "SELECT * FROM questions WHERE id = $1 AND answered_at IS NULL AND expires_at > now()",
        question_id,
    )
    if question is None or index not in map(str, range(len(question["options"]))):
        raise Refusal("question_closed")
    if question["user_id"] not in (None, ctx.player.id):
        raise Refusal("question_not_yours")
    ctx.question_id = question_id
    return Option.model_validate(question["options"][int(index)]).request


async def dismiss(ctx: HandlerContext) -> Toast:
    async with ctx.transaction():
        return Toast(ctx.tr.plain("toast.dismissed"))


async def retract(ctx: HandlerContext, asked_in_group: int | None) -> None:
    """Takes an answered question's buttons away. Losing this to a crash is harmless."""
    outgoing = OutboxMessage(
        kind="retract",
        role=MessageRole.CLEANUP,
        facts={"key": f"question:{ctx.question_id}"},
        group_id=asked_in_group,
        user_id=None if asked_in_group else ctx.player.id,
    )
    async with ctx.database.transaction() as tx:
        await send(tx, outgoing)


async def render_question(ctx: RenderContext) -> RenderedMessage:
    facts = ctx.facts
    buttons = [
        Button(label, data=f"{BUTTON}:{facts['id']}:{index}", style=style)
        for index, (label, style) in enumerate(facts["buttons"])
    ]
    rows = [buttons[i : i + BUTTONS_IN_A_ROW] for i in range(0, len(buttons), BUTTONS_IN_A_ROW)]
    return RenderedMessage(ctx.tr(facts["text"], **facts["facts"]), rows)


FEATURE = Feature(renderers={"question": render_question})
