# pragma version 0.4.3
"""
@title The part of Multicall3's interface that Croupier reads through
@notice Public chains have Multicall3 at one address. The sandbox puts this there.
"""

MAX_CALLS: constant(uint256) = 1024

struct Call:
    target: address
    allowFailure: bool
    callData: Bytes[128]

struct Result:
    success: bool
    returnData: Bytes[128]


@external
@payable
def aggregate3(calls: DynArray[Call, MAX_CALLS]) -> DynArray[Result, MAX_CALLS]:
    results: DynArray[Result, MAX_CALLS] = []
    for item: Call in calls:
        success: bool = False
        answer: Bytes[128] = b""
        success, answer = raw_call(
            item.target, item.callData, max_outsize=128, revert_on_failure=False
        )
        assert success or item.allowFailure, "multicall: call failed"
        results.append(Result(success=success, returnData=answer))
    return results


@external
@view
def getEthBalance(account: address) -> uint256:
    return account.balance


@external
@view
def getBlockNumber() -> uint256:
    return block.number


@external
@view
def getCurrentBlockTimestamp() -> uint256:
    return block.timestamp
