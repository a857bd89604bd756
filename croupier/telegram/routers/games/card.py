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
from croupier.messaging.translator import Translator, lines, listed, live_time, mention
from croupier.play.tables.proofs import proof_of
from croupier.play.tables.seats import seats_of
from croupier.play.tables.store import StoredGame
from croupier.settings import Settings
from croupier.telegram.context import HandlerContext, Toast
from croupier.telegram.routers.feature import Feature
from croupier.telegram.views.rendering import Button, Names, RenderContext, RenderedMessage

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

    tr: Translator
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
        return self.tr("game.and_more", names=shown, count=more) if more else shown


@dataclass(frozen=True)
class View(Naming, Generic[GameT]):
    """A game as it is at the moment of writing."""

    game: GameT
    tr: Translator
    names: Names
    facts: Mapping[str, Any]

    @property
    def deadline(self) -> Markup:
        """When time will make its next move."""
        return live_time(self.game.timer.at if self.game.timer else 0)

    def money(self, units: int) -> str:
        shown: str = self.game.terms.asset.show(units)
        return shown


class Card(ABC, Generic[GameT]):
    @abstractmethod
    def feature(self) -> Feature:
        """The command that opens the game, and the game's own buttons."""

    @abstractmethod
    def rules(self, tr: Translator, settings: Settings) -> Markup:
        """For /rules, with the real odds and fees."""

    @abstractmethod
    def heading(self, view: View[GameT]) -> Markup:
        """The top of the card: the stake, the fees and the rules in a line."""

    @abstractmethod
    def terms(self, view: View[GameT]) -> Markup:
        """The stake and the fees, for the announcement and to compare with it."""

    def playing(self, view: View[GameT]) -> RenderedMessage:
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

    async def rematch(self, ctx: HandlerContext, played: StoredGame) -> Toast | None:
        """For a game whose rematch is more than a like lobby, which is what None asks for."""
        return None

    def rematch_label(self, view: View[GameT]) -> str:
        return view.tr.plain("button.rematch", stake=view.money(view.game.terms.stake))

    def events(self) -> Mapping[str, Callable[[View[GameT]], RenderedMessage | None]]:
        """Renderers by the kind of news. One that returns None has gone stale."""
        return {"card": self.card}

    def named(self, game: GameT) -> Iterable[int]:
        """Whose names the renderers need."""
        return {*game.roster, game.creator, *(game.ending.payouts if game.ending else ())}

    async def render(self, ctx: RenderContext, stored: StoredGame) -> RenderedMessage | None:
        game: Any = stored.game
        if ctx.outgoing.kind == "closed":
            return await self._render_announcement(ctx, game)
        view = View(game, ctx.tr, await ctx.names(self.named(game)), ctx.facts)
        if ctx.outgoing.kind == "result":
            return self.result(view, await _verify_link(ctx, stored), not ctx.outgoing.user_id)
        return self.events()[ctx.outgoing.kind](view)

    async def _render_announcement(self, ctx: RenderContext, game: GameT) -> RenderedMessage | None:
        """Once the round is fixed, only the other players' private copies still go out."""
        is_private = game.announcement and game.announcement.witness == "private"
        if not (game.awaits_announcement or (is_private and ctx.outgoing.user_id)):
            return None
        seats, tr = await seats_of(ctx.sql, game), ctx.tr
        view = View(game, tr, Names(names_on(tr, seats)), ctx.facts)
        fingerprint = tr("game.fingerprint", fingerprint=game_fingerprint(game, seats))
        return RenderedMessage(lines(self.announcement(view), fingerprint))

    def card(self, view: View[GameT]) -> RenderedMessage | None:
        game = view.game
        if game.stage is Stage.ENDED:
            return None
        parts = {Stage.OPEN: self.lobby, Stage.CLOSED: self.waiting, Stage.PLAYING: self.playing}
        body = parts[game.stage](view)
        return RenderedMessage(lines(self.heading(view), "", body.text), body.buttons)

    def lobby(self, view: View[GameT]) -> RenderedMessage:
        game, tr = view.game, view.tr
        text = tr(
            "game.lobby",
            taken=len(game.roster),
            seats=game.terms.seats,
            roster=view.roster(game.roster),
            deadline=self.lobby_deadline(view),
        )
        join = tr.plain("button.join", stake=view.money(game.terms.stake))
        leave = Button(tr.plain("button.leave"), f"leave:{game.id}")
        cancel = Button(tr.plain("button.cancel"), f"cancel:{game.id}", style="danger")
        return RenderedMessage(
            text, [[Button(join, f"join:{game.id}", style="success")], [leave, cancel]]
        )

    def lobby_deadline(self, view: View[GameT]) -> Markup:
        return view.tr("game.expires", when=view.deadline)

    def waiting(self, view: View[GameT]) -> RenderedMessage:
        return RenderedMessage(view.tr("game.waiting", roster=view.roster(view.game.roster)))

    def announcement(self, view: View[GameT]) -> Markup:
        seats = view.seats(view.game.roster)
        return view.tr("game.closed", id=view.game.id, seats=seats, terms=self.terms(view))

    def result(self, view: View[GameT], link: str | None, in_group: bool) -> RenderedMessage:
        game, tr, ending = view.game, view.tr, view.game.ending
        if ending is None:
            raise ValueError(f"{game.id} has no result yet")
        story = self.outcome(view, ending) if ending.played else tr(f"refund.{ending.reason}")
        rematch, verify = self.rematch_label(view), tr.plain("button.verify")
        buttons = [
            *([Button(rematch, f"rematch:{game.id}", style="primary")] if in_group else []),
            Button(verify, url=link) if link else Button(verify, f"verify:{game.id}"),
        ]
        # A caption has no room for what each of many was paid.
        mine = [Button(tr.plain("button.mine"), f"mine:{game.id}")]
        return RenderedMessage(
            lines(story, "", tr("game.footer", id=game.id)),
            [buttons, mine] if ending.played and len(ending.payouts) > 1 else [buttons],
            picture=game.kind if ending.played else None,
            without_link=self.result(view, None, in_group) if link else None,
        )


def names_on(tr: Translator, seats: Iterable[Seat]) -> dict[int, str]:
    erased = tr.plain("game.erased")
    return {seat.player: erased if seat.name is None else seat.name for seat in seats}


async def _verify_link(ctx: RenderContext, stored: StoredGame) -> str | None:
    url = ctx.settings.checker_url
    if url is None or len(stored.game.stakes) > MOST_PLAYERS_IN_A_LINK:
        return None
    proof = await proof_of(ctx.sql, stored, ctx.seal)
    return checker.link_to(url, proof.model_dump_json().encode())


def _shortened(name: str, units: int) -> str:
    """Telegram counts in UTF-16 units."""
    encoded = name.encode("utf-16-le")
    if len(encoded) <= 2 * units:
        return name
    return encoded[: 2 * units - 2].decode("utf-16-le", "ignore") + "…"
