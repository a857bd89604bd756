"""A contract's code and address, and its calls and logs as bytes. Nothing here asks a node.

The contracts are made by CREATE2, so an address is a hash of the constructor and its arguments.
Comparing the deployed code would not do: another constructor could leave the same code with
debts already in its storage.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from eth_abi.abi import decode, encode
from eth_abi.exceptions import DecodingError, EncodingError
from eth_utils.abi import (
    event_abi_to_log_topic,
    function_abi_to_4byte_selector,
    get_abi_input_types,
    get_abi_output_types,
)
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak
from py_arkworks_bls12381 import G1Point, G2Point

from croupier.chains.evm.artefact import Artefact
from croupier.games.beacon import BeaconChain
from croupier.games.onchain.round import Deployment, Event, Kind

# The deterministic deployment proxy, which has this address on every chain that has it.
FACTORY = "0x4e59b44847b379578588920cA78FbF26c0B4956C"
SALT = bytes(32)
COORDINATE_BYTES = 48


def source(kind: Kind) -> Path:
    return Path(__file__).with_name(f"{kind}.vy")


@cache
def artefact(kind: Kind) -> Artefact:
    return Artefact.of(source(kind))


def key_words(beacon: BeaconChain) -> list[bytes]:
    """The public key as EIP-2537 takes it: each coordinate padded to two words."""
    point = bytes(G2Point.from_compressed_bytes(bytes.fromhex(beacon.public_key)).to_xy_bytes_be())
    starts = range(0, len(point), COORDINATE_BYTES)
    padded = [bytes(16) + point[start : start + COORDINATE_BYTES] for start in starts]
    return [word for coordinate in padded for word in (coordinate[:32], coordinate[32:])]


def uncompressed(signature: str) -> bytes:
    return bytes(G1Point.from_compressed_bytes(bytes.fromhex(signature)).to_xy_bytes_be())


def creation_code(kind: Kind, beacon: BeaconChain, stall_seconds: int) -> bytes:
    arguments = [key_words(beacon), beacon.genesis_time, beacon.period, stall_seconds]
    types = ["bytes32[8]", "uint256", "uint256", "uint256"]
    return bytes.fromhex(artefact(kind).bytecode[2:]) + encode(types, arguments)


@cache
def deployment_of(kind: Kind, chain_id: int, beacon: BeaconChain, stall_seconds: int) -> Deployment:
    code_hash = keccak(creation_code(kind, beacon, stall_seconds))
    address = keccak(b"\xff" + bytes.fromhex(FACTORY[2:]) + SALT + code_hash)[12:]
    return Deployment(
        kind=kind,
        chain_id=chain_id,
        beacon=beacon,
        stall_seconds=stall_seconds,
        address=to_checksum_address(address),
    )


def is_genuine(deployment: Deployment) -> bool:
    """Whether its address is that of this version's code, with its beacon and stall window."""
    try:
        return deployment == deployment_of(
            deployment.kind, deployment.chain_id, deployment.beacon, deployment.stall_seconds
        )
    except (ValueError, EncodingError):
        return False


def call_data(kind: Kind, function: str, *arguments: Any) -> bytes:
    entry = _function(kind, function, len(arguments))
    return function_abi_to_4byte_selector(entry) + encode(get_abi_input_types(entry), arguments)


def arguments_in(kind: Kind, function: str, data: bytes) -> dict[str, Any] | None:
    """By name, if `data` is a call of that function."""
    entry = next(each for each in artefact(kind).abi if each.get("name") == function)
    if data[:4] != function_abi_to_4byte_selector(entry):
        return None
    names = [field["name"] for field in entry["inputs"]]
    try:
        return dict(zip(names, decode(get_abi_input_types(entry), data[4:]), strict=True))
    except DecodingError:
        return None


def returned(kind: Kind, function: str, argument_count: int, answer: bytes) -> Any:
    """A struct comes as a dict, and several values as a tuple."""
    entry = _function(kind, function, argument_count)
    values = decode(get_abi_output_types(entry), answer)
    if len(values) > 1:
        return values
    if fields := entry["outputs"][0].get("components"):
        return {field["name"]: value for field, value in zip(fields, values[0], strict=True)}
    return values[0]


def event_of(kind: Kind, log: Mapping[str, Any]) -> Event:
    """For a log that names a round."""
    entry = _events(kind)[log["topics"][0]]
    plain = [field for field in entry["inputs"] if not field["indexed"]]
    values = decode([field["type"] for field in plain], bytes.fromhex(log["data"][2:]))
    numbers = {field["name"]: value for field, value in zip(plain, values, strict=True)}
    point = numbers.pop("signature", None)
    players = [to_checksum_address(topic[-40:]) for topic in log["topics"][2:] if int(topic, 16)]
    return Event(
        name=entry["name"],
        block=int(log["blockNumber"], 16),
        txid=log["transactionHash"],
        at=numbers.pop("at", 0),
        player=players[0] if players else None,
        signature=bytes(G1Point.from_xy_bytes_be(point).to_compressed_bytes()).hex()
        if point
        else "",
        numbers=numbers,
    )


def round_topics(kind: Kind) -> list[str]:
    return list(_events(kind))


@cache
def _function(kind: Kind, name: str, argument_count: int) -> Any:
    return next(
        entry
        for entry in artefact(kind).abi
        if (entry["type"], entry.get("name")) == ("function", name)
        and len(entry["inputs"]) == argument_count
    )


@cache
def _events(kind: Kind) -> dict[str, Any]:
    return {
        "0x" + event_abi_to_log_topic(entry).hex(): entry
        for entry in artefact(kind).abi
        if entry["type"] == "event" and entry["inputs"][0]["name"] == "roundId"
    }
