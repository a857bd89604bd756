"""The messages that every game has: its card, its closing announcement and its result."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from croupier import checker
from croupier.games.kinds import AnyGame
from croupier.games.moves import Ending, Stage
from croupier.games.proofs.seats import Seat, game_fingerprint
from croupier.messaging.translator import Words, lines, listed, live_time, mention
from croupier.play.tables.proofs import proof_of
from croupier.play.tables.seats import seats_of
from croupier.play.tables.store import Table
from croupier.settings import Settings
from croupier.telegram.context import Toast, Visit
from croupier.telegram.routers.feature import Feature
from croupier.telegram.views.rendering import Button, Draft, Names, Page

GameT = TypeVar("GameT", bound=AnyGame)

# Keeps a list of a hundred players within Telegram's 4,096 characters.
ROSTER_CHARACTERS = 2400
# Two such lists fit a caption's 1,024.
FEW_NAMES, FEW_NAME_CHARACTERS = 8, 24
# Telegram keeps a hundred entities in a message, and an announcement has a few besides its seats.
MOST_LINKED_SEATS = 96
# The proof of any more players would not fit a link.
MOST_PLAYERS_IN_A_LINK = 50


class Naming:
    """Lists of players. An ID below zero is somebody outside Telegram."""

    words: Words
    names: Names

    def roster(self, players: Sequence[int]) -> Markup:
        """Names without mentions, of which Telegram allows only a hundred."""
        room = ROSTER_CHARACTERS // max(len(players), 1)
        return listed(_shortened(self.names(player), room - 2) for player in players)

    def seats(self, players: Sequence[int]) -> Markup:
        """Numbered and linked, so that two players of one name can tell whose seat is whose."""
        room = ROSTER_CHARACTERS // len(players)
        names = {player: _shortened(self.names(player), room - 2) for player in players}
        bearers = Counter(names.values())
        linked = sorted(players, key=lambda player: -bearers[names[player]])[:MOST_LINKED_SEATS]
        return listed(
            Markup("{}. {}").format(seat, mention(player, name) if player in linked else name)
            for seat, (player, name) in enumerate(names.items(), start=1)
        )

    def few(self, players: Sequence[int], *, mentioned: bool = False) -> Markup:
        """The first few names, and how many more there are."""
        names = {p: _shortened(self.names(p), FEW_NAME_CHARACTERS) for p in players[:FEW_NAMES]}
        shown = listed(
            mention(p, name) if mentioned and p > 0 else name for p, name in names.items()
        )
        more = len(players) - len(names)
        return self.words("game.and_more", names=shown, count=more) if more else shown


@dataclass(frozen=True)
class View(Naming, Generic[GameT]):
    """A game as it is at the moment of writing."""

    game: GameT
    words: Words
    names: Names
    facts: Mapping[str, Any]

    @property
    def deadline(self) -> Markup:
        """When time will make its next move."""
        return live_time(self.game.alarm.at if self.game.alarm else 0)

    def money(self, units: int) -> str:
        shown: str = self.game.terms.asset.show(units)
        return shown


class Card(ABC, Generic[GameT]):
    @abstractmethod
    def feature(self) -> Feature:
        """The command that opens the game, and the game's own buttons."""

    @abstractmethod
    def rules(self, words: Words, settings: Settings) -> Markup:
        """For /rules, with the real odds and fees."""

    @abstractmethod
    def heading(self, view: View[GameT]) -> Markup:
        """The top of the card: the stake, the fees and the rules in a line."""

    @abstractmethod
    def terms(self, view: View[GameT]) -> Markup:
        """The stake and the fees, for the announcement and to compare with it."""

    def playing(self, view: View[GameT]) -> Page:
        """The part of the card that shows the game once it runs, unless the beacon ends it."""
        raise NotImplementedError

    @abstractmethod
    def outcome(self, view: View[GameT], ending: Ending) -> Markup:
        """The result of a game that was played. It must fit a caption of 1,024 characters."""

    @abstractmethod
    def draws(self, view: View[GameT]) -> list[Markup]:
        """Each draw with its label, for the explanation of the proof."""

    def evidence(self, view: View[GameT]) -> list[Markup]:
        """What the proof shows besides the draws."""
        return []

    async def rematch(self, visit: Visit, played: Table) -> Toast | None:
        """For a game whose rematch is more than a like lobby, which is what None asks for."""
        return None

    def rematch_label(self, view: View[GameT]) -> str:
        return view.words.plain("button.rematch", stake=view.money(view.game.terms.stake))

    def news(self) -> Mapping[str, Callable[[View[GameT]], Page | None]]:
        """Wordings by the kind of news. One that returns None has gone stale."""
        return {"card": self.card}

    def named(self, game: GameT) -> Iterable[int]:
        """Whose names the wordings need."""
        return {*game.roster, game.creator, *(game.ending.payouts if game.ending else ())}

    async def word(self, draft: Draft, table: Table) -> Page | None:
        game: Any = table.game
        if draft.letter.kind == "closed":
            return await self._word_announcement(draft, game)
        view = View(game, draft.words, await draft.names(self.named(game)), draft.facts)
        if draft.letter.kind == "result":
            return self.result(view, await _verify_link(draft, table), not draft.letter.user_id)
        return self.news()[draft.letter.kind](view)

    async def _word_announcement(self, draft: Draft, game: GameT) -> Page | None:
        """Once the round is fixed, only the other players' private copies still go out."""
        is_private = game.announcement and game.announcement.witness == "private"
        if not (game.awaits_announcement or (is_private and draft.letter.user_id)):
            return None
        seats, words = await seats_of(draft.sql, game), draft.words
        view = View(game, words, Names(names_on(words, seats)), draft.facts)
        fingerprint = words("game.fingerprint", fingerprint=game_fingerprint(game, seats))
        return Page(lines(self.announcement(view), fingerprint))

    def card(self, view: View[GameT]) -> Page | None:
        game = view.game
        if game.stage is Stage.ENDED:
            return None
        parts = {Stage.OPEN: self.lobby, Stage.CLOSED: self.waiting, Stage.PLAYING: self.playing}
        body = parts[game.stage](view)
        return Page(lines(self.heading(view), "", body.text), body.buttons)

    def lobby(self, view: View[GameT]) -> Page:
        game, words = view.game, view.words
        text = words(
            "game.lobby",
            taken=len(game.roster),
            seats=game.terms.seats,
            roster=view.roster(game.roster),
            deadline=self.lobby_deadline(view),
        )
        join = words.plain("button.join", stake=view.money(game.terms.stake))
        leave = Button(words.plain("button.leave"), f"leave:{game.id}")
        cancel = Button(words.plain("button.cancel"), f"cancel:{game.id}", style="danger")
        return Page(text, [[Button(join, f"join:{game.id}", style="success")], [leave, cancel]])

    def lobby_deadline(self, view: View[GameT]) -> Markup:
        return view.words("game.expires", when=view.deadline)

    def waiting(self, view: View[GameT]) -> Page:
        return Page(view.words("game.waiting", roster=view.roster(view.game.roster)))

    def announcement(self, view: View[GameT]) -> Markup:
        seats = view.seats(view.game.roster)
        return view.words("game.closed", id=view.game.id, seats=seats, terms=self.terms(view))

    def result(self, view: View[GameT], link: str | None, in_group: bool) -> Page:
        game, words, ending = view.game, view.words, view.game.ending
        if ending is None:
            raise ValueError(f"{game.id} has no result yet")
        story = self.outcome(view, ending) if ending.played else words(f"refund.{ending.reason}")
        rematch, verify = self.rematch_label(view), words.plain("button.verify")
        buttons = [
            *([Button(rematch, f"rematch:{game.id}", style="primary")] if in_group else []),
            Button(verify, url=link) if link else Button(verify, f"verify:{game.id}"),
        ]
        # A caption has no room for what each of many was paid.
        mine = [Button(words.plain("button.mine"), f"mine:{game.id}")]
        return Page(
            lines(story, "", words("game.footer", id=game.id)),
            [buttons, mine] if ending.played and len(ending.payouts) > 1 else [buttons],
            picture=game.kind if ending.played else None,
            without_link=self.result(view, None, in_group) if link else None,
        )


def names_on(words: Words, seats: Iterable[Seat]) -> dict[int, str]:
    erased = words.plain("game.erased")
    return {seat.player: erased if seat.name is None else seat.name for seat in seats}


async def _verify_link(draft: Draft, table: Table) -> str | None:
    url = draft.settings.checker_url
    if url is None or len(table.game.stakes) > MOST_PLAYERS_IN_A_LINK:
        return None
    proof = await proof_of(draft.sql, table, draft.seal)
    return checker.link_to(url, proof.model_dump_json().encode())


def _shortened(name: str, units: int) -> str:
    """Telegram counts in UTF-16 units."""
    encoded = name.encode("utf-16-le")
    if len(encoded) <= 2 * units:
        return name
    return encoded[: 2 * units - 2].decode("utf-16-le", "ignore") + "…"
