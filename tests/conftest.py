import os
import secrets
from contextlib import AsyncExitStack

import psycopg
import pytest

from tests.harness import ONE_TABLE, Bot


@pytest.fixture
def postgres():
    """The URL of an empty PostgreSQL database."""
    admin = os.environ.get("MAITRE_TEST_POSTGRES")
    if not admin:
        pytest.skip("needs PostgreSQL: set MAITRE_TEST_POSTGRES to the URL of a user who may create databases")
    name = f"maitre_test_{secrets.token_hex(6)}"
    with psycopg.connect(admin, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{admin.rpartition('/')[0]}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """A value for MAITRE_DB, on each engine."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else str(tmp_path / "maitre.db")


@pytest.fixture
async def open_bot(tmp_path):
    """Opens a bot on the text of a venue file; keywords are fields of `Settings`."""
    async with AsyncExitStack() as stack:

        async def opener(venues=ONE_TABLE, **settings):
            bot = Bot(tmp_path, venues, **settings)
            stack.push_async_callback(bot.close)
            await bot.restart()
            return bot

        yield opener


@pytest.fixture
async def bot(open_bot):
    return await open_bot()
