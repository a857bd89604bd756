"""Finds deposits. Balances say where to look, and history says what happened.

Only our own sweeps take from a deposit address. So if its balance is as the cursor left it and no
sweep is outstanding, nothing arrived. A cursor holds a slot and not a signature, since a node may
forget a signature; it moves only when the history adds up to the balance.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Any

import structlog

from croupier.chains.interface import Deposit, OwnTransactions, Scan, Token, Unreachable, Watch
from croupier.chains.solana.accounts import Account, Accounts
from croupier.chains.solana.rpc import FINAL, Rpc

PAGE = 1_000
log = structlog.get_logger()


@dataclass(frozen=True)
class Scanner:
    rpc: Rpc
    accounts: Accounts

    async def scan(self, watches: Sequence[Watch], ours: OwnTransactions) -> Scan:
        holders = [await self.accounts.holder(watch.address, watch.token) for watch in watches]
        accounts = await self.accounts.read(holders)
        sweeps = defaultdict(set)
        for own in await ours():
            sweeps[own.address, own.token].add(own.txid)
        scan = Scan()
        for watch, holder, account in zip(watches, holders, accounts, strict=True):
            swept = sweeps.get((watch.address, watch.token), set())
            known = watch.cursor["balance"] if watch.cursor else 0
            if swept or account.balance(watch.token) != known:
                try:
                    await self._catch_up(scan, watch, str(holder), account, swept)
                except Unreachable as error:
                    # One unreadable history must not hold up the others' deposits.
                    log.warning("deposit history unread", address=watch.address, why=str(error))
        return scan

    async def _catch_up(
        self, scan: Scan, watch: Watch, holder: str, account: Account, swept: set[str]
    ) -> None:
        cursor = watch.cursor or {"slot": watch.since, "balance": 0}
        if account.slot <= cursor["slot"]:
            return
        slot, balance, seen, deposits = cursor["slot"], cursor["balance"], set(), []
        async for entry in self._history(holder, account.slot):
            txid = entry["signature"]
            if entry["slot"] <= cursor["slot"]:
                if watch.cursor is None:
                    # What the address held before it was ours is nobody's deposit.
                    balance += (await self._balances(txid, holder, watch.token))[1]
                break
            seen.add(txid)
            slot = max(slot, entry["slot"])
            if entry["err"] is None:
                before, after = await self._balances(txid, holder, watch.token)
                balance += after - before
                if after > before and txid not in swept:
                    deposits.append(Deposit(watch, txid, after - before, txid))
        scan.deposits += reversed(deposits)
        if balance == account.balance(watch.token):
            scan.cursors[watch] = {"slot": slot, "balance": balance}
            scan.accounted |= seen & swept
        else:
            scan.unexplained.append(watch)
            self.rpc.demote(self.rpc.nodes[0])

    async def _history(self, holder: str, up_to_slot: int) -> AsyncIterator[dict[str, Any]]:
        """Newest first."""
        options = FINAL | {"limit": PAGE, "minContextSlot": up_to_slot}
        while True:
            page = await self.rpc.call("getSignaturesForAddress", holder, options)
            for entry in page:
                if entry["slot"] <= up_to_slot:
                    yield entry
            if len(page) < PAGE:
                return
            options = options | {"before": page[-1]["signature"]}

    async def _balances(self, txid: str, holder: str, token: Token) -> tuple[int, int]:
        """What `holder` had before and after a transaction."""
        options = FINAL | {"encoding": "json", "maxSupportedTransactionVersion": 1}
        found = await self.rpc.call("getTransaction", txid, options)
        if found is None or found["meta"] is None:
            self.rpc.demote(self.rpc.nodes[0])
            raise Unreachable(f"The Solana RPC lists {txid} but cannot show it")
        meta = found["meta"]
        loaded = meta.get("loadedAddresses") or {"writable": [], "readonly": []}
        listed = found["transaction"]["message"]["accountKeys"]
        index = [*listed, *loaded["writable"], *loaded["readonly"]].index(holder)
        if token.address is None:
            return meta["preBalances"][index], meta["postBalances"][index]
        before, after = (
            sum(
                int(entry["uiTokenAmount"]["amount"])
                for entry in meta.get(side) or []
                if (entry["accountIndex"], entry["mint"]) == (index, token.address)
            )
            for side in ("preTokenBalances", "postTokenBalances")
        )
        return before, after
