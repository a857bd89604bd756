"""A tree of reserves, and a checked proof from it, in words."""

from markupsafe import Markup

from croupier.games.proofs.reserves import ReservesProof, Top
from croupier.messaging.translator import Translator, lines, utc


def describe_tree(tr: Translator, top: Top) -> Markup:
    total = top.asset.show(top.total)
    return tr("reserves.tree", when=utc(top.taken_at), total=total, root=top.fingerprint)


def explain_reserves(tr: Translator, proof: ReservesProof) -> Markup:
    asset = proof.asset
    return lines(
        tr("reserves_proof.checked", balance=asset.show(proof.balance), player=proof.player),
        tr("reserves_proof.asset", ticker=asset.ticker, id=asset.id),
        describe_tree(tr, proof),
        "",
        tr("reserves_proof.compare"),
        tr("reserves_proof.limits"),
    )
