"""One EVM chain behind the chain interface."""

import asyncio
from collections.abc import Sequence

from croupier.chains.evm import abi, fees, tokens
from croupier.chains.evm.addresses import parse_address, refuse_a_token_contract
from croupier.chains.evm.deposits.holdings import tokens_at
from croupier.chains.evm.deposits.scan import scan
from croupier.chains.evm.nodes import Node, NodeError, Nodes, RpcError, WrongChain, attempt
from croupier.chains.evm.outcome import outcome
from croupier.chains.evm.sent import audit_signed, trace
from croupier.chains.evm.signer import EvmSigner
from croupier.chains.interface import (
    Call,
    Holdings,
    Known,
    Network,
    Notes,
    Outcome,
    OwnTransactions,
    Quote,
    Refused,
    Scan,
    SentTransaction,
    Signed,
    SignedAudit,
    Token,
    TokenReport,
    Trace,
    TxStatus,
    UnsafeSetup,
    Watch,
)
from croupier.settings.evm import EvmNetwork

# Local chains, Sepolia, Hoodi, and the Sepolias of Base, Arbitrum and OP. Any other ID is taken
# to hold real money.
TEST_CHAIN_IDS = {1337, 31337, 11155111, 560048, 84532, 421614, 11155420}
ALREADY_TAKEN = ("already known", "already imported", "alreadyknown", "nonce too low")


class EvmChain:
    coin = Token(None, 18)

    def __init__(self, name: str, network: EvmNetwork) -> None:
        self.name = name
        self.title = network.title
        self.ticker = network.ticker
        self.finality_seconds = network.finality_seconds
        self.developer_address = self._setting("DEVELOPER_ADDRESS", network.developer_address)
        self.house_address = self._setting("HOUSE_ADDRESS", network.house_address)
        self.nodes = Nodes(name, network)
        self._network = network

    def _setting(self, setting: str, address: str | None) -> str | None:
        try:
            return parse_address(address) if address else None
        except Refused as refusal:
            raise self._unsafe(setting, refusal.detail) from None

    def _unsafe(self, setting: str, complaint: str) -> UnsafeSetup:
        return UnsafeSetup(f"CROUPIER_EVM__{self.name.upper()}__{setting}: {complaint}")

    def signer(self, seed: bytes) -> EvmSigner:
        return EvmSigner(self.nodes, self._network, seed)

    def parse_address(self, text: str) -> str:
        return parse_address(text)

    def explorer_url(self, txid: str) -> str:
        return self._network.explorer_url.replace("{txid}", txid)

    async def identify(self) -> Network:
        """A node that is down now is checked before it is first used."""
        checks = await asyncio.gather(*(attempt(node, Node.check) for node in self.nodes.all))
        for position, check in enumerate(checks, 1):
            if isinstance(check, WrongChain):
                raise self._unsafe("RPC_URLS", f"address {position}: {check}")
        await self.nodes.ask(self._check_features)
        chain_id = self._network.chain_id
        return Network(str(chain_id), main=chain_id not in TEST_CHAIN_IDS)

    async def _check_features(self, node: Node) -> None:
        if (await node.block("latest")).base_fee is None:
            raise self._unsafe("CHAIN_ID", "this chain has no EIP-1559 fees")
        if not await node.has_code(abi.MULTICALL3):
            raise self._unsafe("CHAIN_ID", f"this chain has no Multicall3 at {abi.MULTICALL3}")
        try:
            await node.nonce(abi.ZERO, (await node.block("finalized")).number)
        except RpcError as error:
            raise NodeError(f"it must serve the finalized block and its state ({error})") from None

    async def height(self) -> int:
        return (await self.nodes.ask(lambda node: node.block("finalized"))).number

    async def inspect(self, address: str) -> TokenReport:
        token = parse_address(address)
        return await self.nodes.ask(lambda node: tokens.inspect(node, token))

    async def quote(self, token: Token, to: str) -> Quote:
        recipient = parse_address(to)
        return await self.nodes.ask(lambda node: self._quote(node, token.address, recipient))

    async def _quote(self, node: Node, token: str | None, to: str) -> Quote:
        if has_code := await node.has_code(to):
            await refuse_a_token_contract(node, to)
        call = {"from": tokens.HOLDER, "to": to, "value": "0x1", "data": "0x"}
        overrides = {}
        if token is not None:
            call |= {"to": token, "value": "0x0", "data": abi.transfer_data(to, 1)}
            # More than is sent, as the hot wallet has: emptying a balance costs less gas.
            overrides = await tokens.holding(node, token, 10**6)
        gas = await fees.estimate_gas(node, call, self._network.max_transfer_gas, overrides)
        fee = await self._fee(node, call["data"], gas)
        held = await abi.read_numbers(
            node, [abi.balance_read(each, to) for each in (None, token)], "latest"
        )
        used = has_code or any(held) or await node.nonce(to, "latest")
        return Quote(fee, unused=not used, gas=gas)

    async def quote_call(self, call: Call) -> Quote:
        data = "0x" + call.data.hex()
        sender = call.quoted_from or tokens.HOLDER
        trial = {"from": sender, "to": call.to, "value": hex(call.value), "data": data}

        async def on(node: Node) -> Quote:
            gas = await fees.estimate_gas(node, trial, None, {})
            return Quote(await self._fee(node, data, gas), gas=gas)

        return await self.nodes.ask(on)

    async def _fee(self, node: Node, data: str, gas: int) -> int:
        price = await fees.quoted_price(node, fees.fee_cap(self._network))
        fee = gas * price + await fees.rollup_fee(node, data, gas)
        # To a whole gwei, which is as many digits as anybody reads.
        return -(-fee // fees.GWEI) * fees.GWEI

    async def balances(self, token: Token, addresses: Sequence[str]) -> list[int]:
        return (await self.holdings(token, addresses, None)).amounts

    async def holdings(
        self, token: Token, addresses: Sequence[str], cursor: Notes | None
    ) -> Holdings:
        async def at_one_block(node: Node) -> Holdings:
            final = (await node.block("finalized")).number
            if cursor and final < cursor["block"]:
                raise NodeError(f"its final block is {final}, which is older than the books")
            return Holdings(await abi.balances(node, token.address, addresses, final), final)

        return await self.nodes.ask(at_one_block)

    async def tokens_at(self, address: str, since: int, hints: Sequence[str]) -> dict[Token, int]:
        span = self._network.log_blocks
        return await self.nodes.ask(lambda node: tokens_at(node, address, since, hints, span))

    async def broadcast(self, signed: Signed) -> None:
        """Tells every node, since one may answer with the hash and pass nothing on."""

        async def send(node: Node) -> None:
            try:
                await node.request("eth_sendRawTransaction", "0x" + signed.raw.hex())
            except RpcError as error:
                if not any(words in str(error).lower() for words in ALREADY_TAKEN):
                    raise

        await self.nodes.ask_all(send)

    async def outcome(self, attempts: Sequence[Signed]) -> Outcome:
        async def on(node: Node) -> Outcome:
            return await outcome(node, attempts, self._network)

        first = await self.nodes.ask(on)
        if first.status is not TxStatus.UNKNOWN:
            return first
        # Before a person is called, another node may have what this one lacks.
        others = await self.nodes.ask_all(on)
        return next((other for other in others if other.status is not TxStatus.UNKNOWN), first)

    async def scan(
        self, watches: Sequence[Watch], cursor: Notes | None, ours: OwnTransactions
    ) -> Scan:
        span = self._network.log_blocks
        return await self.nodes.ask(lambda node: scan(node, watches, cursor, ours, span))

    async def audit_signed(
        self, hot: str, others: Sequence[str], since: int, known: Known
    ) -> SignedAudit:
        return await self.nodes.ask(lambda node: audit_signed(node, hot, others, since, known))

    async def trace(self, sent: SentTransaction) -> Trace | None:
        return await self.nodes.ask(lambda node: trace(node, sent))

    async def close(self) -> None:
        await self.nodes.close()
