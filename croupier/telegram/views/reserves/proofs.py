"""Check my balance: a player's own proofs, which go to their private chat and nowhere else."""

from dataclasses import replace
from datetime import UTC, datetime

from croupier.messaging.outbox import Letter
from croupier.messaging.translator import Words, lines
from croupier.payments.treasury.reserve_trees import proof_from, tree_tops, trees_holding
from croupier.telegram.context import Toast, Visit
from croupier.telegram.routers.admin.changes import read_number
from croupier.telegram.views.checking import checker_message
from croupier.telegram.views.rendering import Button, Draft, File, Page
from croupier.telegram.views.reserves.explanation import describe_tree

CHECK, FILE, PROOF = "counted", "counted_file", "reserves_proof"


def check_button(words: Words) -> Button:
    return Button(words.plain("button.check_balance"), CHECK)


async def send_proofs(visit: Visit, _: str) -> Toast | None:
    if visit.group:
        return Toast(link=CHECK)
    player = visit.player.id
    if trees := await trees_holding(visit.database, player):
        answer = "follow"
    else:
        answer = "nothing" if await tree_tops(visit.database) else "no_trees"
    proofs = (_letter(player, tree, as_json=False) for tree in trees)
    await visit.reply(Letter(kind=f"{PROOF}.{answer}", user_id=player), *proofs)
    return None


async def send_file(visit: Visit, tree: str) -> None:
    await visit.reply(_letter(visit.player.id, read_number(tree), as_json=True))


def _letter(player: int, tree: int, *, as_json: bool) -> Letter:
    """It names no group, so it cannot fall back on one."""
    return Letter(kind=PROOF, facts={"tree": tree, "as_json": as_json}, user_id=player)


async def word_proof(draft: Draft) -> Page:
    words, tree = draft.words, draft.facts["tree"]
    proof = await proof_from(draft.sql, tree, draft.user_id)
    if proof is None:
        return Page(words("reserves_proof.replaced"), [[check_button(words)]])
    name = f"reserves-{proof.asset.ticker}-{datetime.fromtimestamp(proof.taken_at, UTC):%Y-%m-%d}"
    content = proof.model_dump_json().encode()
    if draft.facts["as_json"]:
        file = File(f"{name}.json", content)
        return Page(words("proof.caption", file=file.name), document=file)
    page = checker_message(draft, name, content)
    yours = words("reserves_proof.yours", balance=proof.asset.show(proof.balance))
    return replace(
        page,
        text=lines(describe_tree(words, proof), yours, "", page.text),
        buttons=[*page.buttons, [Button(words.plain("button.proof_json"), f"{FILE}:{tree}")]],
    )
