"""What an address is, from its spelling and from the chain."""

import re

from eth_utils.address import to_checksum_address

from croupier.chains.contracts.code import artefact
from croupier.chains.evm.abi import MULTICALL3, calldata
from croupier.chains.evm.nodes import Node, Reverted
from croupier.chains.interface import Cause, Refused
from croupier.games.onchain.round import ONCHAIN_KINDS

# Nobody has a key below this: the zero address, the precompiles and the dead address are there.
FIRST_WALLET = 2**32


def parse_address(text: str) -> str:
    text = text.strip()
    if re.fullmatch(r"(solana:)?[1-9A-HJ-NP-Za-km-z]{32,44}", text) and not _is_bare_hex(text):
        raise Refused(Cause.OTHER_CHAIN, "a Solana address")
    # Wallets put the scheme in front in their QR codes.
    if not (match := re.fullmatch(r"(?:ethereum:)?0[xX]([0-9a-fA-F]{40})", text)):
        raise Refused(Cause.NOT_AN_ADDRESS, "an address is 0x and 40 hexadecimal digits")
    digits = match[1]
    address = to_checksum_address("0x" + digits.lower())
    # An address all in one case carries no checksum.
    if digits not in (digits.lower(), digits.upper(), address[2:]):
        raise Refused(Cause.BAD_CHECKSUM, "its capitals do not fit, so it is mistyped")
    if int(digits, 16) < FIRST_WALLET or address == MULTICALL3:
        raise Refused(Cause.NOT_A_WALLET, "what is sent to this address is lost")
    return address


def _is_bare_hex(text: str) -> bool:
    return re.fullmatch(r"[0-9a-fA-F]{40}", text) is not None


async def refuse_a_contract_that_keeps_it(node: Node, address: str, code: str) -> None:
    """Other code is welcome: smart wallets and delegated accounts have it."""
    if any(code.startswith(artefact(kind).bytecode_runtime) for kind in ONCHAIN_KINDS):
        raise Refused(Cause.NOT_A_WALLET, "this is a game's contract, which cannot send it back")
    for signature in ("totalSupply()", "decimals()"):
        try:
            answer = await node.answer(
                "eth_call", {"to": address, "data": calldata(signature)}, "latest"
            )
        except Reverted:
            return
        if answer == "0x":
            return
    raise Refused(Cause.MINT, "this is a token's contract, not a wallet")
