"""Finds the words for a letter."""

from croupier.play.tables.store import Table
from croupier.telegram.routers.features import WORDINGS
from croupier.telegram.routers.games.registry import card_of
from croupier.telegram.views.rendering import Button, Draft, Page, deep_link


async def word(draft: Draft, table: Table | None) -> Page | None:
    letter = draft.letter
    if letter.kind in WORDINGS:
        return await WORDINGS[letter.kind](draft)
    if letter.kind == "link":
        return await _word_link(draft)
    if table:
        return await card_of(table.game.kind).word(draft, table)
    return Page(draft.words(letter.kind, **letter.facts))


async def _word_link(draft: Draft) -> Page:
    player = draft.facts["player"]
    names = await draft.names([player])
    url = deep_link(draft.bot_username, draft.letter.route.link_command)
    return Page(
        draft.words("general.link", player=names.mention(player)),
        [[Button(draft.words.plain("button.open_private"), url=url)]],
    )
