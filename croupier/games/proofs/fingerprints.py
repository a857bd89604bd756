"""A short code that binds a JSON value, to be compared by eye."""

import hashlib
from typing import Any

import rfc8785

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
GROUPS = GROUP_LENGTH = 5
# The operator chooses both games of a collision, for which 125 bits alone would be too few.
ITERATIONS = 4096


def fingerprint_of(value: Any) -> str:
    digest = hashlib.pbkdf2_hmac(
        "sha256", rfc8785.dumps(value), b"croupier fingerprint", ITERATIONS
    )
    bits = int.from_bytes(digest)
    letters = "".join(ALPHABET[bits >> (251 - 5 * n) & 31] for n in range(GROUPS * GROUP_LENGTH))
    return "-".join(letters[n : n + GROUP_LENGTH] for n in range(0, len(letters), GROUP_LENGTH))
