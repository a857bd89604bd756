"""A JSON-RPC address in front of anvil, which counts calls and misbehaves as real nodes do."""

import asyncio
import json
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from eth_utils.conversions import to_hex
from eth_utils.crypto import keccak

Json = dict[str, Any]
Forward = Callable[[str, list[Any]], Awaitable[Json]]
SEND = "eth_sendRawTransaction"
FINALITY_BLOCKS = 2
# Where each method takes its block.
BLOCK_POSITION = {
    "eth_getBlockByNumber": 0,
    "eth_call": 1,
    "eth_getBalance": 1,
    "eth_getCode": 1,
    "eth_getTransactionCount": 1,
}


def error(message: str, code: int = -32000) -> Json:
    return {"error": {"code": code, "message": message}}


class RpcProxy:
    def __init__(self, forward: Forward) -> None:
        self._forward = forward
        self.url = ""
        self.reset()

    def reset(self) -> None:
        """Forgets the counts and every fault."""
        self.calls: Counter[str] = Counter()
        self.down = False
        self.lag_blocks = 0
        self.hide_receipts = False
        self.max_log_blocks: int | None = None
        # How many recent blocks have their state, as on a node that is no archive.
        self.kept_states: int | None = None
        self._faults: defaultdict[str, deque[Forward]] = defaultdict(deque)

    def fail(self, method: str, message: str, *, times: int = 1, code: int = -32000) -> None:
        async def fault(_method: str, _params: list[Any]) -> Json:
            return error(message, code)

        self._faults[method].extend([fault] * times)

    def accept_then_time_out(self) -> None:
        """The next transaction reaches the chain, and its sender never hears so."""

        async def fault(method: str, params: list[Any]) -> Json:
            await self._forward(method, params)
            never: asyncio.Future[Json] = asyncio.Future()
            return await never

        self._faults[SEND].append(fault)

    def drop(self, times: int = 1) -> None:
        """The next transaction is answered with its hash, and goes nowhere."""

        async def fault(_method: str, params: list[Any]) -> Json:
            return {"result": to_hex(keccak(hexstr=params[0]))}

        self._faults[SEND].extend([fault] * times)

    @asynccontextmanager
    async def serving(self, port: int = 0) -> AsyncIterator["RpcProxy"]:
        app = web.Application(client_max_size=2**24)
        app.router.add_post("/{key:.*}", self._handle)
        app.router.add_get("/tx/{txid}", self._show_receipt)
        app.router.add_get("/address/{address:0x[0-9a-fA-F]{40}}", self._show_balance)
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
            self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
            yield self
        finally:
            await runner.cleanup()

    async def _handle(self, request: web.Request) -> web.Response:
        if self.down:
            raise web.HTTPServiceUnavailable
        body = await request.json()
        if isinstance(body, list):
            return web.json_response([await self._reply(call) for call in body])
        return web.json_response(await self._reply(body))

    async def _show_receipt(self, request: web.Request) -> web.Response:
        answer = await self._forward("eth_getTransactionReceipt", [request.match_info["txid"]])
        if not answer.get("result"):
            raise web.HTTPNotFound(text="This chain has no such transaction.")
        return web.Response(text=json.dumps(answer["result"], indent=2))

    async def _show_balance(self, request: web.Request) -> web.Response:
        answer = await self._forward("eth_getBalance", [request.match_info["address"], "latest"])
        return web.Response(text=f"{int(answer['result'], 16)} wei")

    async def _reply(self, call: Json) -> Json:
        method, params = call["method"], call.get("params") or []
        self.calls[method] += 1
        faults = self._faults[method]
        answer = await (faults.popleft() if faults else self._answer)(method, params)
        return {**answer, "jsonrpc": "2.0", "id": call.get("id")}

    async def _answer(self, method: str, params: list[Any]) -> Json:
        if method == "eth_getTransactionReceipt" and self.hide_receipts:
            return {"result": None}
        if not self.lag_blocks and self.max_log_blocks is None and self.kept_states is None:
            return await self._forward(method, params)
        head = max(
            0, int((await self._forward("eth_blockNumber", []))["result"], 16) - self.lag_blocks
        )
        if method == "eth_blockNumber":
            return {"result": hex(head)}
        if method == "eth_getLogs":
            return await self._logs(params[0], head)
        if method in BLOCK_POSITION:
            return await self._at_block(method, params, head)
        answer = await self._forward(method, params)
        receipt = answer.get("result") if method == "eth_getTransactionReceipt" else None
        return {"result": None} if receipt and int(receipt["blockNumber"], 16) > head else answer

    async def _logs(self, query: Json, head: int) -> Json:
        first, last = (_number(query.get(end, "latest"), head) for end in ("fromBlock", "toBlock"))
        if self.max_log_blocks is not None and last - first >= self.max_log_blocks:
            return error(f"exceed maximum block range {self.max_log_blocks}")
        # The worst that a node can do: cut the range at its own head without a word.
        if first > head:
            return {"result": []}
        span = {"fromBlock": hex(first), "toBlock": hex(min(last, head))}
        return await self._forward("eth_getLogs", [query | span])

    async def _at_block(self, method: str, params: list[Any], head: int) -> Json:
        position = BLOCK_POSITION[method]
        number = _number(params[position], head)
        reads_state = method != "eth_getBlockByNumber"
        if number > head:
            return error("header not found") if reads_state else {"result": None}
        if reads_state and self.kept_states is not None and number <= head - self.kept_states:
            return error("missing trie node")
        return await self._forward(
            method, [*params[:position], hex(number), *params[position + 1 :]]
        )


def _number(block: str, head: int) -> int:
    behind = {"pending": 0, "latest": 0, "safe": 1, "finalized": FINALITY_BLOCKS, "earliest": head}
    return max(0, head - behind[block]) if block in behind else int(block, 16)
