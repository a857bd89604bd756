"""Check my balance: a player's own proofs, which go to their private chat and nowhere else."""

from dataclasses import replace
from datetime import UTC, datetime

from croupier.messaging.outbox import OutboxMessage
from croupier.messaging.translator import Translator, lines
from croupier.payments.treasury.reserve_trees import proof_from, tree_tops, trees_holding
from croupier.telegram.context import HandlerContext, Toast
from croupier.telegram.routers.admin.changes import read_number
from croupier.telegram.views.checking import checker_message
from croupier.telegram.views.rendering import Button, File, RenderContext, RenderedMessage
from croupier.telegram.views.reserves.explanation import describe_tree

CHECK, FILE, PROOF = "counted", "counted_file", "reserves_proof"


def check_button(tr: Translator) -> Button:
    return Button(tr.plain("button.check_balance"), CHECK)


async def send_proofs(ctx: HandlerContext, _: str) -> Toast | None:
    if ctx.group:
        return Toast(link=CHECK)
    player = ctx.player.id
    if trees := await trees_holding(ctx.database, player):
        answer = "follow"
    else:
        answer = "nothing" if await tree_tops(ctx.database) else "no_trees"
    proofs = (_message(player, tree, as_json=False) for tree in trees)
    await ctx.reply(OutboxMessage(kind=f"{PROOF}.{answer}", user_id=player), *proofs)
    return None


async def send_file(ctx: HandlerContext, tree: str) -> None:
    await ctx.reply(_message(ctx.player.id, read_number(tree), as_json=True))


def _message(player: int, tree: int, *, as_json: bool) -> OutboxMessage:
    """It names no group, so it cannot fall back on one."""
    return OutboxMessage(kind=PROOF, facts={"tree": tree, "as_json": as_json}, user_id=player)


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
        buttons=[*page.buttons, [Button(tr.plain("button.proof_json"), f"{FILE}:{tree}")]],
    )
