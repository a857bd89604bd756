"""Check my balance: a player's own proofs, which go to their private chat and nowhere else."""

from dataclasses import replace
from datetime import UTC, datetime

from aiogram.types import InlineKeyboardButton

from croupier.messaging.translator import Translator, lines
from croupier.payments.treasury.reserve_trees import proof_from
from croupier.telegram.callbacks import BalanceProofData, CheckBalanceData, button
from croupier.telegram.views.checking import checker_message
from croupier.telegram.views.rendering import File, RenderContext, RenderedMessage
from croupier.telegram.views.reserves.explanation import describe_tree

PROOF = "reserves_proof"


def check_button(tr: Translator) -> InlineKeyboardButton:
    return button(tr.plain("button.check_balance"), CheckBalanceData())


async def render_proof(ctx: RenderContext) -> RenderedMessage:
    tr, tree = ctx.tr, ctx.facts["tree"]
    proof = await proof_from(ctx.sql, tree, ctx.user_id)
    if proof is None:
        return RenderedMessage(tr("reserves_proof.replaced"), [[check_button(tr)]])
    name = f"reserves-{proof.asset.ticker}-{datetime.fromtimestamp(proof.taken_at, UTC):%Y-%m-%d}"
    content = proof.model_dump_json().encode()
    if ctx.facts["as_json"]:
        file = File(f"{name}.json", content)
        return RenderedMessage(tr("proof.caption", file=file.name), document=file)
    page = checker_message(ctx, name, content)
    yours = tr("reserves_proof.yours", balance=proof.asset.show(proof.balance))
    return replace(
        page,
        text=lines(describe_tree(tr, proof), yours, "", page.text),
        buttons=[
            *page.buttons,
            [button(tr.plain("button.proof_json"), BalanceProofData(tree=tree))],
        ],
    )
