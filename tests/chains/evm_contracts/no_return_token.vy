# pragma version 0.4.3
"""
@title A token whose transfer returns nothing, as USDT's does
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


@deploy
def __init__(symbol: String[32], decimals: uint8):
    demo_token.__init__(symbol, decimals)


@external
def transfer(receiver: address, amount: uint256):
    demo_token._move(msg.sender, receiver, amount)
