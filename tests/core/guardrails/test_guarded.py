import asyncio
import itertools
import threading
from datetime import timedelta

import pytest
from pydantic import BaseModel

from core.guardrails.guarded import GuardedModel
from core.model import ModelError, Prompt, Tool, ToolCall, ToolRound
from core.options import Options
from tests.fakes.openai_server import TOOLS, Calls, Failure, OpenAIServer, Reply


class Step(BaseModel):
    text: str


class Recipe(BaseModel):
    steps: list[Step]


PROMPT = Prompt("test", "Ring 03-1234-5678.", "I'm ann@example.com, 4 at 19:00 on 2027-03-04", 50)
RECIPE = {"steps": [{"text": "Boil."}]}


@pytest.fixture
async def server():
    async with OpenAIServer() as server:
        server.script(Recipe, RECIPE)
        yield server


@pytest.fixture
def guarded(server, store):
    return lambda **options: GuardedModel(server.model(), store, Options(**options))


async def test_no_personal_data_leaves_by_any_door(server, guarded):
    server.script(TOOLS, Calls(("look", {"text": ""})))
    model = guarded()
    await model.ask(PROMPT, Recipe)
    await model.choose_tools(
        PROMPT, [Tool("look", "", Step)], [ToolRound(((ToolCall("1", "look", "{}"), PROMPT.user),))]
    )
    await model.flags(PROMPT.user)
    asked, looked = server.requests
    masked = "I'm [email], 4 at 19:00 on 2027-03-04"
    assert asked.system == "Ring [phone]."
    assert [asked.user, looked.user, *looked.tool_results, server.moderations[0].body["input"]] == [masked] * 4


async def test_an_answer_is_masked_and_disarmed_at_any_depth_with_no_retry(server, guarded):
    server.script(Recipe, {"steps": [{"text": "@here ring 090-1234-5678 or see https://example.com"}]})
    answer = await guarded().ask(PROMPT, Recipe)
    assert answer.value.steps[0].text == "＠here ring [phone] or see example[.]com"
    assert len(server.requests) == 1


async def test_the_budget_is_shared_through_the_database_and_returns_next_day(server, guarded, clock):
    for _ in range(2):
        await guarded(daily_tokens=150).ask(PROMPT, Recipe)
    with pytest.raises(ModelError) as raised:
        await guarded(daily_tokens=150).ask(PROMPT, Recipe)
    assert (raised.value.cause, len(server.requests)) == ("budget", 2)
    clock.now += timedelta(days=1)
    assert (await guarded(daily_tokens=150).ask(PROMPT, Recipe)).tokens == 100


@pytest.mark.parametrize(("answer", "second"), [("nonsense", "budget"), (Failure(401), "unavailable")])
async def test_a_useless_answer_is_charged_but_an_outage_is_not(server, guarded, answer, second):
    server.script(Recipe, answer)
    model = guarded(daily_tokens=10)
    for _ in range(2):
        with pytest.raises(ModelError) as raised:
            await model.ask(PROMPT, Recipe)
    assert raised.value.cause == second


async def test_calls_at_the_same_moment_cannot_overrun_the_budget(server, guarded):
    answered = threading.Event()
    server.script(Recipe, Reply(RECIPE, wait_for=answered))
    model = guarded(daily_tokens=100)  # an estimate is 50 for the answer, and more for the prompt
    calls = [asyncio.create_task(model.ask(PROMPT, Recipe)) for _ in range(20)]
    for call in itertools.islice(asyncio.as_completed(calls), 18):
        with pytest.raises(ModelError, match="budget"):
            await call
    answered.set()
    await asyncio.wait(calls)
    assert len(server.requests) == 2


async def test_a_call_across_midnight_is_charged_to_the_day_on_which_it_began(server, guarded, clock):
    def answer_tomorrow(request):
        clock.now += timedelta(days=1)
        return Reply(RECIPE, tokens=1000)

    server.script(Recipe, answer_tomorrow, RECIPE)
    model = guarded(daily_tokens=100)
    assert [(await model.ask(PROMPT, Recipe)).tokens for _ in range(2)] == [1000, 100]
