"""The terms and the draws of Survivor, in words."""

from markupsafe import Markup

from croupier.games.survivor import (
    Survivor,
    label_of,
)
from croupier.telegram.views.explanations.view import Explanation, GameView


class SurvivorExplanation(Explanation[Survivor]):
    def terms(self, view: GameView[Survivor]) -> Markup:
        return view.tr("survivor.terms", stake=view.money(view.game.terms.stake))

    def draws(self, view: GameView[Survivor]) -> list[Markup]:
        return [
            view.tr(
                "survivor.draw" if each.by else "survivor.overdue_draw",
                label=label_of(number),
                name=view.names(each.player),
                by=each.by and view.names(each.by),
            )
            for number, each in enumerate(view.game.eliminations, start=1)
        ]


EXPLANATION = SurvivorExplanation()
