# pragma version 0.4.3
"""
@title A token whose issuer can stop a holder from sending it, and take what they hold
"""

from croupier.demo.evm.contracts import demo_token

initializes: demo_token
exports: (
    demo_token.symbol,
    demo_token.decimals,
    demo_token.totalSupply,
    demo_token.balanceOf,
    demo_token.mint,
)

blocked: HashMap[address, bool]


@deploy
def __init__(symbol: String[32], decimals: uint8):
    demo_token.__init__(symbol, decimals)


@external
def set_blocked(holder: address, blocked: bool):
    self.blocked[holder] = blocked


@external
def seize(holder: address):
    demo_token._move(holder, msg.sender, demo_token.balanceOf[holder])


@external
def transfer(receiver: address, amount: uint256) -> bool:
    assert not self.blocked[msg.sender], "token: blocked"
    demo_token._move(msg.sender, receiver, amount)
    return True
