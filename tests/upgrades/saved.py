"""What the recorder and the tests agree on: where the sets are, and their public keys."""

import asyncio
import base64
import hashlib
from contextlib import asynccontextmanager
from pathlib import Path

from croupier.demo.beacon import LocalBeacon
from croupier.runtime.embedded.programs import POSTGRES, installed
from tests.harness import DAY

SETS = Path(__file__).with_name("sets")
SEAL_KEY = base64.urlsafe_b64encode(hashlib.sha256(b"croupier upgrade tests").digest()).decode()
GENESIS = 1_700_000_000


@asynccontextmanager
async def saved_beacon(folder):
    """The standing beacon of every saved database, and the settings that go with it."""
    (folder / "key").write_text(f"{'5e' * 48} {GENESIS}")
    async with LocalBeacon(folder, period=DAY) as beacon:
        yield {"beacon": beacon, "beacon_lead_seconds": -DAY, "seal_key": SEAL_KEY}


async def postgres_program(name, *arguments):
    """Its output."""
    process = await asyncio.create_subprocess_exec(
        await installed(POSTGRES) / name, *arguments, stdout=asyncio.subprocess.PIPE
    )
    output, _ = await process.communicate()
    assert process.returncode == 0
    return output.decode()
