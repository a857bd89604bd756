"""What LiteSVM lacks of a chain: slots, expiring blockhashes, history and a journal."""

import base64
import hashlib
import json
import secrets
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solders.account import Account
from solders.hash import Hash
from solders.keypair import Keypair
from solders.litesvm import LiteSVM
from solders.pubkey import Pubkey
from solders.system_program import ID as SYSTEM_PROGRAM_ID
from solders.transaction import VersionedTransaction
from solders.transaction_metadata import FailedTransactionMetadata

from croupier.runtime.embedded.files import append_whole

BLOCKHASH_BLOCKS = 150
FAUCET = Keypair.from_seed(hashlib.sha256(b"croupier faucet").digest())
_FIRST_SLOT = 1_000


@dataclass(frozen=True)
class Result:
    error: Any
    logs: list[str]
    units: int
    fee: int


@dataclass(frozen=True)
class Landed:
    slot: int
    transaction: VersionedTransaction
    result: Result
    before: list[Account | None]
    after: list[Account | None]

    @property
    def txid(self) -> str:
        return str(self.transaction.signatures[0])


def block_height(slot: int) -> int:
    """Every tenth slot has no block, so code that mixes up slot and height goes wrong."""
    return slot - slot // 10


def _result(outcome: Any) -> Result:
    failed = isinstance(outcome, FailedTransactionMetadata)
    meta = outcome.meta() if hasattr(outcome, "meta") else outcome
    error = json.loads(outcome.to_json())["err"] if failed else None
    fee = json.loads(meta.to_json())["fee"]
    return Result(error, meta.logs(), meta.compute_units_consumed(), fee)


class Bank:
    def __init__(self, directory: Path | None, slot_seconds: float) -> None:
        self.svm = LiteSVM().with_blockhash_check(False).with_transaction_history(0)
        self.svm.with_sigverify(False)  # Simulations are unsigned; `sendTransaction` checks.
        self.svm.set_account(FAUCET.pubkey(), Account(2**63, b"", SYSTEM_PROGRAM_ID))
        self.landed: dict[str, Landed] = {}
        self.history: defaultdict[Pubkey, list[Landed]] = defaultdict(list)
        self._slot_seconds = slot_seconds
        self._journal = directory / "journal.jsonl" if directory else None
        self._slot = _FIRST_SLOT
        self._start = time.time()
        self.genesis_hash = str(Hash(secrets.token_bytes(32)))
        if self._journal and self._journal.exists() and self._journal.stat().st_size:
            self._replay(self._journal)
        else:
            self._write(genesis=self.genesis_hash, start=self._start)

    def _write(self, **entry: Any) -> None:
        if self._journal:
            self._journal.parent.mkdir(parents=True, exist_ok=True)
            append_whole(self._journal, f"{json.dumps(entry)}\n".encode())

    def _replay(self, journal: Path) -> None:
        for entry in map(json.loads, journal.read_text().splitlines()):
            self.genesis_hash = entry.get("genesis", self.genesis_hash)
            self._start = entry.get("start", self._start)
            if "raw" in entry:
                self._slot = entry["slot"]
                self._run(VersionedTransaction.from_bytes(base64.b64decode(entry["raw"])))

    @property
    def slot(self) -> int:
        """Follows the wall clock, even while the server is down, and never goes back."""
        elapsed = int((time.time() - self._start) / self._slot_seconds)
        self._slot = max(self._slot, _FIRST_SLOT + elapsed)
        return self._slot

    def skip(self, slots: int) -> None:
        self._start -= slots * self._slot_seconds
        self._write(start=self._start)

    def block_time(self, slot: int) -> int:
        return int(self._start + (slot - _FIRST_SLOT) * self._slot_seconds)

    def blockhash(self, height: int) -> Hash:
        digest = hashlib.sha256(f"{self.genesis_hash}{height}".encode()).digest()
        return Hash(digest[:24] + height.to_bytes(8))

    def is_fresh(self, blockhash: Hash) -> bool:
        height = int.from_bytes(bytes(blockhash)[24:])
        age = block_height(self.slot) - height
        return blockhash == self.blockhash(height) and 0 <= age <= BLOCKHASH_BLOCKS

    def objection(self, transaction: VersionedTransaction) -> str | None:
        """Why no block would take the transaction."""
        if str(transaction.signatures[0]) in self.landed:
            return "AlreadyProcessed"
        return None if self.is_fresh(transaction.message.recent_blockhash) else "BlockhashNotFound"

    def simulate(self, transaction: VersionedTransaction) -> Result:
        return _result(self.svm.simulate_transaction(transaction))

    def execute(self, transaction: VersionedTransaction) -> Landed | None:
        if self.objection(transaction):
            return None
        self._write(slot=self._slot, raw=base64.b64encode(bytes(transaction)).decode())
        return self._run(transaction)

    def _run(self, transaction: VersionedTransaction) -> Landed | None:
        keys = transaction.message.account_keys
        before = [self._current(key) for key in keys]
        result = _result(self.svm.send_transaction(transaction))
        after = [self._current(key) for key in keys]
        if result.error and before[0] == after[0]:
            return None  # Not even the fee could be paid.
        landed = Landed(self._slot, transaction, result, before, after)
        self.landed[landed.txid] = landed
        for key in keys:
            self.history[key].append(landed)
        return landed

    def _current(self, key: Pubkey) -> Account | None:
        account = self.svm.get_account(key)
        if account and account.executable:
            # History would otherwise hold a copy of each program for each transaction.
            return Account(account.lamports, b"", account.owner, executable=True)
        return account if account and account.lamports else None

    def account(self, key: Pubkey, slot: int) -> Account | None:
        """The account as it was at the end of `slot`."""
        account = self._current(key)
        for landed in reversed(self.history.get(key, [])):
            if landed.slot <= slot:
                break
            account = landed.before[landed.transaction.message.account_keys.index(key)]
        return account
