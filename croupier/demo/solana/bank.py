"""What LiteSVM lacks of a chain: slots, expiring blockhashes, history and a journal."""

import base64
import hashlib
import json
import secrets
import struct
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from solders.account import Account
from solders.address_lookup_table_account import ID as LOOKUP_TABLE_PROGRAM_ID
from solders.address_lookup_table_account import AddressLookupTable, AddressLookupTableAccount
from solders.compute_budget import ID as COMPUTE_BUDGET_ID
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
    loaded: dict[str, list[Pubkey]]  # From lookup tables: the writable, then the read-only.
    keys: list[Pubkey]  # All of them.

    @property
    def txid(self) -> str:
        return str(self.transaction.signatures[0])


def block_height(slot: int) -> int:
    """Every tenth slot has no block, so code that mixes up slot and height goes wrong."""
    return slot - slot // 10


def unit_price(transaction: VersionedTransaction) -> int:
    message = transaction.message
    for step in message.instructions:
        if message.account_keys[step.program_id_index] == COMPUTE_BUDGET_ID and step.data[0] == 3:
            return int.from_bytes(step.data[1:], "little")
    return 0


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
        self.least_unit_price = 0  # Blocks are full, and leave out what offers less.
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
            if "table" in entry:
                self._set_table(Pubkey.from_string(entry["table"]), entry["addresses"])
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

    def is_fresh(self, blockhash: Hash, slot: int) -> bool:
        height = int.from_bytes(bytes(blockhash)[24:])
        age = block_height(slot) - height
        return blockhash == self.blockhash(height) and 0 <= age <= BLOCKHASH_BLOCKS

    def objection(self, transaction: VersionedTransaction) -> str | None:
        """Why no block would take the transaction."""
        if str(transaction.signatures[0]) in self.landed:
            return "AlreadyProcessed"
        is_fresh = self.is_fresh(transaction.message.recent_blockhash, self.slot)
        return None if is_fresh else "BlockhashNotFound"

    def add_lookup_table(self, addresses: list[str]) -> AddressLookupTableAccount:
        key = Keypair().pubkey()
        self._write(table=str(key), addresses=addresses)
        self._set_table(key, addresses)
        return AddressLookupTableAccount(key, list(map(Pubkey.from_string, addresses)))

    def _set_table(self, key: Pubkey, addresses: list[str]) -> None:
        # Never deactivated, with all of its addresses in use, and with no authority.
        header = struct.pack("<IQQB35x", 1, 2**64 - 1, 0, len(addresses))
        data = header + b"".join(bytes(Pubkey.from_string(each)) for each in addresses)
        rent = self.svm.minimum_balance_for_rent_exemption(len(data))
        self.svm.set_account(key, Account(rent, data, LOOKUP_TABLE_PROGRAM_ID))

    def _look_up(self, transaction: VersionedTransaction) -> dict[str, list[Pubkey]]:
        loaded: dict[str, list[Pubkey]] = {"writable": [], "readonly": []}
        for lookup in getattr(transaction.message, "address_table_lookups", []):
            table = self.svm.get_account(lookup.account_key)
            if table is None or table.owner != LOOKUP_TABLE_PROGRAM_ID:
                raise ValueError("Transaction loads an address table account that doesn't exist")
            addresses = AddressLookupTable.deserialize(table.data).addresses
            loaded["writable"] += [addresses[index] for index in lookup.writable_indexes]
            loaded["readonly"] += [addresses[index] for index in lookup.readonly_indexes]
        return loaded

    def simulate(self, transaction: VersionedTransaction) -> Result:
        return _result(self.svm.simulate_transaction(transaction))

    def execute(self, transaction: VersionedTransaction) -> Landed | None:
        if self.objection(transaction):
            return None
        self._look_up(transaction)  # What cannot be run must not reach the journal.
        self._write(slot=self._slot, raw=base64.b64encode(bytes(transaction)).decode())
        return self._run(transaction)

    def _run(self, transaction: VersionedTransaction) -> Landed | None:
        loaded = self._look_up(transaction)
        keys = [*transaction.message.account_keys, *loaded["writable"], *loaded["readonly"]]
        before = [self._current(key) for key in keys]
        result = _result(self.svm.send_transaction(transaction))
        after = [self._current(key) for key in keys]
        if result.error and before[0] == after[0]:
            return None  # Not even the fee could be paid.
        landed = Landed(self._slot, transaction, result, before, after, loaded, keys)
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
            account = landed.before[landed.keys.index(key)]
        return account
