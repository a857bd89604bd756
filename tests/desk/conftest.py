import pytest

from croupier.db.database import Database
from tests.desk.kit import open_desk


@pytest.fixture(scope="module")
async def books_url(migrated_database):
    return await migrated_database()


@pytest.fixture(scope="module")
async def books(books_url):
    async with Database.open(books_url) as database:
        yield database


@pytest.fixture
async def desk(books):
    """On a database that the module's tests share."""
    async with open_desk(books) as opened:
        yield opened
