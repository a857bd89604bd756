import hashlib
import json
from contextlib import closing
from pathlib import Path

import pytest

from croupier.chains.contracts import code
from croupier.demo.evm.anvil import running_anvil
from croupier.games.beacon import QUICKNET
from croupier.games.onchain.round import ONCHAIN_KINDS
from tests.contracts.kit import Anvil, Reverted

pytestmark = pytest.mark.system

PUBLISHED = json.loads((Path(__file__).parents[1] / "data/quicknet.json").read_text())["beacons"]
PRIME = int(
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
    "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    16,
)


@pytest.fixture
def verifier(anvil):
    return anvil.deploy("ruglette", QUICKNET)


def point(x, y):
    return x.to_bytes(48) + y.to_bytes(48)


def test_every_published_beacon_gives_the_randomness_that_drand_states(verifier):
    assert {beacon["signature"][0] in "ab" for beacon in PUBLISHED} == {True, False}
    for beacon in PUBLISHED:
        found = verifier.view(
            "randomnessOf", beacon["round"], code.uncompressed(beacon["signature"])
        )
        assert found == hashlib.sha256(bytes.fromhex(beacon["signature"])).digest()


def test_nothing_but_the_rounds_own_point_passes(verifier, anvil):
    number, good = PUBLISHED[2]["round"], code.uncompressed(PUBLISHED[2]["signature"])
    x, y = int.from_bytes(good[:48]), int.from_bytes(good[48:])
    refused = {
        "a wrong round": (number + 1, good),
        "a round that wraps at 64 bits": (number + 2**64, good),
        "a negated point": (number, point(x, PRIME - y)),
        "an unreduced x": (number, point(x + PRIME, y)),
        "an unreduced y": (number, point(x, y + PRIME)),
        "infinity": (number, point(0, 0)),
        "a point off the curve": (number, point(x, y + 1)),
        "a point outside the subgroup": (number, point(0, 2)),
        "the compressed form": (number, bytes.fromhex(PUBLISHED[2]["signature"])),
        "another key's signature": (number, *anvil.signatures([number])),
    }
    for name, arguments in refused.items():
        with pytest.raises(Reverted):
            verifier.view("randomnessOf", *arguments)
            pytest.fail(f"{name} passed")


def test_a_key_at_infinity_or_a_short_stall_window_cannot_be_deployed(anvil):
    with pytest.raises(Reverted):
        anvil.deploy("survivor", QUICKNET.model_copy(update={"public_key": "c0" + "00" * 95}))
    with pytest.raises(Reverted):
        anvil.deploy("survivor", stall=1799)
    assert anvil.deploy("survivor", stall=1800).view("parameters")[-1] == 1800


async def test_deploying_on_a_chain_without_the_precompiles_fails():
    async with running_anvil(31337, "cancun") as url:
        with closing(Anvil(url)) as old:
            old.send(old.stranger, old.stranger, b"")
            for kind in ONCHAIN_KINDS:
                creation = code.creation_code(kind, QUICKNET, 3600)
                with pytest.raises(Reverted, match="no BLS precompiles"):
                    old.rpc("eth_call", {"data": "0x" + creation.hex()})
                with pytest.raises(Reverted):
                    old.deploy(kind)
