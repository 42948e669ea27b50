from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from adapters.storage.database import Database
from core.book.venue import Directory, Table, Venue
from core.guardrails.guarded import GuardedModel
from core.lookup import Lookup
from core.options import Options
from core.reading.context import Context, listed_in
from core.reading.parts import read_parts
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.enquiry import Enquiry
from core.reading.workflows.understand import understand
from core.services import Services
from tests.fakes.openai_server import OpenAIServer
from tests.fakes.readings import play

TOKYO = ZoneInfo("Asia/Tokyo")
NOW = datetime(2027, 3, 3, 10, tzinfo=TOKYO)  # a Wednesday
SAKURA = Venue(
    "Sakura",
    TOKYO,
    dict.fromkeys(range(1, 7), ((12 * 60, 13 * 60), (18 * 60, 19 * 60))),  # closed on Mondays
    (Table("T1", 6),),
    facts={"parking": "No car park.", "dogs": "Welcome on the terrace. Ring 03-1234-5678 first."},
)
DIRECTORY = Directory((SAKURA,))


@pytest.fixture
async def server():
    async with OpenAIServer() as server:
        yield server


@pytest.fixture
def talk(bot, server):
    """For a module that has a `bot`."""
    return lambda *turns: play(bot, server, turns)


@pytest.fixture
async def store(tmp_path):
    async with Database.open(str(tmp_path / "book.db"), lambda: NOW) as database:
        yield database


@pytest.fixture
def context():
    def context(asked=(), stage=None):
        return Context(NOW, stage or ("answer" if asked else "opening"), frozenset(asked), listed_in(DIRECTORY))

    return context


@pytest.fixture
def consult(server, store, context):
    """Read a message with the scripted model. `builtin` stands in for the built-in reading, if given."""

    async def consult(text, workflow="routing", *, builtin=None, briefing=None, seconds=30, **options):
        model = GuardedModel(server.model(timeout=seconds), store, Options(**options))
        lookup = Lookup(Services(store, lambda: NOW, DIRECTORY, model, Options(reading_timeout=None)), "terminal:ann")
        readings = (builtin,) if builtin else read_parts(text, context())
        return await understand(Enquiry(text, context(), readings, briefing or Briefing(), model, lookup), workflow)

    return consult


@pytest.fixture
def hear(consult):
    async def hear(*arguments, **options):
        (reading,) = (await consult(*arguments, **options)).readings
        return reading

    return hear
