"""A local beacon: a real BLS signer behind drand's HTTP API."""

import hashlib
import secrets
import time
from pathlib import Path
from typing import Any, Self

from aiohttp import web
from py_arkworks_bls12381 import G2Point, Scalar

from croupier.games.beacon import BeaconChain, round_point
from croupier.runtime.embedded.files import made_once


def _new_identity() -> str:
    # The contracts refuse a genesis after their block's time, and the local chain's clock lags.
    return f"{secrets.token_hex(48)} {int(time.time()) - 60}"


class LocalBeacon:
    """Keeps its key and genesis in `directory`, if given. Set `down` for an outage."""

    url: str

    def __init__(self, directory: Path | None = None, period: int = 1) -> None:
        identity = made_once(directory / "key", _new_identity) if directory else _new_identity()
        secret, genesis_time = identity.split()
        self._key = Scalar.from_be_bytes_mod_order(bytes.fromhex(secret))
        self.chain = BeaconChain(
            public_key=bytes((G2Point() * self._key).to_compressed_bytes()).hex(),
            genesis_time=int(genesis_time),
            period=period,
        )
        self.down = False

    async def __aenter__(self) -> Self:
        app = web.Application()
        app.router.add_get("/info", self._info)
        app.router.add_get("/public/{round:latest|[0-9]{1,18}}", self._round)
        self._runner = web.AppRunner(app, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def settings(self) -> dict[str, Any]:
        chain = {f"beacon_{name}": value for name, value in self.chain.model_dump().items()}
        return {"beacon_urls": [self.url], **chain}

    def signature(self, number: int) -> str:
        return bytes((round_point(number) * self._key).to_compressed_bytes()).hex()

    async def _info(self, _: web.Request) -> web.Response:
        if self.down:
            raise web.HTTPServiceUnavailable
        return web.json_response(self.chain.model_dump() | {"schemeID": "bls-unchained-g1-rfc9380"})

    async def _round(self, request: web.Request) -> web.Response:
        if self.down:
            raise web.HTTPServiceUnavailable
        latest = self.chain.first_round_from(time.time()) - 1
        asked = request.match_info["round"]
        number = latest if asked == "latest" else int(asked)
        if not 1 <= number <= latest:
            raise web.HTTPNotFound
        signature = self.signature(number)
        randomness = hashlib.sha256(bytes.fromhex(signature)).hexdigest()
        return web.json_response(
            {"round": number, "randomness": randomness, "signature": signature}
        )
