"""The terms and the draws of Target, in words."""

from markupsafe import Markup

from croupier.games.target import LABEL, TARGET_DIGITS, Target
from croupier.telegram.views.explanations.view import Explanation, GameView

MEDALS = "🥇🥈🥉"


class TargetExplanation(Explanation[Target]):
    def terms(self, view: GameView[Target]) -> Markup:
        terms, tr = view.game.terms, view.tr
        return tr(
            "target.terms",
            least=view.money(terms.least),
            most=view.money(terms.most),
            duration=tr.duration(terms.seconds),
            pool=view.money(terms.stake),
            burn=terms.burn_percent,
            origin=tr("target.to_be_drawn" if terms.is_drawn else "target.committed"),
        )

    def draws(self, view: GameView[Target]) -> list[Markup]:
        terms = view.game.terms
        return [
            view.tr(
                "target.draw",
                label=LABEL,
                choices=terms.choices,
                least=view.money(terms.least),
                grid=view.money(terms.grid or 0),
            )
        ]

    def evidence(self, view: GameView[Target]) -> list[Markup]:
        game, tr = view.game, view.tr
        if game.target is None:
            return []
        key = "target.proof_drawn" if game.terms.is_drawn else "target.proof_chosen"
        found = tr(key, target=view.money(game.target), digits=TARGET_DIGITS)
        ranking = tr("target.proof_ranking", guesses=sum(game.attempts.values()))
        return [Markup(), found, ranking, *leader_lines(view)]


def leader_lines(view: GameView[Target]) -> list[Markup]:
    return [
        view.tr("target.leader", medal=medal, name=view.names(g.player), guess=view.money(g.amount))
        for medal, g in zip(MEDALS, view.game.leaders, strict=False)
    ]


EXPLANATION = TargetExplanation()
