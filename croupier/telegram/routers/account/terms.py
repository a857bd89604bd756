"""Asks a player to confirm their age and the terms, and then goes on with what they asked for."""

from croupier.ledger.balances import balance_of
from croupier.play.tables.store import find_table
from croupier.players.policies.terms import TermsNeeded, owes_terms
from croupier.settings import Settings
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.feature import Feature
from croupier.telegram.routers.questions import Ask, Option
from croupier.telegram.routers.wallet.deposits import funds_link, link_to_card
from croupier.telegram.views.rendering import Button, Draft, Page


def ask_for_terms(visit: Visit, pressed: str) -> Toast:
    """Raises the question, unless a game's button was pressed: that opens the private chat."""
    if visit.request is None and visit.group:
        return Toast(link=f"terms_{pressed.split(':')[1]}")
    words, settings = visit.words, visit.settings
    waiting = visit.request or Request(command="", pressed=pressed)
    confirm = Option(
        label=words.plain("button.confirm"),
        request=waiting.model_copy(update={"accepts_terms": settings.terms}),
        style="success",
    )
    support = settings.support_contact
    letter = visit.personal(
        _question(settings),
        age=settings.minimum_age,
        url=settings.terms_url,
        support=f"\n{words.plain('terms.support', contact=support)}" if support else "",
    )
    raise Ask(letter, [confirm, Option(label=words.plain("button.cancel"))])


def _question(settings: Settings) -> str:
    if settings.terms_url and settings.minimum_age:
        return "terms.age_and_terms"
    return "terms.terms_only" if settings.terms_url else "terms.age_only"


async def terms_link(visit: Visit, game_id: str) -> None:
    """Where a Join or a Rematch leads until the terms are confirmed."""
    table = await find_table(visit.database, game_id)
    if owes_terms(visit.player, visit.settings):
        raise TermsNeeded
    terms = table.game.terms
    if (await balance_of(visit.database, visit.player.id, terms.asset)).available < terms.stake:
        await funds_link(visit, game_id)
    else:
        back = await link_to_card(visit.database, table)
        await visit.reply(visit.personal("terms.done", game=table.game.id, back=back))


async def word_done(draft: Draft) -> Page:
    back = draft.facts["back"]
    buttons = [[Button(draft.words.plain("button.back_to_game"), url=back)]] if back else []
    return Page(draft.words("terms.done", **draft.facts), buttons)


FEATURE = Feature(links={"terms": terms_link}, wordings={"terms.done": word_done})
