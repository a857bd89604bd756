"""Dice in the chat."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from markupsafe import Markup

from croupier.games.dice import FEWEST_SEATS, MOST_SEATS, Dice, DiceTerms, Roll, label_of
from croupier.games.moves import Ending, Stage
from croupier.messaging.translator import Translator, lines, live_time
from croupier.money.assets import Asset
from croupier.play.tables.store import unfinished_games
from croupier.refusal import Refusal
from croupier.settings import Settings
from croupier.telegram.context import HandlerContext, Request, Toast
from croupier.telegram.routers.arguments import Money, read_count, read_money, refuse_extra
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.games.card import Card, View
from croupier.telegram.routers.offers import offer_tables
from croupier.telegram.routers.seating import make_move, open_game
from croupier.telegram.views.rendering import Button, RenderedMessage

if TYPE_CHECKING:
    from aiogram.types import Message

FACES = "⚀⚁⚂⚃⚄⚅"
OFFERED_SEATS = (2, 4)
# Ten long names must fit a caption.
NAME_IN_ROLLS = 24


def dice_terms(settings: Settings, asset: Asset, stake: int, seats: int) -> DiceTerms:
    return DiceTerms(
        asset=asset,
        stake=stake,
        seats=seats,
        lobby_seconds=settings.dice_lobby_seconds,
        warning_seconds=settings.dice_warning_seconds,
        turn_seconds=settings.dice_turn_seconds,
        developer_percent=settings.dice_developer_percent,
        house_percent=settings.dice_house_percent,
    )


async def dice_command(ctx: HandlerContext, request: Request) -> None:
    ctx.require_group()
    if not request.words:
        tables = {ctx.tr.plain("dice.table", seats=n): [n] for n in OFFERED_SEATS}
        raise await offer_tables(ctx, request, tables)
    money = await read_money(ctx, request)
    terms = dice_terms(ctx.settings, money.asset, money.units, _read_seats(money))
    await open_game(ctx, "dice", terms)


def _read_seats(money: Money) -> int:
    if not money.rest:
        return FEWEST_SEATS
    seats = read_count(money.rest[0], FEWEST_SEATS, MOST_SEATS, "seats_range")
    refuse_extra([word for word in money.rest[1:] if word.lower() != "players"])
    return seats


async def roll_button(ctx: HandlerContext, data: str) -> Toast:
    game_id, _, turn = data.partition(":")
    if not turn.isdecimal():
        raise Refusal("button_unknown")
    return await _roll(ctx, game_id, int(turn))


async def roll_command(ctx: HandlerContext, request: Request) -> Toast:
    games = await _games_of(ctx)
    if not games:
        raise Refusal("no_dice_game")
    game = next((game for game in games if game.to_roll[:1] == [ctx.player.id]), games[0])
    return await _roll(ctx, game.id, None)


async def _roll(ctx: HandlerContext, game_id: str, turn: int | None) -> Toast:
    game = (await make_move(ctx, game_id, "roll", turn=turn)).game
    face = game.last_face if isinstance(game, Dice) else 0
    return Toast(ctx.tr.plain("dice.rolled", die=FACES[face - 1], face=face))


async def point_to_button(ctx: HandlerContext, message: "Message") -> bool:
    if message.dice and ctx.group and await _games_of(ctx):
        raise Refusal("dice_is_no_roll")
    return False


async def _games_of(ctx: HandlerContext) -> list[Dice]:
    games = (t.game for t in await unfinished_games(ctx.database, ctx.require_group().id))
    return [game for game in games if isinstance(game, Dice) and ctx.player.id in game.roster]


class DiceCard(Card[Dice]):
    def feature(self) -> Feature:
        return Feature(
            commands=[
                Command("dice", dice_command, in_private=False),
                Command("roll", roll_command, in_private=False),
            ],
            buttons={"roll": roll_button},
            listeners=[point_to_button],
        )

    def events(self) -> Mapping[str, Callable[[View[Dice]], RenderedMessage | None]]:
        return {**super().events(), "turn": self.turn, "warning": self.warning}

    def rules(self, tr: Translator, settings: Settings) -> Markup:
        developer, house = settings.dice_developer_percent, settings.dice_house_percent
        return tr(
            "dice.rules",
            lobby=tr.duration(settings.dice_lobby_seconds),
            warning=tr.duration(settings.dice_warning_seconds),
            turn=tr.duration(settings.dice_turn_seconds),
            developer=developer,
            house=house,
            winner=100 - developer - house,
        )

    def heading(self, view: View[Dice]) -> Markup:
        terms = view.game.terms
        return view.tr(
            "dice.heading",
            id=view.game.id,
            stake=view.money(terms.stake),
            prize=view.money(terms.split(terms.stake * terms.seats)[0]),
            developer=terms.developer_percent,
            house=terms.house_percent,
            turn=view.tr.duration(terms.turn_seconds),
        )

    def terms(self, view: View[Dice]) -> Markup:
        terms = view.game.terms
        fees = {"developer": terms.developer_percent, "house": terms.house_percent}
        return view.tr("dice.terms", stake=view.money(terms.stake), **fees)

    def playing(self, view: View[Dice]) -> RenderedMessage:
        return RenderedMessage(view.tr("dice.playing", roster=view.roster(view.game.roster)))

    def turn(self, view: View[Dice]) -> RenderedMessage | None:
        """Carries the rolls so far, so that a turn costs the group one message."""
        game, tr = view.game, view.tr
        if len(game.rounds) > 1 and not game.rounds[-1]:
            tie = tr("dice.tie", tied=view.roster(game.to_roll))
            before = [*_rolls(view, game.rounds[-2]), tie]
        else:
            before = _rolls(view, game.rounds[-1])
        return self._prompt(view, "dice.turn", [*before, ""] if before else [])

    def warning(self, view: View[Dice]) -> RenderedMessage | None:
        return self._prompt(view, "dice.warning", [])

    def _prompt(self, view: View[Dice], key: str, before: list[str]) -> RenderedMessage | None:
        game, tr = view.game, view.tr
        if game.stage is not Stage.PLAYING or view.facts["turn"] != game.turn:
            return None
        player = view.names.mention(game.to_roll[0])
        text = tr(key, player=player, id=game.id, deadline=live_time(game.turn_ends_at))
        roll = Button(tr.plain("button.roll"), f"roll:{game.id}:{game.turn}", style="primary")
        return RenderedMessage(lines(*before, text), [[roll]])

    def outcome(self, view: View[Dice], ending: Ending) -> Markup:
        game, winner = view.game, ending.winners[0]
        tied = len(game.rounds) > 1
        last_rolls = {roll.player: roll for rolls in game.rounds for roll in rolls}
        out_earlier = [roll for roll in last_rolls.values() if roll not in game.rounds[-1]]
        return view.tr(
            "dice.result",
            winner=view.names.mention(winner),
            prize=view.money(ending.payouts[winner]),
            rolls=lines(
                *_rolls(view, out_earlier),
                view.tr("dice.tie_break", round=len(game.rounds)) if tied else None,
                *_rolls(view, game.rounds[-1]),
            ),
            pot=view.money(game.pot),
            developer=view.money(ending.developer),
            house=view.money(ending.house),
        )

    def draws(self, view: View[Dice]) -> list[Markup]:
        game = view.game
        return [
            view.tr("dice.draw", label=label_of(number, game.roster.index(roll.player)), roll=row)
            for number, rolls in enumerate(game.rounds, start=1)
            for roll, row in zip(rolls, _rolls(view, rolls), strict=True)
        ]


def _rolls(view: View[Dice], rolls: list[Roll]) -> list[str]:
    return [
        view.tr(
            "dice.automatic_roll" if roll.automatic else "dice.roll",
            die=FACES[roll.face - 1],
            face=roll.face,
            name=view.names(roll.player)[:NAME_IN_ROLLS],
        )
        for roll in rolls
    ]


CARD = DiceCard()
