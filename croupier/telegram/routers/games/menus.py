"""/play, from which every game starts by buttons, and /games, which shows what is open."""

from croupier.games.kinds import KINDS
from croupier.games.moves import CARD_AGAIN
from croupier.messaging.outbox import send
from croupier.messaging.translator import lines
from croupier.play.onchain.rounds import live_rounds, show_card
from croupier.play.tables.dealer import announce
from croupier.play.tables.store import unfinished_tables
from croupier.refusal import Refusal
from croupier.telegram.context import Request, Visit
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.questions import Ask, Option
from croupier.telegram.routers.seating import require_starter
from croupier.telegram.views.rendering import Draft, Page

# However many ask, the group gets the list, and each card again, only this often.
QUIET_SECONDS = 60

LATELY_SHOWN = """
SELECT game_id FROM outbox
WHERE (done_at IS NULL OR done_at > now() - make_interval(secs => $2))
    AND group_id = $1 AND user_id IS NULL AND (kind = 'games' OR facts->>'again' IS NOT NULL)
"""


async def play(visit: Visit, request: Request) -> None:
    visit.rules.check_topic(visit.route.topic)
    await require_starter(visit, visit.require_group())
    options = [
        Option(
            label=kind.title(), request=request.model_copy(update={"command": kind, "words": []})
        )
        for kind in KINDS
        if kind not in visit.rules.games_off
    ]
    if not options:
        raise Refusal("no_games_on")
    letter = visit.public("menus.play")
    raise Ask(letter, [*options, Option(label=visit.words_for(letter).plain("button.cancel"))])


async def games(visit: Visit, request: Request) -> None:
    group = visit.require_group()
    async with visit.transaction() as tx:
        # The list itself belongs to no game, so it is here as None.
        shown = {row["game_id"] for row in await tx.rows(LATELY_SHOWN, group.id, QUIET_SECONDS)}
        for table in await unfinished_tables(tx, group.id):
            if table.topic == request.topic and table.game.id not in shown:
                await announce(tx, table, CARD_AGAIN)
        for followed in await live_rounds(tx, group.id):
            if followed.id not in shown:
                await show_card(tx, followed.id, group.id, **CARD_AGAIN.facts)
        await send(tx, (visit.personal if None in shown else visit.public)("games"))


async def word_games(draft: Draft) -> Page:
    words = draft.words
    rows = [
        words(
            "menus.game",
            name=game.kind.title(),
            id=game.id,
            stage=words(f"stage.{game.stage}"),
            players=len(game.stakes),
            pot=game.terms.asset.show(game.pot),
        )
        for game in (t.game for t in await unfinished_tables(draft.sql, draft.letter.group_id))
    ]
    rows += [
        words("onchain.listed", name=followed.deployment.kind.title(), id=followed.id)
        for followed in await live_rounds(draft.sql, draft.letter.group_id)
    ]
    return Page(lines(words("menus.games"), *rows) if rows else words("menus.no_games"))


FEATURE = Feature(
    commands=[Command("play", play, in_private=False), Command("games", games, in_private=False)],
    wordings={"games": word_games},
)
