"""The transactions that the hot wallet has signed. It pays the fee of every one of ours."""

import asyncio
from collections import Counter
from typing import Any

from croupier.chains.interface import (
    Known,
    SentTransaction,
    Signed,
    SignedAudit,
    Trace,
    Unreachable,
)
from croupier.chains.solana.rpc import FINAL, Rpc

CONFIRMED = {"commitment": "confirmed"}
# Most looks find only the few transactions since the last.
FIRST_PAGE, PAGE = 25, 1_000


async def audit_signed(rpc: Rpc, hot: str, since: int, known: Known) -> SignedAudit:
    """`since` is a slot."""
    entries = await _entries_after(rpc, hot, since)
    listed = [
        SentTransaction(hot, None, entry["signature"]) for entry in entries if entry["err"] is None
    ]
    others = set(listed) - await known(listed)
    suspects = [sent for sent in reversed(listed) if sent in others]
    signed = await asyncio.gather(*(_is_signed(rpc, sent) for sent in suspects))
    final = [entry["slot"] for entry in entries if entry["confirmationStatus"] == "finalized"]
    unknown = [sent for sent, is_ours in zip(suspects, signed, strict=True) if is_ours]
    return SignedAudit(unknown, max(final, default=since))


async def _entries_after(rpc: Rpc, address: str, slot: int) -> list[dict[str, Any]]:
    """Newest first."""
    entries: list[dict[str, Any]] = []
    options: dict[str, Any] = CONFIRMED | {"limit": FIRST_PAGE, "minContextSlot": slot}
    while True:
        page = await rpc.call("getSignaturesForAddress", address, options)
        entries += [entry for entry in page if entry["slot"] > slot]
        if len(page) < options["limit"] or page[-1]["slot"] <= slot:
            return entries
        options = options | {"limit": PAGE, "before": page[-1]["signature"]}


async def _fetch(rpc: Rpc, sent: SentTransaction, commitment: dict[str, str]) -> Any:
    options = commitment | {"encoding": "json", "maxSupportedTransactionVersion": 1}
    return await rpc.call("getTransaction", sent.txid, options)


async def _is_signed(rpc: Rpc, sent: SentTransaction) -> bool:
    """Anybody can put a transaction in an address's history, by sending it something."""
    if (found := await _fetch(rpc, sent, CONFIRMED)) is None:
        rpc.demote(rpc.nodes[0])
        raise Unreachable(f"The Solana RPC lists {sent.txid} but cannot show it")
    message = found["transaction"]["message"]
    return sent.sender in message["accountKeys"][: message["header"]["numRequiredSignatures"]]


async def trace(rpc: Rpc, sent: SentTransaction) -> Trace | None:
    found = await _fetch(rpc, sent, FINAL)
    if sent.txid is None or found is None or found["meta"] is None:
        return None
    token, changes = _changes(found)
    signed = Signed(sent.txid, b"", sent.sender)
    source, receiver = min(changes, key=changes.__getitem__), max(changes, key=changes.__getitem__)
    # A burn has no receiver, and is addressed to its mint.
    to = receiver if changes[receiver] > 0 else token or source
    return Trace(signed, token, source, to, -min(changes[source], 0))


def _changes(found: Any) -> tuple[str | None, Counter[str]]:
    """The token that moved, or else the coin, and what each owner gained of it before the fee."""
    meta, keys = found["meta"], found["transaction"]["message"]["accountKeys"]
    tokens: dict[str, Counter[str]] = {}
    for side, sign in (("preTokenBalances", -1), ("postTokenBalances", 1)):
        for entry in meta.get(side) or []:
            amount = sign * int(entry["uiTokenAmount"]["amount"])
            tokens.setdefault(entry["mint"], Counter())[entry["owner"]] += amount
    for mint, changes in tokens.items():
        if any(changes.values()):
            return mint, changes
    balances = zip(keys, meta["preBalances"], meta["postBalances"], strict=False)
    lamports = Counter({key: after - before for key, before, after in balances})
    lamports[keys[0]] += meta["fee"]
    return None, lamports
