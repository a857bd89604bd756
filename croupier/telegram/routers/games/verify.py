"""/verify and the Verify button: the draw explained, the checker and the proof file, in private."""

from aiogram import Router
from aiogram.filters import Command, CommandStart
from aiogram.types import CallbackQuery, Message, TelegramObject

from croupier.games.kinds import bare_id
from croupier.games.proofs.format1 import Format1Proof
from croupier.games.proofs.format2 import Proof
from croupier.games.proofs.onchain import RoundProof, check_round
from croupier.messaging.game_messages import game_of_latest_result
from croupier.play.onchain.rounds import ID_MARK, Phase, read_round
from croupier.play.tables.proofs import proof_of
from croupier.play.tables.store import find_game, read_game
from croupier.refusal import BadInput, Refusal
from croupier.telegram.callbacks import ChainVerifyData, OfGame, VerifyData
from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.filters import DeepLink, Menu
from croupier.telegram.routers.onchain.card import proof_of_round
from croupier.telegram.views.checking import checker_message
from croupier.telegram.views.explanations.game import explain
from croupier.telegram.views.explanations.onchain import explain_round
from croupier.telegram.views.rendering import File, RenderContext, RenderedMessage

router = Router(name=__name__)


@router.message(Command("verify"), flags={"menu": Menu()})
async def verify_command(message: Message, ctx: HandlerContext, request: Request) -> None:
    """With no ID, it means the game of the message that it replies to, or the group's latest."""
    typed = request.words[0] if request.words else request.replied_game
    if typed is None and ctx.group and request.replied_message is None:
        typed = await game_of_latest_result(ctx.database, ctx.group.id)
    if typed is None:
        raise BadInput("verify_which")
    await send_proof(message, ctx, typed)


@router.callback_query(VerifyData.filter())
@router.callback_query(ChainVerifyData.filter())
async def verify_button(press: CallbackQuery, ctx: HandlerContext, callback_data: OfGame) -> Toast:
    """Opens the private chat, so that a crowd's presses cost the group no message."""
    if ctx.group is None:
        await send_proof(press, ctx, callback_data.game_id)
        return Toast()
    return Toast(link=f"verify_{await _finished_id(ctx, callback_data.game_id)}")


@router.message(CommandStart(deep_link=True), DeepLink("verify"))
async def send_proof(_: TelegramObject, ctx: HandlerContext, argument: str) -> None:
    """A proof has user IDs or addresses, which are not for the group."""
    game_id = await _finished_id(ctx, argument)
    messages = [ctx.secret(kind, whisper=False, game=game_id) for kind in RENDERERS]
    for outgoing in messages:
        outgoing.route.link_command = f"verify_{game_id}"
    await ctx.reply(*messages)


async def _finished_id(ctx: HandlerContext, typed: str) -> str:
    if ID_MARK in (game_id := bare_id(typed)):
        tracked = await read_round(ctx.database, game_id)
        if tracked.phase is not Phase.ENDED:
            raise Refusal("game_not_over")
        if tracked.state is None:  # It never opened.
            raise Refusal("game_unknown", typed=game_id)
        return game_id
    game = (await find_game(ctx.database, typed)).game
    if game.ending is None:
        raise Refusal("seed_still_secret")
    return game.id


async def _proof(ctx: RenderContext) -> Proof | Format1Proof | RoundProof:
    if ID_MARK in (game_id := ctx.facts["game"]):
        return await proof_of_round(ctx, game_id)
    return await proof_of(ctx.sql, await read_game(ctx.sql, game_id), ctx.seal)


async def render_explanation(ctx: RenderContext) -> RenderedMessage:
    proof = await _proof(ctx)
    if not isinstance(proof, RoundProof):
        return RenderedMessage(explain(ctx.tr, proof, brief=True))
    return RenderedMessage(explain_round(ctx.tr, proof, check_round(proof), brief=True))


async def render_checker(ctx: RenderContext) -> RenderedMessage:
    proof = (await _proof(ctx)).model_dump_json().encode()
    return checker_message(ctx, ctx.facts["game"], proof)


async def render_proof(ctx: RenderContext) -> RenderedMessage:
    content = (await _proof(ctx)).model_dump_json(indent=1).encode()
    file = File(f"{ctx.facts['game']}.json", content)
    return RenderedMessage(ctx.tr("proof.caption", file=file.name), document=file)


RENDERERS = {"explanation": render_explanation, "checker": render_checker, "proof": render_proof}
