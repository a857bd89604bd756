# pragma version ==0.4.3
"""
@title Verifier of drand beacons
@notice Checks signatures of the scheme bls-unchained-g1-rfc9380, which quicknet uses.
@dev Needs the precompiles of EIP-2537. They refuse a coordinate that is not reduced and a
     point outside the subgroup, so exactly one input passes for each round.
"""

SIGNATURE_BYTES: constant(uint256) = 96
SHORTEST_STALL: constant(uint256) = 30 * 60
# How long after a lobby closes its first beacon falls due, at least. The chain's clock is
# trusted to be less late than this.
MARGIN: constant(uint256) = 60

MODEXP: constant(address) = 0x0000000000000000000000000000000000000005
G1_ADD: constant(address) = 0x000000000000000000000000000000000000000b
PAIRING: constant(address) = 0x000000000000000000000000000000000000000F
MAP_TO_G1: constant(address) = 0x0000000000000000000000000000000000000010

# The domain tag of RFC 9380, followed by its length.
TAG: constant(Bytes[44]) = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_\x2b"
# The field's prime, and half of it rounded down, each as two words.
PRIME_HIGH: constant(bytes32) = 0x000000000000000000000000000000001a0111ea397fe69a4b1ba7b6434bacd7
PRIME_LOW: constant(bytes32) = 0x64774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab
HALF_HIGH: constant(uint256) = 17282741772707453034394598013407712875
HALF_LOW: constant(uint256) = 80617075055843030690312053732876818007934237714091801549733396136033114903893
NEGATED_GENERATOR: constant(bytes32[8]) = [
    0x00000000000000000000000000000000024aa2b2f08f0a91260805272dc51051,
    0xc6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8,
    0x0000000000000000000000000000000013e02b6052719f607dacd3a088274f65,
    0x596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e,
    0x000000000000000000000000000000000d1b3cc2c7027888be51d9ef691d77bc,
    0xb679afda66c73f17f9ee3837a55024f78c71363275a75d75d86bab79f74782aa,
    0x0000000000000000000000000000000013fa4d4a0ad8b1ce186ed5061789213d,
    0x993923066dddaf1040bc3ff59f825c78df74f2d75467e25e0f55f8a00fa030ed,
]

# For the self-test: quicknet's key, and the signature that it published for round 1.
QUICKNET_KEY: constant(bytes32[8]) = [
    0x000000000000000000000000000000000d1fec758c921cc22b0e17e63aaf4bcb,
    0x5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a,
    0x0000000000000000000000000000000003cf0f2896adee7eb8b5f01fcad39122,
    0x12c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d106451,
    0x000000000000000000000000000000000e5db2b6bfbb01c867749cadffca88b3,
    0x6c24f3012ba09fc4d3022c5c37dce0f977d3adb5d183c7477c442b1f04515273,
    0x0000000000000000000000000000000001a714f2edb74119a2f2b0d5a7c75ba9,
    0x02d163700a61bc224ededd8e63aef7be1aaf8e93d7a9718b047ccddb3eb5d68b,
]
QUICKNET_FIRST: constant(bytes32[3]) = [
    0x155e7cb2d5c613ee0b2e28d6750aabbb78c39dcc96bd9d38c2c2e12198df9557,
    0x1de8e8e402a0cc48871c7089a2b3af4b0fbb74ee8788264320f2501b0fa0dd56,
    0x363bcec5ce4b113b2bf1de6e331116c79191af99234824f03aeb10ab1c4c7771,
]

KEY: immutable(bytes32[8])
GENESIS: immutable(uint256)
PERIOD: immutable(uint256)
STALL: immutable(uint256)


@deploy
def __init__(key: bytes32[8], genesis: uint256, period: uint256, stall: uint256):
    """
    @param key The beacon's public key, as EIP-2537 encodes a point of G2.
    @param genesis When the beacon's round 1 was due.
    @param period Seconds between rounds.
    @param stall Seconds without a beacon after which a game is refunded.
    """
    assert period > 0 and genesis <= block.timestamp, "bad beacon schedule"
    assert stall >= SHORTEST_STALL, "stall window too short"
    # A call to a missing precompile succeeds, so only a known answer shows that they are there.
    assert self._signs(QUICKNET_KEY, 1, abi_encode(QUICKNET_FIRST)), "no BLS precompiles"
    # The pairing fails on a malformed key, and a key at infinity would accept infinity.
    assert not self._signs(key, 1, abi_encode(empty(bytes32[3]))), "bad beacon key"
    KEY = key
    GENESIS = genesis
    PERIOD = period
    STALL = stall


@external
@view
def parameters() -> (bytes32[8], uint256, uint256, uint256):
    """@return The beacon's key, genesis and period, and the stall window."""
    return KEY, GENESIS, PERIOD, STALL


@external
@view
def randomnessOf(beaconRound: uint256, signature: Bytes[SIGNATURE_BYTES]) -> bytes32:
    """
    @notice Reverts unless the signature is that round's.
    @param signature The point's x and y, 48 bytes each.
    @return What drand publishes as the round's randomness.
    """
    return self._randomness(beaconRound, signature)


@internal
@view
def _first_round_from(time: uint256) -> uint256:
    return (time - GENESIS + PERIOD - 1) // PERIOD + 1


@internal
@view
def _draw(randomness: bytes32, roundId: uint256, number: uint256) -> uint256:
    """@dev Nothing that a caller or a block's builder can choose goes into a draw."""
    return convert(sha256(abi_encode(randomness, self, roundId, number)), uint256)


@internal
@view
def _randomness(beaconRound: uint256, signature: Bytes[SIGNATURE_BYTES]) -> bytes32:
    assert len(signature) == SIGNATURE_BYTES, "wrong beacon"
    assert self._signs(KEY, beaconRound, signature), "wrong beacon"
    # drand hashes the compressed point: x, with flags for "compressed" and "the larger y".
    y_high: uint256 = extract32(signature, 48, output_type=uint256) >> 128
    y_low: uint256 = extract32(signature, 64, output_type=uint256)
    head: uint256 = extract32(signature, 0, output_type=uint256) | (1 << 255)
    if y_high > HALF_HIGH or (y_high == HALF_HIGH and y_low > HALF_LOW):
        head |= 1 << 253
    return sha256(concat(convert(head, bytes32), slice(signature, 32, 16)))


@internal
@view
def _signs(key: bytes32[8], beaconRound: uint256, signature: Bytes[SIGNATURE_BYTES]) -> bool:
    pairs: Bytes[768] = abi_encode(
        extract32(signature, 0, output_type=uint256) >> 128,
        extract32(signature, 16),
        extract32(signature, 48, output_type=uint256) >> 128,
        extract32(signature, 64),
        NEGATED_GENERATOR,
        self._hash_to_curve(sha256(slice(convert(beaconRound, bytes32), 24, 8))),
        key,
    )
    answer: Bytes[32] = raw_call(PAIRING, pairs, max_outsize=32, is_static_call=True)
    return beaconRound < 2**64 and len(answer) == 32 and convert(answer, uint256) == 1


@internal
@view
def _hash_to_curve(message: bytes32) -> bytes32[4]:
    """@dev RFC 9380: expand_message_xmd to 128 bytes, map each half, and add the two points."""
    b0: bytes32 = sha256(concat(empty(bytes32), empty(bytes32), message, b"\x00\x80\x00", TAG))
    b1: bytes32 = sha256(concat(b0, b"\x01", TAG))
    b2: bytes32 = sha256(concat(b0 ^ b1, b"\x02", TAG))
    b3: bytes32 = sha256(concat(b0 ^ b2, b"\x03", TAG))
    b4: bytes32 = sha256(concat(b0 ^ b3, b"\x04", TAG))
    points: Bytes[256] = abi_encode(self._map(b1, b2), self._map(b3, b4))
    return abi_decode(raw_call(G1_ADD, points, max_outsize=128, is_static_call=True), bytes32[4])


@internal
@view
def _map(high: bytes32, low: bytes32) -> bytes32[4]:
    # The three lengths, then the number to the power of 1, modulo the prime.
    lengths: uint256[3] = [64, 32, 64]
    one: uint256 = 1
    power: Bytes[256] = abi_encode(lengths, high, low, one, PRIME_HIGH, PRIME_LOW)
    element: Bytes[64] = raw_call(MODEXP, power, max_outsize=64, is_static_call=True)
    point: Bytes[128] = raw_call(MAP_TO_G1, element, max_outsize=128, is_static_call=True)
    assert len(point) == 128, "no BLS precompiles"
    return abi_decode(point, bytes32[4])
