"""An address's transactions."""

from collections.abc import Awaitable, Callable
from typing import Any

from croupier.chains.solana.rpc import Rpc

# Most looks find only the few transactions since the last.
FIRST_PAGE, PAGE = 25, 1_000

Entry = dict[str, Any]


async def history_after(
    call: Callable[..., Awaitable[Any]], address: str, slot: int, options: dict[str, Any]
) -> tuple[list[Entry], Entry | None]:
    """The entries after `slot`, newest first, and the one before them if the node has it."""
    entries: list[Entry] = []
    options = options | {"limit": FIRST_PAGE}
    while True:
        page = await call("getSignaturesForAddress", address, options)
        for entry in page:
            if entry["slot"] <= slot:
                return entries, entry
            entries.append(entry)
        if len(page) < options["limit"]:
            return entries, None
        options = options | {"limit": PAGE, "before": page[-1]["signature"]}


def transaction_options(commitment: dict[str, str]) -> dict[str, Any]:
    return commitment | {"encoding": "json", "maxSupportedTransactionVersion": 1}


async def listed_transaction(rpc: Rpc, txid: str, commitment: dict[str, str]) -> Any:
    """It is known to exist, so a node that cannot show it has failed."""
    return await rpc.call(
        "getTransaction",
        txid,
        transaction_options(commitment),
        usable=lambda found: bool(found and found["meta"]),
    )


def account_keys(found: Any) -> list[str]:
    """In the order of a transaction's balances, with those from lookup tables last."""
    loaded = found["meta"].get("loadedAddresses") or {"writable": [], "readonly": []}
    listed = found["transaction"]["message"]["accountKeys"]
    return [*listed, *loaded["writable"], *loaded["readonly"]]
