"""The terms and the draws of Ruglette, in words."""

from markupsafe import Markup

from croupier.games.ruglette import (
    REMAINDER_LABEL,
    Ruglette,
    label_of,
)
from croupier.telegram.views.explanations.view import Explanation, GameView


class RugletteExplanation(Explanation[Ruglette]):
    def terms(self, view: GameView[Ruglette]) -> Markup:
        game = view.game
        counts = {"losers": game.losers_due, "entries": len(game.roster)}
        return view.tr("ruglette.terms", stake=view.money(game.terms.stake), **counts)

    def draws(self, view: GameView[Ruglette]) -> list[Markup]:
        game, tr = view.game, view.tr
        first = view.names(game.remainder_from or 0)
        return [
            *(
                tr("ruglette.draw", label=label_of(number), name=view.names(loser))
                for number, loser in enumerate(game.losers, start=1)
            ),
            tr("ruglette.remainder_draw", label=REMAINDER_LABEL, name=first),
        ]


EXPLANATION = RugletteExplanation()
