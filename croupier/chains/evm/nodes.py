"""A chain's RPC addresses, with failover. An address never leaves this file.

Requests go straight to web3's provider. Its `eth` module would follow a contract's CCIP links,
resend transactions, choke on some chains' blocks, and take a rate limit for a revert.
"""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeVar

from aiohttp import ClientError, ClientResponseError, ClientTimeout
from web3 import AsyncHTTPProvider
from web3.types import RPCEndpoint

from croupier.chains.interface import Unreachable
from croupier.settings.evm import EvmNetwork

T = TypeVar("T")
Json = dict[str, Any]

REST_SECONDS = 30
STALE_HEAD_SECONDS = 300
REVERT = re.compile(r"revert|out of gas|invalid opcode|invalid jump|gas required exceeds|evm error")

# At lower levels these write out each request's address.
logging.getLogger("web3.providers.AsyncHTTPProvider").setLevel(logging.WARNING)
logging.getLogger("web3._utils.http_session_manager").setLevel(logging.WARNING)


class NodeError(Exception):
    """One node gave no usable answer."""


class RpcError(NodeError):
    """The node answered with an error."""


class WrongChain(NodeError):
    pass


class Reverted(Exception):
    """The node ran the code, and the code failed."""


@dataclass(frozen=True)
class Block:
    number: int
    hash: str
    time: int
    base_fee: int | None


class Node:
    def __init__(self, url: str, network: EvmNetwork) -> None:
        self.provider = AsyncHTTPProvider(
            url,
            request_kwargs={"timeout": ClientTimeout(network.timeout_seconds)},
            exception_retry_configuration=None,
        )
        self.provider.global_ccip_read_enabled = False
        self._secrets = sorted([url, *re.findall(r"[\w.~%-]{6,}", url)], key=len, reverse=True)
        self._chain_id = network.chain_id
        self._checked = False
        self._asking: dict[str, asyncio.Task[object]] = {}
        self.resting_until = 0.0

    def rest(self) -> None:
        self.resting_until = time.monotonic() + REST_SECONDS
        # What comes back at this address may be another node.
        self._checked = False

    async def check(self) -> None:
        if not self._checked:
            if (found := await self.number("eth_chainId")) != self._chain_id:
                raise WrongChain(f"it is on chain {found}, not {self._chain_id}")
            self._checked = True

    async def request(self, method: str, *params: Any) -> Any:
        answer = await self._shared(method, params)
        if isinstance(answer, dict) and answer.get("error"):
            error = answer["error"]
            message = str(error.get("message") if isinstance(error, dict) else error)
            for secret in self._secrets:
                message = message.replace(secret, "…")
            message = " ".join(message.split())[:200]
            if method in ("eth_call", "eth_estimateGas") and REVERT.search(message.lower()):
                raise Reverted(message)
            raise RpcError(f"{method}: {message}")
        if not isinstance(answer, dict) or "result" not in answer:
            raise NodeError(f"{method}: the answer is not JSON-RPC")
        return answer["result"]

    async def _shared(self, method: str, params: Any) -> object:
        """Those who ask the same while it is being asked get that one answer."""
        key = f"{method}{params}"

        def forget(done: asyncio.Task[object]) -> None:
            del self._asking[key]
            if not done.cancelled():
                done.exception()  # Nobody may be left to read it.

        if key not in self._asking:
            self._asking[key] = asyncio.create_task(self._exchange(method, params))
            self._asking[key].add_done_callback(forget)
        return deepcopy(await asyncio.shield(self._asking[key]))

    async def _exchange(self, method: str, params: Any) -> object:
        try:
            return await self.provider.make_request(RPCEndpoint(method), params)
        except ClientResponseError as error:
            cause = f"HTTP {error.status}"
        except (ClientError, OSError, ValueError) as error:
            cause = type(error).__name__
        # Raised out here, so that the original, which holds the address, is not chained to it.
        raise NodeError(f"{method}: {cause}")

    async def answer(self, method: str, *params: Any) -> Any:
        if (result := await self.request(method, *params)) is None:
            raise RpcError(f"{method}: not found")
        return result

    async def number(self, method: str, *params: Any) -> int:
        return int(await self.answer(method, *params), 16)

    async def block(self, which: int | str) -> Block:
        found = await self.answer("eth_getBlockByNumber", tag(which), False)
        base_fee = found.get("baseFeePerGas")
        block = Block(
            int(found["number"], 16),
            found["hash"],
            int(found["timestamp"], 16),
            int(base_fee, 16) if base_fee else None,
        )
        if which == "latest" and block.time < time.time() - STALE_HEAD_SECONDS:
            self.rest()  # It answers, but it has stopped following the chain.
        return block

    async def nonce(self, address: str, block: int | str) -> int:
        return await self.number("eth_getTransactionCount", address, tag(block))

    async def has_code(self, address: str) -> bool:
        return bool(await self.answer("eth_getCode", address, "latest") != "0x")


def tag(block: int | str) -> str:
    return hex(block) if isinstance(block, int) else block


class Nodes:
    """Each piece of work runs on one node from start to end, so that it sees one chain."""

    def __init__(self, name: str, network: EvmNetwork) -> None:
        self._name = name
        self.all = [Node(url.get_secret_value(), network) for url in network.rpc_urls]

    async def ask(self, work: Callable[[Node], Awaitable[T]]) -> T:
        """The first answer, trying the nodes in their order and those that failed lately last."""
        failures = {}
        now = time.monotonic()
        for node in sorted(self.all, key=lambda node: max(now, node.resting_until)):
            if not isinstance(result := await attempt(node, work), NodeError):
                return result
            failures[node] = result
        raise self._unreachable(failures)

    async def ask_all(self, work: Callable[[Node], Awaitable[T]]) -> list[T]:
        """The answers of all nodes that have not failed lately, or else of any that answers."""
        fit = [node for node in self.all if node.resting_until <= time.monotonic()]
        failures: dict[Node, object] = {}
        for group in (fit, [node for node in self.all if node not in fit]):
            results = await asyncio.gather(*(attempt(node, work) for node in group))
            if answers := [result for result in results if not isinstance(result, NodeError)]:
                return answers
            failures |= dict(zip(group, results, strict=True))
        raise self._unreachable(failures)

    def _unreachable(self, failures: Mapping[Node, object]) -> Unreachable:
        causes = [f"RPC address {n}: {failures[node]}" for n, node in enumerate(self.all, 1)]
        return Unreachable(f"{self._name}: {'; '.join(causes)}")

    async def close(self) -> None:
        for node in self.all:
            await node.provider.disconnect()


async def attempt(node: Node, work: Callable[[Node], Awaitable[T]]) -> T | NodeError:
    try:
        await node.check()
        return await work(node)
    except NodeError as error:
        node.rest()
        return error
