from contextlib import closing

import pytest

from croupier.demo.evm.anvil import running_anvil
from tests.contracts.kit import Anvil


@pytest.fixture(scope="session")
async def bare_anvil():
    async with running_anvil(31337, "prague") as url:
        with closing(Anvil(url)) as anvil:
            yield anvil, anvil.deploy("survivor"), anvil.deploy("ruglette")


@pytest.fixture
def anvil(bare_anvil):
    """Each test has the two contracts as they were deployed."""
    with bare_anvil[0].undone():
        yield bare_anvil[0]


@pytest.fixture
def survivor(anvil, bare_anvil):
    return bare_anvil[1].fork()


@pytest.fixture
def ruglette(anvil, bare_anvil):
    return bare_anvil[2].fork()
