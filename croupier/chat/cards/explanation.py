"""A checked proof in words, for the chat and for `croupier verify`."""

from markupsafe import Markup

from croupier.chat.cards.card import View
from croupier.chat.cards.registry import card_of
from croupier.chat.catalogue import Words, lines, utc
from croupier.chat.pages import Names
from croupier.games.kinds import AnyGame
from croupier.games.proof import Proof

# What a brief explanation allows each of its three lists, so that it fits one message.
BRIEF_LIST_CHARACTERS = 500


def explain(words: Words, proof: Proof, game: AnyGame, *, brief: bool = False) -> Markup:
    view = View(game, words, Names(proof.names), {})
    beacon = game.deal.beacon
    parts: list[str | None] = [
        words("proof.title" if beacon.is_quicknet else "proof.test_title", id=game.id),
        words("proof.seed", commitment=game.deal.commitment, seed=proof.seed),
    ]
    if game.closed_at is not None and game.beacon_round is not None:
        seats = [words("proof.seat", name=view.names(player), id=player) for player in game.roster]
        parts += [
            "",
            words("proof.closed", when=utc(game.closed_at)) if seats else None,
            *cut(words, seats, brief),
            words(
                "proof.round", round=game.beacon_round, due=utc(beacon.time_of(game.beacon_round))
            ),
            _witness(words, proof),
        ]
    if game.signature:
        parts += ["", words("proof.draws"), *cut(words, card_of(game.kind).draws(view), brief)]
    parts += card_of(game.kind).evidence(view, proof)
    if ending := game.ending:
        paid = [(view.names(player), amount) for player, amount in ending.payouts.items()]
        paid += [
            (words(f"proof.{part}"), getattr(ending, part))
            for part in ("developer", "house", "burned")
        ]
        rows = [words("proof.paid", name=name, amount=view.money(n)) for name, n in paid if n]
        parts += ["", words("proof.pot", pot=view.money(game.pot)), *cut(words, rows, brief)]
        parts.append(None if ending.played else words(f"refund.{ending.reason}"))
    return lines(*parts)


def _witness(words: Words, proof: Proof) -> Markup:
    if proof.announced_at is None:
        return words("proof.unannounced")
    key = "proof.witnessed" if proof.is_witnessed else "proof.late"
    return words(key, when=utc(proof.announced_at))


def cut(words: Words, rows: list[Markup], brief: bool) -> list[Markup]:
    room = BRIEF_LIST_CHARACTERS
    for shown, row in enumerate(rows):
        room -= len(row)
        if brief and room < 0:
            return [*rows[:shown], words("proof.more", count=len(rows) - shown)]
    return rows
