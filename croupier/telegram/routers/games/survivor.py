"""Survivor in the chat."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from croupier.games.moves import Ending
from croupier.games.survivor import (
    FEWEST_PLAYERS,
    MOST_SEATS,
    Survivor,
    SurvivorTerms,
    label_of,
    reward,
)
from croupier.ledger.assets import enabled_assets
from croupier.messaging.translator import Words, lines, live_time
from croupier.money.amounts import find_asset
from croupier.money.assets import Asset
from croupier.players.people import names_of
from croupier.settings import Settings
from croupier.telegram.context import Request, Toast, Visit
from croupier.telegram.routers.arguments import Money, default_asset, read_duration, read_money
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.games.card import Card, View
from croupier.telegram.routers.offers import offer_tables
from croupier.telegram.routers.seating import make_move, open_game
from croupier.telegram.views.rendering import Button, Names, Page

SHORTEST_WAIT_SECONDS = 60
ETH_STAKE = 5 * 10**14
# With no stake before it. "2m" is not among these, because as an amount it is two million.
WAIT_ALONE = re.compile(r"[\d.,]+ ?(s|secs?|seconds?|mins?|minutes?)", re.IGNORECASE)


def survivor_terms(settings: Settings, asset: Asset, stake: int, wait: float) -> SurvivorTerms:
    return SurvivorTerms(
        asset=asset,
        stake=stake,
        seats=MOST_SEATS,
        lobby_seconds=settings.survivor_lobby_seconds,
        wait_seconds=wait,
        elimination_seconds=settings.survivor_elimination_seconds,
        cooldown_seconds=settings.survivor_cooldown_seconds,
        overdue_seconds=settings.survivor_overdue_seconds,
    )


def default_stake(asset: Asset) -> int:
    is_ether = asset.address is None and asset.decimals == 18 and "ETH" in asset.ticker.upper()
    return ETH_STAKE if is_ether else asset.usual_stakes[0]


async def survivor_command(visit: Visit, request: Request) -> None:
    visit.require_group()
    longest = visit.settings.survivor_wait_seconds
    shortest = min(SHORTEST_WAIT_SECONDS, longest)
    # Typed bare, it means the default stake. A button that chose only the game has not agreed one.
    if visit.is_press and not request.words:
        waits = {visit.words.duration(wait): [f"{wait:.2f}s"] for wait in (shortest, longest)}
        raise await offer_tables(
            visit, request, waits, lambda asset: [n * default_stake(asset) for n in (1, 5, 10)]
        )
    money = await _default_money(visit, request.words) or await read_money(visit, request)
    wait = read_duration(visit, money.rest, shortest, longest) if money.rest else longest
    terms = survivor_terms(visit.settings, money.asset, money.units, wait)
    await open_game(visit, "survivor", terms)


async def _default_money(visit: Visit, words: Sequence[str]) -> Money | None:
    """None if the command names a stake."""
    assets = await enabled_assets(visit.database)
    named = find_asset(words[0], assets) if words else None
    rest = list(words[1:] if named else words)
    if rest and not WAIT_ALONE.fullmatch(" ".join(rest)):
        return None
    asset = named or default_asset(visit, assets)
    return Money(asset, default_stake(asset), rest)


async def trigger_button(visit: Visit, game_id: str) -> Toast:
    game = (await make_move(visit, game_id, "trigger")).game
    if not isinstance(game, Survivor) or (game.ending and not game.ending.played):
        return Toast(visit.words.plain("refund.no_eliminations"))
    view = View(game, visit.words, Names(await names_of(visit.database, game.just_out)), {})
    return Toast(
        visit.words.plain(
            "survivor.triggered",
            count=len(game.just_out),
            reward=view.money(_reward_of(game, visit.player.id)),
            names=view.few(game.just_out),
        )
    )


class SurvivorCard(Card[Survivor]):
    def feature(self) -> Feature:
        return Feature(
            commands=[Command("survivor", survivor_command, in_private=False)],
            buttons={"trigger": trigger_button},
        )

    def rules(self, words: Words, settings: Settings) -> Markup:
        return words(
            "survivor.rules",
            lobby=words.duration(settings.survivor_lobby_seconds),
            wait=words.duration(settings.survivor_wait_seconds),
            interval=words.duration(settings.survivor_elimination_seconds),
            cooldown=words.duration(settings.survivor_cooldown_seconds),
            overdue=words.duration(settings.survivor_overdue_seconds),
        )

    def heading(self, view: View[Survivor]) -> Markup:
        game = view.game
        return view.words(
            "survivor.heading",
            id=game.id,
            stake=view.money(game.terms.stake),
            pot=view.money(game.pot),
            interval=view.words.duration(game.terms.elimination_seconds),
        )

    def terms(self, view: View[Survivor]) -> Markup:
        return view.words("survivor.terms", stake=view.money(view.game.terms.stake))

    def lobby_deadline(self, view: View[Survivor]) -> Markup:
        game, words = view.game, view.words
        key = "survivor.alone" if len(game.roster) < FEWEST_PLAYERS else "survivor.waiting"
        return words(key, wait=words.duration(game.terms.wait_seconds), when=view.deadline)

    def playing(self, view: View[Survivor]) -> Page:
        game, words = view.game, view.words
        alive, ready = game.alive, live_time(game.trigger_at)
        text = lines(
            words("survivor.playing", left=len(alive), of=len(game.roster), who=view.roster(alive)),
            words("survivor.just_out", names=view.few(game.just_out)) if game.just_out else None,
            words("survivor.next", ready=ready, overdue=view.deadline),
        )
        trigger = Button(words.plain("button.trigger"), f"trigger:{game.id}", style="primary")
        return Page(text, [[trigger]])

    def outcome(self, view: View[Survivor], ending: Ending) -> Markup:
        game, words, winner = view.game, view.words, ending.winners[0]
        triggerers = [player for player, _ in game.carried_out.most_common()]
        rewards = sum(_reward_of(game, player) for player in triggerers)
        return words(
            "survivor.result",
            winner=view.names.mention(winner),
            players=len(game.roster),
            prize=view.money(game.pot - rewards),
            rewards=words(
                "survivor.rewards" if triggerers else "survivor.no_rewards",
                amount=view.money(rewards),
                names=view.few(triggerers),
            ),
            pot=view.money(game.pot),
        )

    def draws(self, view: View[Survivor]) -> list[Markup]:
        return [
            view.words(
                "survivor.draw" if each.by else "survivor.overdue_draw",
                label=label_of(number),
                name=view.names(each.player),
                by=each.by and view.names(each.by),
            )
            for number, each in enumerate(view.game.eliminations, start=1)
        ]


def _reward_of(game: Survivor, player: int) -> int:
    return reward(game.pot, game.carried_out[player], len(game.roster) - 1)


CARD = SurvivorCard()
