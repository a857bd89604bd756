"""Follows the money of on-chain rounds, from the contracts' receipts and what players were told."""

import re
from collections import Counter

from simulation.auditor.books import Books, Check, require
from simulation.auditor.evidence import AMOUNT, Entry, Evidence, shown, units

# The Keccak hash of `Paid(address,address,uint256)`.
PAID = "0x9def4e2802183d68ce90a6a226a2962b59298616c27165f12c4fbc5c84cdd778"


def _wei(amount: str) -> int:
    return units(amount)[1]


def _said(evidence: Evidence, player: int, pattern: str) -> set[tuple[str, ...]]:
    """A message may come twice."""
    found = (re.search(pattern, each["text"]) for each in evidence.told[player])
    return {each.groups() for each in found if each}


def _quoted(evidence: Evidence, player: int, pattern: str) -> list[int]:
    quotes = [each["quote"] for each in evidence.events["agreed"] if each["player"] == player]
    return [_wei(found[1]) for quote in quotes if (found := re.search(pattern, quote))]


def _keeper_shares(evidence: Evidence, player: int) -> list[tuple[int, int]]:
    """What each round's keeper cost them, and what went back."""
    said = _said(evidence, player, rf"gas in (\S+) was ({AMOUNT})\. The other ({AMOUNT})")
    return [(_wei(cost), _wei(rest)) for _, cost, rest in said]


def seat(address: str, player: int, evidence: Evidence, books: Books) -> None:
    calls, charged = evidence.closing["contract_calls"], evidence.closing["gas_charged"]
    word = address[2:].lower().rjust(64, "0")
    own = [call for call in calls if call["hash"] in charged and word in call["input"]]
    staked = sum(int(call["value"], 16) for call in own if call["status"] == "0x1")
    gas = Counter(charged[call["hash"]] for call in own)
    paid = sum(
        int(log["data"][-64:], 16)
        for call in calls
        for log in call["logs"]
        if log["topics"][:2] == [PAID, f"0x{word}"]
    )
    shares = _keeper_shares(evidence, player)
    books.due[player, "ETH"] += paid - staked - sum(gas.elements()) - sum(c for c, _ in shares)
    books.custody["ETH"] += paid - staked
    books.counts["on-chain moves"] += len(own)

    deposit_addresses = {each["address"] for each in evidence.events["deposited"]}
    require(address not in deposit_addresses, Check.RULES, "it is a deposit address")
    agreed = Counter(_quoted(evidence, player, rf"[Gg]as ({AMOUNT})"))
    require(gas <= agreed, Check.COUNTED_ONCE, "it was charged gas that no quote named")
    holds = Counter(_quoted(evidence, player, rf"Up to ({AMOUNT})"))
    require(Counter(map(sum, shares)) <= holds, Check.BALANCES, "no quote named its keeper's fee")
    notices = _said(evidence, player, rf"Your (prize|refund|reward) of ({AMOUNT}) from (\S+) has")
    told = sum(_wei(amount) for _, amount, _ in notices)
    figures = f"it was paid {shown('ETH', paid)}, and told of {shown('ETH', told)}"
    require(told == paid, Check.ANNOUNCED, figures)


def played(entry: Entry, evidence: Evidence, books: Books) -> None:
    result = f"{entry['round']} · The contract pays"
    seen = any(result in each["text"] for each in evidence.told[entry["group"]])
    require(seen, Check.ANNOUNCED, "its group saw no result")
    books.counts["on-chain rounds"] += 1


def contracts(evidence: Evidence) -> None:
    closing = evidence.closing
    left = closing["in_contracts"]
    require(not left, Check.NOT_STUCK, f"they still hold {shown('ETH', left)}")
    calls = closing["contract_calls"]
    keepers = [call for call in calls if call["hash"] not in closing["gas_charged"]]
    is_free = not any(int(call["value"], 16) for call in keepers)
    require(is_free, Check.PAID_ONCE, "a seat was bought that no player paid for")
    # A rise in the price of gas after a quote is the float's to bear, so the lowest counts.
    price = min((int(call["effectiveGasPrice"], 16) for call in calls), default=0)
    spent = price * sum(int(call["gasUsed"], 16) for call in keepers)
    paid = sum(cost for player in evidence.names for cost, _ in _keeper_shares(evidence, player))
    figures = f"the keeper spent {shown('ETH', spent)}, and players paid {shown('ETH', paid)}"
    require(spent <= paid, Check.BALANCES, figures)
