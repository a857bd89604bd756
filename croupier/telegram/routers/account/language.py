"""/language: a player's own choice, in place of their Telegram app's."""

from aiogram import Router
from aiogram.filters import Command
from aiogram.types import Message

from croupier.messaging.outbox import send
from croupier.messaging.translator import LANGUAGES, translator_for
from croupier.players.people import update_player
from croupier.refusal import LONGEST_ECHO, BadInput
from croupier.telegram.context import HandlerContext, Request
from croupier.telegram.filters import Menu
from croupier.telegram.routers.questions import Ask, Option

AUTO = "auto"

router = Router(name=__name__)


@router.message(Command("language"), flags={"menu": Menu(ephemeral=True, linkable=True)})
async def language_command(_: Message, ctx: HandlerContext, request: Request) -> None:
    names = {code: translator_for(code).plain("language.name") for code in LANGUAGES}
    if not request.words:
        options = [
            Option(label=label, request=request.model_copy(update={"words": [code]}))
            for code, label in (names | {AUTO: ctx.tr.plain("language.auto")}).items()
        ]
        raise Ask(ctx.personal("language.choose"), options)
    typed = " ".join(request.words).lower()
    chosen = next((code for code, name in names.items() if typed in (code, name.lower())), None)
    if chosen is None and typed != AUTO:
        known = ", ".join(names.values())
        raise BadInput("language_unknown", typed=typed[:LONGEST_ECHO], languages=known)
    async with ctx.transaction() as tx:
        language = chosen or ctx.player.language
        await update_player(tx, ctx.player.id, language=language, language_chosen=bool(chosen))
        await send(tx, ctx.personal("language.chosen" if chosen else "language.follows"))
