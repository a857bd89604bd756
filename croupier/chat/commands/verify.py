"""/verify and the Verify button: the draw explained, with its proof file."""

from croupier.chat.cards.explanation import explain
from croupier.chat.feature import Command, Feature
from croupier.chat.pages import Draft, File, Page
from croupier.chat.visit import Request, Toast, Visit
from croupier.games.proof import check
from croupier.outbox import Letter
from croupier.play.proofs import proof_of
from croupier.play.tables import find_table, read_table
from croupier.refusal import BadInput, Refusal

LATEST = """
SELECT game_id FROM outbox JOIN games ON games.id = game_id
WHERE outbox.group_id = $1 AND role = 'result' AND message_id = coalesce($2, message_id)
ORDER BY outbox.id DESC LIMIT 1
"""


async def verify_command(visit: Visit, request: Request) -> None:
    """With no ID, it means the result that it replies to, or else the group's latest."""
    typed = request.words[0] if request.words else None
    if typed is None and visit.group:
        typed = await visit.database.value(LATEST, visit.group.id, request.replied_message)
    if typed is None:
        raise BadInput("verify_which")
    await _send_proof(visit, typed)


async def verify_button(visit: Visit, game_id: str) -> Toast:
    await _send_proof(visit, game_id)
    return Toast(visit.words.plain("toast.proof"))


async def _send_proof(visit: Visit, typed: str) -> None:
    game = (await find_table(visit.database, typed)).game
    if game.ending is None:
        raise Refusal("seed_still_secret", commitment=game.deal.commitment)
    await visit.reply(*(_letter(visit, kind, game.id) for kind in ("explanation", "proof")))


def _letter(visit: Visit, kind: str, game_id: str) -> Letter:
    # Many may press one button, which must not use up the group's messages.
    return (visit.personal if visit.is_press else visit.public)(kind, game=game_id)


async def word_explanation(draft: Draft) -> Page:
    proof = await proof_of(draft.sql, await read_table(draft.sql, draft.facts["game"]), draft.seal)
    return Page(explain(draft.words, proof, check(proof), brief=True))


async def word_proof(draft: Draft) -> Page:
    proof = await proof_of(draft.sql, await read_table(draft.sql, draft.facts["game"]), draft.seal)
    file = File(f"{proof.deal.id}.json", proof.model_dump_json(indent=1).encode())
    return Page(draft.words("proof.caption", file=file.name), document=file)


FEATURE = Feature(
    commands=[Command("verify", verify_command)],
    buttons={"verify": verify_button},
    wordings={"explanation": word_explanation, "proof": word_proof},
)
