"""JSON-RPC to several nodes, each checked to be on the right network before it is believed."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import SecretStr, ValidationError
from solana.exceptions import SolanaRpcException
from solana.rpc.async_api import AsyncClient
from solana.rpc.jsonrpc import JsonRpcRequest, SolanaJsonRpcError

from croupier.chains.interface import Unreachable, UnsafeSetup

GENESIS_HASHES = {
    "mainnet": "5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d",
    "devnet": "EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG",
    "testnet": "4uhcVJyU9pJkvQyS88uRDiswHXSCkY3zQawwpjk2NsNY",
}
FINAL = {"commitment": "finalized"}
_NETWORKS = {genesis: name for name, genesis in GENESIS_HASHES.items()}
_CONNECTIONS = 8
_STALLED_SECONDS = 60

# The HTTP client logs each request's address, which often holds an API key.
for _logger in ("httpx2", "httpcore2", "hpack"):
    logging.getLogger(_logger).setLevel(logging.WARNING)


class Node:
    def __init__(self, number: int, url: str) -> None:
        self.number = number
        self.checked = False
        self._slot, self._advanced_at = 0, time.monotonic()
        self.client = AsyncClient(url, timeout=10, max_transport_retries=0)
        # Waiting here is far cheaper than waiting in the HTTP client's pool.
        self._slots = asyncio.Semaphore(_CONNECTIONS)

    def has_stalled(self, reply: Any) -> bool:
        """Whether its replies have named no later slot for a long time."""
        fields = reply if isinstance(reply, dict) else {}
        slot = fields.get("context", {}).get("slot") or fields.get("absoluteSlot")
        if slot and slot > self._slot:
            self._slot, self._advanced_at = slot, time.monotonic()
        return bool(slot) and time.monotonic() - self._advanced_at > _STALLED_SECONDS

    async def call(self, method: str, *params: Any) -> Any:
        # solana-py's typed methods mistake some errors for results, and panic on others.
        request = JsonRpcRequest(method=method, params=list(params))
        try:
            async with self._slots:
                return await self.client.send_rpc_request(request, Any)
        except SolanaJsonRpcError as error:
            problem = f"error {error.code} {error.name or ''}".strip()
        except (SolanaRpcException, ValidationError):
            problem = "no answer"
        raise Unreachable(f"Solana RPC {self.number}, {method}: {problem}")


class Rpc:
    def __init__(self, urls: Sequence[SecretStr], network: str) -> None:
        distinct = dict.fromkeys(url.get_secret_value() for url in urls)
        self.nodes = [Node(number, url) for number, url in enumerate(distinct, 1)]
        self._network = network
        self._genesis = GENESIS_HASHES.get(network)
        self._recent: dict[str, tuple[float, asyncio.Task[Any]]] = {}

    async def identify(self) -> str:
        """The genesis hash. A node that is down now is checked when it is first used."""
        for node in self.nodes:
            with suppress(Unreachable):
                await self._check(node)
        if self._genesis is None or not any(node.checked for node in self.nodes):
            raise Unreachable("No Solana RPC answers")
        return self._genesis

    async def _check(self, node: Node) -> None:
        if node.checked:
            return
        genesis = await node.call("getGenesisHash")
        found = _NETWORKS.get(genesis, "local")
        subject = f"CROUPIER_SOLANA_RPC_URLS: address {node.number} is on"
        if found != self._network:
            raise UnsafeSetup(
                f"{subject} the {found} network, but CROUPIER_SOLANA_NETWORK is {self._network}."
            )
        if self._genesis not in (None, genesis):
            raise UnsafeSetup(f"{subject} another network than the others.")
        self._genesis, node.checked = genesis, True

    async def ask(self, node: Node, method: str, *params: Any) -> Any:
        try:
            await self._check(node)
        except UnsafeSetup as error:
            raise Unreachable(str(error)) from None
        reply = await node.call(method, *params)
        if node.has_stalled(reply):
            self.demote(node)
        return reply

    async def call(self, method: str, *params: Any) -> Any:
        problems = []
        for node in self.nodes:
            try:
                return await self.ask(node, method, *params)
            except Unreachable as error:
                problems.append(str(error))
                self.demote(node)
        raise Unreachable("; ".join(problems))

    def demote(self, node: Node) -> None:
        self.nodes = sorted(self.nodes, key=lambda other: other is node)

    async def recent(self, seconds: float, method: str, *params: Any) -> Any:
        """As `call`, but callers within `seconds` of each other share one answer."""
        key = f"{method}{params}"
        asked, task = self._recent.get(key, (0.0, None))
        if task is None or time.monotonic() - asked > seconds:
            task = asyncio.create_task(self.call(method, *params))
            self._recent[key] = (time.monotonic(), task)
        try:
            return await asyncio.shield(task)
        except Unreachable:
            self._recent.pop(key, None)
            raise

    async def close(self) -> None:
        for node in self.nodes:
            await node.client.close()
