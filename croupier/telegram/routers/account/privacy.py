"""/privacy: what is stored, and erasing one's names."""

from croupier.messaging.outbox import send
from croupier.messaging.translator import lines
from croupier.staff.erasure import erase_names, use_names_again
from croupier.telegram.context import Request, Visit
from croupier.telegram.routers.arguments import refuse_extra
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.questions import Ask, confirmation
from croupier.telegram.views.rendering import Button, Draft, Page

NAME = "privacy"
ERASE, RESTORE = "erase", "restore"


async def privacy_command(visit: Visit, request: Request) -> None:
    wanted = " ".join(request.words).lower()
    if wanted not in (ERASE, RESTORE):
        refuse_extra(request.words)
        await visit.reply(visit.personal(NAME, nameless=visit.player.nameless))
    elif wanted == RESTORE:
        async with visit.transaction() as tx:
            await use_names_again(tx, visit.player.id)
            await send(tx, visit.personal("privacy.restored"))
    elif not request.confirmed:
        raise Ask(visit.secret("privacy.ask"), confirmation(visit, request))
    else:
        async with visit.transaction() as tx:
            stand_in = await erase_names(tx, visit.player.id)
            await send(tx, visit.secret("privacy.erased", name=stand_in))


async def privacy_button(visit: Visit, wanted: str) -> None:
    visit.request = Request(command=NAME, words=[wanted])
    await privacy_command(visit, visit.request)


async def word_privacy(draft: Draft) -> Page:
    words, settings = draft.words, draft.settings
    wanted = RESTORE if draft.facts["nameless"] else ERASE
    url, contact = settings.terms_url, settings.support_contact
    text = lines(
        words("privacy.page"),
        words("privacy.terms", url=url) if url else None,
        words("terms.support", contact=contact) if contact else None,
    )
    return Page(text, [[Button(words.plain(f"privacy.{wanted}"), f"{NAME}:{wanted}")]])


FEATURE = Feature(
    commands=[Command(NAME, privacy_command, ephemeral=True, linkable=True)],
    buttons={NAME: privacy_button},
    wordings={NAME: word_privacy},
)
