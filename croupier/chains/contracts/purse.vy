# pragma version ==0.4.3
"""
@title Payments that no recipient can block
@notice A payment is pushed with limited gas. If it bounces, it is kept for its owner to claim.
"""

# Enough for a smart wallet to take ETH, and little for one that burns it.
PUSH_GAS: constant(uint256) = 50_000

event Paid:
    player: indexed(address)
    to: address
    amount: uint256

event Bounced:
    player: indexed(address)
    amount: uint256

kept: HashMap[address, uint256]


@internal
def _push(player: address, amount: uint256):
    if raw_call(player, b"", value=amount, gas=PUSH_GAS, revert_on_failure=False):
        log Paid(player=player, to=player, amount=amount)
    else:
        self.kept[player] += amount
        log Bounced(player=player, amount=amount)


@internal
def _take(player: address) -> uint256:
    amount: uint256 = self.kept[player]
    self.kept[player] = 0
    return amount


@internal
def _claim(player: address, to: address):
    """@dev With all the gas that the caller gives, since a failure reverts only their own call."""
    amount: uint256 = self._take(player)
    assert amount > 0, "nothing owed"
    assert to != empty(address), "bad address"
    raw_call(to, b"", value=amount)
    log Paid(player=player, to=to, amount=amount)
