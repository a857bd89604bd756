"""A checked on-chain round in words, for the chat and for `croupier verify`."""

from markupsafe import Markup

from croupier.games.onchain.survivor import SurvivorRound
from croupier.games.proofs.onchain import RoundProof, check_round
from croupier.messaging.translator import Translator, lines, utc
from croupier.money.assets import Asset
from croupier.telegram.views.explanations.view import cut


def explain_round(tr: Translator, proof: RoundProof, brief: bool) -> Markup:
    def name(address: str) -> str:
        return f"{address} ({proof.names[address]})" if address in proof.names else address

    state, deployment, beacon = check_round(proof), proof.deployment, proof.deployment.beacon
    coin = Asset(id="coin", ticker=proof.ticker, decimals=18)
    title = "onchain_proof.title" if beacon.is_quicknet else "onchain_proof.test_title"
    seats = [tr("onchain_proof.seat", name=name(player)) for player in state.roster]
    if isinstance(state, SurvivorRound):
        outs = [(each.player, each.beacon_round) for each in state.eliminations]
    else:
        outs = [(player, state.first_beacon) for player in state.lost]
    draws = [tr("onchain_proof.out", name=name(player), round=number) for player, number in outs]
    paid = [
        tr("proof.paid", name=name(player), amount=coin.show(amount))
        for player, amount in (state.payouts or {}).items()
    ]
    return lines(
        tr(title, game=deployment.kind.title(), id=state.label),
        tr(
            "onchain_proof.where",
            address=deployment.address,
            chain_id=deployment.chain_id,
            txid=proof.events[-1].txid,
        ),
        tr("onchain.late_join") if proof.late_join else None,
        "",
        tr("proof.closed", when=utc(state.deadline)),
        *cut(tr, seats, brief),
        *(["", tr("onchain_proof.draws"), *cut(tr, draws, brief)] if draws else []),
        "",
        tr("proof.pot", pot=coin.show(state.pot)),
        *cut(tr, paid, brief),
        tr("onchain.cancelled") if state.cancelled else None,
    )
