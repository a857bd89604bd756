import pytest

from tests.payments.casino import open_casino
from tests.players.kit import TERMS
from tests.telegram.target_kit import BRISK


@pytest.fixture(scope="package")
async def casino(start_croupier, tmp_path_factory):
    """With SOL, terms to confirm, and flood control that a short flood reaches."""
    settings = TERMS | BRISK | {"flood_limit": 30}
    async with open_casino(start_croupier, tmp_path_factory.mktemp("chains"), **settings) as casino:
        yield casino


@pytest.fixture
def house(casino):
    return casino.croupier
