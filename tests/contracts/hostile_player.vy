# pragma version ==0.4.3
"""
@notice A player that does as it is told when it is paid, or called at all.
"""

REVERT: constant(uint256) = 1
BURN: constant(uint256) = 2
REENTER: constant(uint256) = 3

manner: uint256
target: address
again: Bytes[68]


@external
def behave(manner: uint256, target: address, again: Bytes[68]):
    self.manner = manner
    self.target = target
    self.again = again


@external
@payable
def __default__():
    assert self.manner != REVERT
    if self.manner == BURN:
        raw_call(0x000000000000000000000000000000000000000F, b"malformed")
    if self.manner == REENTER:
        ignored: bool = raw_call(self.target, self.again, revert_on_failure=False)
