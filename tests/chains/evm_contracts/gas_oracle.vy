# pragma version 0.4.3
"""
@title Stands in for the OP Stack's GasPriceOracle
"""


@external
@view
def getL1FeeUpperBound(size: uint256) -> uint256:
    return 10**15


@external
@view
def getOperatorFee(used: uint256) -> uint256:
    return 10**12
