"""Every token that a wallet holds, listed or not."""

import base64

from solders.token.state import Mint, TokenAccount
from spl.token.constants import TOKEN_2022_PROGRAM_ID, TOKEN_PROGRAM_ID

from croupier.chains.interface import Token
from croupier.chains.solana.accounts import MINT_SIZE, TOKEN_ACCOUNT_SIZE, Accounts
from croupier.chains.solana.rpc import FINAL, Rpc


async def tokens_at(rpc: Rpc, accounts: Accounts, wallet: str) -> dict[Token, int]:
    """Only associated token accounts count, since no other is ever spent from."""
    states = {}
    for program in (TOKEN_PROGRAM_ID, TOKEN_2022_PROGRAM_ID):
        only, options = {"programId": str(program)}, FINAL | {"encoding": "base64"}
        for found in (await rpc.call("getTokenAccountsByOwner", wallet, only, options))["value"]:
            data = base64.b64decode(found["account"]["data"][0])
            if (state := TokenAccount.from_bytes(data[:TOKEN_ACCOUNT_SIZE])).amount:
                states[found["pubkey"]] = state
    mints = await accounts.read([state.mint for state in states.values()])
    held = {}
    for (holder, state), mint in zip(states.items(), mints, strict=True):
        token = Token(str(state.mint), Mint.from_bytes(mint.data[:MINT_SIZE]).decimals)
        if holder == str(await accounts.holder(wallet, token)):
            held[token] = state.amount
    return held
