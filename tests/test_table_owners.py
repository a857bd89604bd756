"""A table that has an owner is named in no other module's SQL."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OWNERS = {
    "burns": "payments/payouts/burns.py",
    "game_messages": "messaging/game_messages.py",
    "outbox": "messaging/outbox.py",
    "prize_rules": "payments/payouts/saved.py",
    "reserve_branches": "payments/treasury/reserve_trees.py",
    "reserve_trees": "payments/treasury/reserve_trees.py",
    "seats": "play/tables/seats.py",
    "sign_ins": "staff/sign_ins.py",
    "stats": "play/stats.py",
    "watches": "payments/deposits/credits.py",
}
# Others join these in their queries, but only one module changes them.
WRITERS = {
    "accounts": "ledger/postings.py",
    "audit_log": "staff/audit_log.py",
    "corrections": "staff/actions/corrections.py",
    "denials": "players/policies/deny.py",
    "deposit_addresses": "payments/deposits/addresses.py",
    "entries": "ledger/postings.py",
    "pauses": "players/switches.py",
    "payout_events": "payments/payouts/support_actions.py",
    "postings": "ledger/postings.py",
    "saved_wallets": "payments/payouts/saved.py",
    "staff": "staff/actions/staff.py",
    "strays": "payments/deposits/strays.py",
}


@cache
def string_literals():
    return [
        (path, node.value)
        for package in ("croupier", "activities", "workflows")
        for path in (ROOT / package).rglob("*.py")
        if "migrations" not in path.relative_to(ROOT).parts
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]


def modules_with(pattern):
    return {path for path, literal in string_literals() if re.search(pattern, literal, re.DOTALL)}


@pytest.mark.parametrize(("table", "owner"), OWNERS.items())
def test_only_its_owner_holds_sql_against_a_table(table, owner):
    pattern = rf"\b(FROM|JOIN|INTO|UPDATE|USING)\s+(\w+( \w+)?,\s+)*{table}\b"
    assert modules_with(pattern) == {ROOT / "croupier" / owner}


@pytest.mark.parametrize(("table", "writer"), WRITERS.items())
def test_only_one_module_changes_a_table(table, writer):
    pattern = rf"\b(DELETE FROM|INTO|UPDATE)\s+{table}\b"
    assert modules_with(pattern) == {ROOT / "croupier" / writer}


def test_only_the_state_machine_changes_the_state_of_a_payout():
    pattern = r"UPDATE payouts\b((?!WHERE).)*\b(state|finished_at)\b"
    assert modules_with(pattern) == {ROOT / "croupier/payments/payouts/states.py"}
