"""Addresses as wallets and explorers put them on the clipboard."""

import re
from collections.abc import Iterable

from croupier.chains.interface import Chain
from croupier.refusal import BadInput
from croupier.settings import Settings

SHORTEST_ADDRESS = 32
AROUND = "<>()[]\"'`“”‘’«»,.;!"
# EIP-3770's prefixes, which Safe copies with an address.
SHORT_NAMES = {
    "eth": 1,
    "oeth": 10,
    "bnb": 56,
    "gno": 100,
    "matic": 137,
    "pol": 137,
    "base": 8453,
    "arb1": 42161,
    "avax": 43114,
    "basesep": 84532,
    "sep": 11155111,
}
ADDRESS = r"(?P<address>[0-9a-z]{32,44})"
ETHEREUM, ON_CHAIN = r"ethereum:(?://)?(?:pay-)?", r"(?:@(?P<chain>\d{1,18}))?"
FORMS = [
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        # Solana Pay. A payment that needs a memo or a reference would be lost without it.
        rf"solana:(?://)?{ADDRESS}(?!.*[?&](?:memo|reference)=)/?(?:\?.*)?",
        # EIP-681. In a token's link the first address is the token's own.
        rf"{ETHEREUM}{ADDRESS}{ON_CHAIN}/?(?:\?.*)?",
        rf"{ETHEREUM}\w+{ON_CHAIN}/transfer\?(?:.*&)?address={ADDRESS}(?:&.*)?",
        # CAIP-10.
        rf"eip155:(?P<chain>\d{{1,18}}):{ADDRESS}",
        rf"solana:\w+:{ADDRESS}",
        rf"(?P<chain>{'|'.join(SHORT_NAMES)}):{ADDRESS}",
        # An explorer's page of an account, and not of a token or a transaction.
        rf"(?:https?://)?[\w.:-]+/(?:[\w-]+/)*(?:address|accounts?|profile)/{ADDRESS}(?:[/?#].*)?",
    )
]


def bare_address(word: str) -> str:
    """Without what a message, a wallet or an explorer puts around it. A short word stays."""
    if len(word) < SHORTEST_ADDRESS:
        return word
    return _parts(word).get("address") or word.strip(AROUND)


def check_network(settings: Settings, words: Iterable[str], chain: Chain, ticker: str) -> None:
    """A contract wallet exists only on the chain that its link names."""
    network = settings.evm.get(chain.name)
    for named in filter(None, (_parts(word).get("chain") for word in words)):
        if network is None or network.chain_id != int(SHORT_NAMES.get(named.lower(), named)):
            raise BadInput("address_other_chain", ticker=ticker, chain=chain.title)


def _parts(word: str) -> dict[str, str | None]:
    matches = (form.fullmatch(word.strip(AROUND)) for form in FORMS)
    return next((match.groupdict() for match in matches if match), {})
