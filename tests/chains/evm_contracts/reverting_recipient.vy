# pragma version 0.4.3
"""
@title A recipient that refuses ETH, or once told to accept it needs more than 21,000 gas
"""

accepting: public(bool)
received: public(uint256)


@external
def accept(accepting: bool):
    self.accepting = accepting


@external
@payable
def __default__():
    assert self.accepting, "recipient: no thanks"
    self.received += msg.value
