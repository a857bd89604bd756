"""/language: a player's own choice, in place of their Telegram app's."""

from croupier.messaging.outbox import send
from croupier.messaging.translator import LANGUAGES, words_in
from croupier.refusal import LONGEST_ECHO, BadInput
from croupier.telegram.context import Request, Visit
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.questions import Ask, Option

AUTO = "auto"
CHOOSE = """
UPDATE players SET language = coalesce($2, language), language_chosen = $2 IS NOT NULL WHERE id = $1
"""


async def language_command(visit: Visit, request: Request) -> None:
    names = {code: words_in(code).plain("language.name") for code in LANGUAGES}
    if not request.words:
        options = [
            Option(label=label, request=request.model_copy(update={"words": [code]}))
            for code, label in (names | {AUTO: visit.words.plain("language.auto")}).items()
        ]
        raise Ask(visit.personal("language.choose"), options)
    typed = " ".join(request.words).lower()
    chosen = next((code for code, name in names.items() if typed in (code, name.lower())), None)
    if chosen is None and typed != AUTO:
        known = ", ".join(names.values())
        raise BadInput("language_unknown", typed=typed[:LONGEST_ECHO], languages=known)
    async with visit.transaction() as tx:
        await tx.execute(CHOOSE, visit.player.id, chosen)
        await send(tx, visit.personal("language.chosen" if chosen else "language.follows"))


FEATURE = Feature(commands=[Command("language", language_command, ephemeral=True, linkable=True)])
