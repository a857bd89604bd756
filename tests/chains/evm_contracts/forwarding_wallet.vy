# pragma version 0.4.3
"""
@title A smart wallet, whose payments are in no transaction's `to`
"""


@external
@payable
def forward(receivers: DynArray[address, 16]):
    for receiver: address in receivers:
        raw_call(receiver, b"", value=msg.value // len(receivers))


@external
def forward_token(token: address, receivers: DynArray[address, 16], amount: uint256):
    for receiver: address in receivers:
        raw_call(token, abi_encode(receiver, amount, method_id=method_id("transfer(address,uint256)")))
