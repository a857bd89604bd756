# pragma version 0.4.3
"""
@title A token whose balances are shares times a rate
"""

shares: HashMap[address, uint256]
percent: uint256
decimals: public(constant(uint8)) = 18
totalSupply: public(uint256)


@deploy
def __init__():
    self.percent = 103


@external
@view
def balanceOf(owner: address) -> uint256:
    return self.shares[owner] * self.percent // 100
