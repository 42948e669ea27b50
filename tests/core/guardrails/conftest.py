from dataclasses import dataclass
from datetime import UTC, datetime

import pytest

from adapters.storage.database import Database


@dataclass
class Clock:
    now: datetime = datetime(2027, 3, 3, 1, tzinfo=UTC)

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def store(tmp_path, clock):
    async with Database.open(str(tmp_path / "book.db"), clock) as database:
        yield database
