"""Sends a transaction through each provider in turn, since one may take it and pass nothing on."""

import base64
from collections import Counter

from croupier.chains.interface import Signed
from croupier.chains.solana.node import Node
from croupier.chains.solana.rpc import Rpc

_REMEMBERED = 10_000
_FAIR_TRIES = 2


class Broadcasts:
    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc
        self._taken: dict[str, Counter[Node]] = {}

    async def send(self, signed: Signed) -> None:
        taken = self._taken.setdefault(signed.txid, Counter())
        if len(self._taken) > _REMEMBERED:
            del self._taken[next(iter(self._taken))]

        async def through(node: Node) -> None:
            # It was simulated before signing, and a preflight error on a resend tells nothing.
            options = {"encoding": "base64", "skipPreflight": True}
            raw = base64.b64encode(signed.raw).decode()
            await self._rpc.ask(node, "sendTransaction", raw, options)
            taken[node] += 1

        await self._rpc.first(through, sorted(self._rpc.nodes, key=taken.__getitem__))

    def had_its_chance(self, signed: Signed) -> bool:
        """Whether every provider took it again and again, so that only its fee can be at fault."""
        taken = self._taken.get(signed.txid, Counter())
        return all(taken[node] >= _FAIR_TRIES for node in self._rpc.nodes)
