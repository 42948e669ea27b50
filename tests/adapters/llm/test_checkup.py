import pytest

from adapters.llm.checkup import Ready, check
from tests.fakes.openai_server import MODERATION, Failure, Reply
from tests.fakes.readings import said

READY = {"state": "ready"}


async def test_a_working_model_is_ok(server):
    server.script(Ready, READY)
    assert [finding.state for finding in await check(server.model())] == ["ok"]


async def test_a_refused_key_is_named(server):
    server.script(Ready, Failure(401))
    (finding,) = await check(server.model())
    assert (finding.state, "OPENAI_API_KEY" in finding.what) == ("failed", True)


async def test_a_server_that_ignores_schemas_is_told_apart(server):
    server.script(Ready, "Yes, quite ready.")
    (finding,) = await check(server.model())
    assert "structured output" in finding.fix


async def test_the_checker_is_tried_too(server):
    server.script(Ready, lambda request: Failure(404) if request.body["model"] == "critic" else READY)
    writer, checker = await check(server.model(checker_model="critic"))
    assert (writer.state, checker.state, "critic" in checker.what) == ("ok", "failed", True)


async def test_missing_moderation_is_only_a_warning(server):
    server.script(Ready, READY)
    server.script(MODERATION, Failure(404))
    assert [finding.state for finding in await check(server.model())] == ["ok", "warning"]


@pytest.mark.parametrize(("patience", "state"), [(0.01, "warning"), (600, "ok")])
async def test_a_model_that_is_slower_than_a_reading_may_wait_is_warned_of(server, patience, state):
    server.script(Ready, READY)
    server.script("Route", Reply(said(), delay=0.02))
    _, reading = await check(server.model(), reading_timeout=patience)
    assert (reading.state, "MAITRE_MODEL_TIMEOUT" in reading.fix) == (state, state == "warning")
