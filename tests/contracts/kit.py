"""The contracts on a bare anvil, whose clock the caller sets and whose gas is free.

It is synchronous, since Hypothesis is. Anyone can send as any address.
"""

import copy
import itertools
import json
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web
from eth_abi import decode, encode
from eth_utils import function_signature_to_4byte_selector, to_checksum_address

from croupier.chains.contracts import code
from croupier.chains.evm.abi import word
from croupier.chains.evm.artefact import Artefact
from croupier.demo.beacon import LocalBeacon
from croupier.games.onchain.ruglette import id_of
from croupier.games.onchain.survivor import FEE
from croupier.games.proofs.onchain import replay

STALL = 3600
GENESIS = 4 * 10**9
GAS = 16_000_000
REVERTS, BURNS_GAS, REENTERS = 1, 2, 3


class Reverted(Exception):
    pass


class EarlyBeacon(LocalBeacon):
    """Serves any round, since the chain's clock is ahead of ours."""

    def __init__(self, like=None):
        super().__init__()
        if like:
            self.chain, self.signature = like.chain, like.signature

    async def _round(self, request):
        if self.down:
            raise web.HTTPServiceUnavailable
        return web.json_response({"signature": self.signature(int(request.match_info["round"]))})


class Anvil:
    def __init__(self, url):
        self.url = url
        self._http = HTTPConnection(url.removeprefix("http://"))
        self._numbers = itertools.count(2**100)
        with TemporaryDirectory() as folder:
            # The same key and times in every run, and so the same draws.
            Path(folder, "key").write_text(f"{'5e' * 48} {GENESIS}")
            self.beacon = LocalBeacon(Path(folder), period=3)
        self.rpc("anvil_autoImpersonateAccount", True)
        self.rpc("anvil_setNextBlockBaseFeePerGas", "0x0")
        self.now = GENESIS + 100
        self.stranger = self.player()

    def close(self):
        self._http.close()

    def rpc(self, method, *params):
        body = json.dumps({"jsonrpc": "2.0", "id": 0, "method": method, "params": params})
        self._http.request("POST", "/", body.encode(), {"Content-Type": "application/json"})
        answer = json.load(self._http.getresponse())
        if "error" in answer:
            raise Reverted(answer["error"]["message"])
        return answer["result"]

    @contextmanager
    def undone(self):
        snapshot, now = self.rpc("evm_snapshot"), self.now
        try:
            yield
        finally:
            assert self.rpc("evm_revert", snapshot)
            self.now = now
            self.rpc("anvil_setNextBlockBaseFeePerGas", "0x0")

    def player(self):
        address = to_checksum_address(f"0x{next(self._numbers):x}".ljust(42, "c"))
        self.rpc("anvil_setBalance", address, hex(10**21))
        return address

    def hostile(self, manner, target=None, again=b""):
        address = self.player()
        runtime = Artefact.of(Path(__file__).with_name("hostile_player.vy")).bytecode_runtime
        self.rpc("anvil_setCode", address, runtime)
        data = function_signature_to_4byte_selector("behave(uint256,address,bytes)")
        data += encode(["uint256", "address", "bytes"], [manner, target or address, again])
        self.send(self.stranger, address, data)
        return address

    def balance(self, address):
        return int(self.rpc("eth_getBalance", address, "latest"), 16)

    def send(self, sender, to, data, value=0):
        """Mines it at `now`. Returns the receipt, or raises `Reverted` with the reason."""
        self.rpc("evm_setNextBlockTimestamp", self.now)
        call = {"from": sender, "data": "0x" + data.hex(), "value": hex(value), "to": to}
        txid = self.rpc("eth_sendTransaction", call | {"gas": hex(GAS), "gasPrice": "0x0"})
        while not (receipt := self.rpc("eth_getTransactionReceipt", txid)):
            time.sleep(0.001)
        if receipt["status"] == "0x1":
            return receipt
        trace = self.rpc("trace_transaction", receipt["transactionHash"])[0]
        output = bytes.fromhex((trace.get("result") or {}).get("output", "0x")[2:])
        raise Reverted(decode(["string"], output[4:])[0] if output else "no reason")

    def deploy(self, kind, beacon=None, stall=STALL):
        beacon = beacon or self.beacon.chain
        self.send(self.stranger, code.FACTORY, code.SALT + code.creation_code(kind, beacon, stall))
        return CLASSES[kind](self, code.deployment_of(kind, 31337, beacon, stall))

    def signatures(self, rounds):
        return [code.uncompressed(self.beacon.signature(number)) for number in rounds]


class Contract:
    def __init__(self, anvil, deployment):
        self.anvil, self.deployment = anvil, deployment
        self.kind, self.address = deployment.kind, deployment.address
        self._logs = []

    def fork(self):
        """For calls that will be undone: it keeps their logs to itself."""
        return copy.copy(self)

    @property
    def balance(self):
        return self.anvil.balance(self.address)

    def send(self, sender, function, *arguments, value=0):
        """Returns the gas used."""
        data = code.call_data(self.kind, function, *arguments)
        receipt = self.anvil.send(sender, self.address, data, value)
        self._logs = self._logs + receipt["logs"]
        return int(receipt["gasUsed"], 16)

    def view(self, function, *arguments):
        data = code.call_data(self.kind, function, *arguments)
        answer = self.anvil.rpc("eth_call", {"to": self.address, "data": "0x" + data.hex()})
        return code.returned(self.kind, function, len(arguments), bytes.fromhex(answer[2:]))

    def events(self, round_id):
        topics = code.round_topics(self.kind)
        return [
            code.event_of(self.kind, log)
            for log in self._logs
            if log["topics"][0] in topics and log["topics"][1] == word(round_id)
        ]

    def state(self, round_id):
        """The round as the Python rules play its events. They must agree with each one."""
        return replay(self.deployment, round_id, self.events(round_id))


class Survivor(Contract):
    def seat(self, players):
        self.send(self.anvil.stranger, "createRoom")
        for player in players:
            self.send(player, "joinGame", value=FEE)
        return self.view("currentRound")

    def trigger(self, round_id, player, count=1):
        """Waits until `player` may carry out that many."""
        state, anvil = self.state(round_id), self.anvil
        anvil.now = max(anvil.now + 11, state.due_at(len(state.eliminations) + count))
        beacons = anvil.signatures(state.beacons_due(anvil.now)[:count])
        return self.send(player, "triggerEliminations", beacons)

    def finish_overdue(self, round_id):
        anvil = self.anvil
        while (state := self.state(round_id)).payouts is None:
            anvil.now = max(anvil.now, state.due_at(len(state.roster) - 1) + 60)
            beacons = anvil.signatures(state.beacons_for(None, anvil.now))
            self.send(anvil.stranger, "eliminateOverdue", round_id, beacons)
        return state


class Ruglette(Contract):
    def seat(self, players, seats, losers, fee=FEE):
        deadline = self.anvil.now + 300
        self.send(players[0], "createRoom", seats, losers, deadline, value=fee)
        round_id = id_of(players[0], fee, seats, losers, deadline)
        for player in players[1:]:
            self.send(player, "joinGame", round_id, value=fee)
        return round_id

    def draw(self, round_id):
        state, anvil = self.state(round_id), self.anvil
        anvil.now = max(anvil.now, state.draw_at)
        return self.send(anvil.stranger, "draw", round_id, *anvil.signatures([state.first_beacon]))


CLASSES = {"survivor": Survivor, "ruglette": Ruglette}
