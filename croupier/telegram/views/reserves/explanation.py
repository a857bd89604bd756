"""A tree of reserves, and a checked proof from it, in words."""

from markupsafe import Markup

from croupier.games.proofs.reserves import ReservesProof, Top
from croupier.messaging.translator import Words, lines, utc


def describe_tree(words: Words, top: Top) -> Markup:
    total = top.asset.show(top.total)
    return words("reserves.tree", when=utc(top.taken_at), total=total, root=top.fingerprint)


def explain_reserves(words: Words, proof: ReservesProof) -> Markup:
    asset = proof.asset
    return lines(
        words("reserves_proof.checked", balance=asset.show(proof.balance), player=proof.player),
        words("reserves_proof.asset", ticker=asset.ticker, id=asset.id),
        describe_tree(words, proof),
        "",
        words("reserves_proof.compare"),
        words("reserves_proof.limits"),
    )
