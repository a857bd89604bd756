"""/verify and the Verify button: the draw explained, the checker and the proof file, in private."""

from croupier.chat.cards.explanation import explain
from croupier.chat.checking import checker_message
from croupier.chat.feature import Command, Feature
from croupier.chat.onchain.card import proof_of_round
from croupier.chat.onchain.explanation import explain_round
from croupier.chat.pages import Draft, File, Page
from croupier.chat.visit import Request, Toast, Visit
from croupier.games.kinds import bare_id
from croupier.games.onchain.proof import RoundProof, check_round
from croupier.games.proof import Proof
from croupier.games.proof_format1 import Format1Proof
from croupier.play.onchain.rounds import ID_MARK, Phase, read_round
from croupier.play.proofs import proof_of
from croupier.play.tables import find_table, read_table
from croupier.refusal import BadInput, Refusal

LATEST = """
SELECT coalesce(game_id, facts ->> 'round') FROM outbox
WHERE group_id = $1 AND role = 'result' ORDER BY id DESC LIMIT 1
"""


async def verify_command(visit: Visit, request: Request) -> None:
    """With no ID, it means the game of the message that it replies to, or the group's latest."""
    typed = request.words[0] if request.words else request.replied_game
    if typed is None and visit.group and request.replied_message is None:
        typed = await visit.database.value(LATEST, visit.group.id)
    if typed is None:
        raise BadInput("verify_which")
    await send_proof(visit, typed)


async def verify_button(visit: Visit, typed: str) -> Toast:
    """Opens the private chat, so that a crowd's presses cost the group no message."""
    if visit.group is None:
        await send_proof(visit, typed)
        return Toast()
    return Toast(link=f"verify_{await _finished_id(visit, typed)}")


async def send_proof(visit: Visit, typed: str) -> None:
    """A proof has user IDs or addresses, which are not for the group."""
    game_id = await _finished_id(visit, typed)
    letters = [visit.secret(kind, whisper=False, game=game_id) for kind in WORDINGS]
    for letter in letters:
        letter.route.link_command = f"verify_{game_id}"
    await visit.reply(*letters)


async def _finished_id(visit: Visit, typed: str) -> str:
    if ID_MARK in (game_id := bare_id(typed)):
        followed = await read_round(visit.database, game_id)
        if followed.phase is not Phase.ENDED:
            raise Refusal("game_not_over")
        if followed.state is None:  # It never opened.
            raise Refusal("game_unknown", typed=game_id)
        return game_id
    game = (await find_table(visit.database, typed)).game
    if game.ending is None:
        raise Refusal("seed_still_secret")
    return game.id


async def _proof(draft: Draft) -> Proof | Format1Proof | RoundProof:
    if ID_MARK in (game_id := draft.facts["game"]):
        return await proof_of_round(draft, game_id)
    return await proof_of(draft.sql, await read_table(draft.sql, game_id), draft.seal)


async def word_explanation(draft: Draft) -> Page:
    proof = await _proof(draft)
    if not isinstance(proof, RoundProof):
        return Page(explain(draft.words, proof, brief=True))
    return Page(explain_round(draft.words, proof, check_round(proof), brief=True))


async def word_checker(draft: Draft) -> Page:
    proof = (await _proof(draft)).model_dump_json().encode()
    return checker_message(draft, draft.facts["game"], proof)


async def word_proof(draft: Draft) -> Page:
    content = (await _proof(draft)).model_dump_json(indent=1).encode()
    file = File(f"{draft.facts['game']}.json", content)
    return Page(draft.words("proof.caption", file=file.name), document=file)


WORDINGS = {"explanation": word_explanation, "checker": word_checker, "proof": word_proof}

FEATURE = Feature(
    commands=[Command("verify", verify_command)],
    buttons={"verify": verify_button, "chainverify": verify_button},
    links={"verify": send_proof},
    wordings=WORDINGS,
)
