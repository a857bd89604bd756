# pragma version 0.4.3
"""
@title A token with no burn function
"""

from croupier.demo.evm.contracts import demo_token

initializes: demo_token
exports: (
    demo_token.symbol,
    demo_token.decimals,
    demo_token.totalSupply,
    demo_token.balanceOf,
    demo_token.mint,
    demo_token.transfer,
)


@deploy
def __init__(symbol: String[32], decimals: uint8):
    demo_token.__init__(symbol, decimals)


@external
def __default__():
    # As with wrapped ETH, a call to `burn` succeeds and does nothing.
    pass
