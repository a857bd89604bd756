import pytest

from croupier.demo.evm import LocalEvm
from tests.treasury.kit import open_treasury


@pytest.fixture(scope="package")
async def anvil():
    async with LocalEvm() as local:
        yield local


@pytest.fixture(params=["solana", "evm"])
async def bank(request, database, tmp_path, anvil):
    async with open_treasury(database, tmp_path, anvil if request.param == "evm" else None) as bank:
        yield bank
