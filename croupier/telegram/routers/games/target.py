"""Target in the chat."""

from collections.abc import Callable, Iterable, Mapping

from markupsafe import Markup

from croupier.games.moves import Ending, Stage
from croupier.games.target import ATTEMPTS, LABEL, TARGET_DIGITS, Target
from croupier.messaging.translator import Words, lines, live_time
from croupier.play.tables.store import Table
from croupier.settings import Settings
from croupier.telegram.context import Toast, Visit
from croupier.telegram.routers.feature import Command, Feature
from croupier.telegram.routers.games.card import Card, View
from croupier.telegram.routers.target import guesses, setup, setup_pages
from croupier.telegram.routers.target.choices import Plan
from croupier.telegram.routers.target.launch import check_launch, launch
from croupier.telegram.views.rendering import Button, Page

MEDALS = "🥇🥈🥉"


class TargetCard(Card[Target]):
    def feature(self) -> Feature:
        return Feature(
            commands=[
                Command("target", setup.target_command, in_private=False),
                Command("guess", guesses.guess_command, in_private=False),
            ],
            buttons={setup.NAME: setup.setup_button, "attempts": guesses.attempts_button},
            links={setup.NAME: setup.setup_link},
            listeners=[setup.take_typed_answer],
            wordings={
                "target.invitation": setup_pages.word_invitation,
                "target.setup": setup_pages.word_setup,
            },
        )

    def news(self) -> Mapping[str, Callable[[View[Target]], Page | None]]:
        return {
            **super().news(),
            "count_in": self.count_in,
            "reminder": lambda view: _hurry(view, "target.reminder"),
            "count_out": self.count_out,
            "reopened": lambda view: _hurry(view, "target.reopened"),
        }

    def named(self, game: Target) -> Iterable[int]:
        return {game.creator, *(guess.player for guess in game.leaders)}

    def rules(self, words: Words, settings: Settings) -> Markup:
        return words(
            "target.rules",
            attempts=ATTEMPTS,
            shortest=words.duration(settings.target_shortest_seconds),
            longest=words.duration(settings.target_longest_seconds),
            limit=words.duration(settings.target_member_longest_seconds),
            reopen=words.duration(settings.target_reopen_seconds),
        )

    def heading(self, view: View[Target]) -> Markup:
        game, words, terms = view.game, view.words, view.game.terms
        creator = view.names(game.creator)
        if terms.grid:
            origin = words("target.drawn", creator=creator, grid=view.money(terms.grid))
        else:
            origin = words("target.chosen", creator=creator)
        return words(
            "target.heading",
            id=game.id,
            least=view.money(terms.least),
            most=view.money(terms.most),
            attempts=ATTEMPTS,
            winner=100 - terms.burn_percent,
            burn=terms.burn_percent,
            origin=origin,
        )

    def terms(self, view: View[Target]) -> Markup:
        terms, words = view.game.terms, view.words
        return words(
            "target.terms",
            least=view.money(terms.least),
            most=view.money(terms.most),
            duration=words.duration(terms.seconds),
            pool=view.money(terms.stake),
            burn=terms.burn_percent,
            origin=words("target.to_be_drawn" if terms.is_drawn else "target.committed"),
        )

    def announcement(self, view: View[Target]) -> Markup:
        game = view.game
        creator = view.names.mention(game.creator)
        return view.words("target.announced", id=game.id, creator=creator, terms=self.terms(view))

    def lobby(self, view: View[Target]) -> Page:
        if view.game.awaits_announcement:
            return Page(view.words("target.starting", id=view.game.id), [[_cancel(view)]])
        text = view.words("target.count_in", id=view.game.id, count=view.game.count)
        return Page(text, [[_cancel(view)]])

    def waiting(self, view: View[Target]) -> Page:
        text = view.words("target.waiting", id=view.game.id, round=view.game.beacon_round)
        return Page(text, [[_cancel(view)]])

    def count_in(self, view: View[Target]) -> Page | None:
        stage = view.game.stage
        if stage is Stage.PLAYING:
            return Page(view.words("target.go", id=view.game.id))
        frames = {Stage.OPEN: self.lobby, Stage.CLOSED: self.waiting}
        return frames[stage](view) if stage in frames else None

    def playing(self, view: View[Target]) -> Page:
        game, words = view.game, view.words
        text = words(
            "target.playing",
            pool=view.money(game.pot),
            deadline=live_time(game.deadline or 0),
            guesses=sum(game.attempts.values()),
            players=len(game.attempts),
            leaders=lines(*_leaders(view)) or words("target.no_leader"),
            example=game.terms.asset.figure(game.terms.least),
        )
        attempts = Button(words.plain("button.attempts"), f"attempts:{game.id}")
        return Page(text, [[attempts] if game.attempts else [attempts, _cancel(view)]])

    def count_out(self, view: View[Target]) -> Page | None:
        return _hurry(view, "target.count_out") if view.game.count else None

    def outcome(self, view: View[Target], ending: Ending) -> Markup:
        game, best = view.game, view.game.leaders[0]
        return view.words(
            "target.result",
            how=view.words("target.exact" if best.amount == game.target else "target.closest"),
            winner=view.names.mention(best.player),
            prize=view.money(ending.payouts[best.player]),
            guess=view.money(best.amount),
            target=view.money(game.target or 0),
            pool=view.money(game.pot),
            burned=view.money(ending.burned),
        )

    def draws(self, view: View[Target]) -> list[Markup]:
        terms = view.game.terms
        return [
            view.words(
                "target.draw",
                label=LABEL,
                choices=terms.choices,
                least=view.money(terms.least),
                grid=view.money(terms.grid or 0),
            )
        ]

    def evidence(self, view: View[Target]) -> list[Markup]:
        game, words = view.game, view.words
        if game.target is None:
            return []
        key = "target.proof_drawn" if game.terms.is_drawn else "target.proof_chosen"
        found = words(key, target=view.money(game.target), digits=TARGET_DIGITS)
        ranking = words("target.proof_ranking", guesses=sum(game.attempts.values()))
        return [Markup(), found, ranking, *_leaders(view)]

    def rematch_label(self, view: View[Target]) -> str:
        terms = view.game.terms
        if terms.is_drawn and terms.stake:
            return super().rematch_label(view)
        return view.words.plain("button.target_rematch")

    async def rematch(self, visit: Visit, played: Table) -> Toast:
        """The presser is the new creator. Unless the target is drawn, they choose a new one."""
        plan, group = Plan.like(played.game.terms), visit.require_group()
        if plan.step:
            return await setup.invite(visit, played.topic, plan, in_group=False)
        await check_launch(visit, group, played.topic, plan)
        async with visit.transaction() as tx:
            await launch(tx, visit, group, played.topic, plan)
        return Toast(visit.words.plain("toast.target_started"))


def _leaders(view: View[Target]) -> list[Markup]:
    return [
        view.words(
            "target.leader", medal=medal, name=view.names(g.player), guess=view.money(g.amount)
        )
        for medal, g in zip(MEDALS, view.game.leaders, strict=False)
    ]


def _hurry(view: View[Target], key: str) -> Page | None:
    game = view.game
    if game.stage is not Stage.PLAYING:
        return None
    text = view.words(
        key,
        id=game.id,
        count=game.count,
        pool=view.money(game.pot),
        deadline=live_time(game.deadline or 0),
    )
    return Page(lines(text, *_leaders(view)[:1]))


def _cancel(view: View[Target]) -> Button:
    return Button(view.words.plain("button.cancel"), f"cancel:{view.game.id}", style="danger")


CARD = TargetCard()
