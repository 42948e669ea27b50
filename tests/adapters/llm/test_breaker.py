import asyncio
from dataclasses import replace

import pytest
from pydantic import BaseModel

from adapters.llm import breaker
from core.model import ModelError, Prompt
from tests.fakes.openai_server import MODERATION, Failure


class Dish(BaseModel):
    name: str


PROMPT = Prompt("menu", "Name a dish.", "leeks", 50)
SOUP, DOWN = {"name": "soup"}, Failure(401)


async def outcome(model, prompt=PROMPT):
    try:
        return (await model.ask(prompt, Dish)).value.name
    except ModelError as error:
        return "paused" if "paused" in str(error) else error.cause


async def outcomes(model, count, prompt=PROMPT):
    return [await outcome(model, prompt) for _ in range(count)]


async def test_three_failures_pause_the_calls_and_one_trial_ends_or_renews_the_pause(server, monkeypatch):
    now = 0
    monkeypatch.setattr(breaker, "monotonic", lambda: now)
    server.script(Dish, DOWN, DOWN, DOWN, DOWN, SOUP)
    model = server.model()
    assert await outcomes(model, 5) == ["unavailable"] * 3 + ["paused"] * 2
    now += breaker.PAUSE
    assert await asyncio.gather(outcome(model), outcome(model)) == ["unavailable", "paused"]
    assert (await outcome(model), len(server.requests)) == ("paused", 4)
    now += breaker.PAUSE
    assert await outcomes(model, 2) == ["soup", "soup"]


@pytest.mark.parametrize("between", [SOUP, "nonsense", Failure(400, "context_length_exceeded")])
async def test_only_outages_in_a_row_count(server, between):
    server.script(Dish, DOWN, DOWN, between, DOWN, DOWN, SOUP)
    assert (await outcomes(server.model(), 6))[-1] == "soup"


@pytest.mark.parametrize("failing", [replace(PROMPT, deadline=0), replace(PROMPT, checker=True)])
async def test_late_readings_or_a_broken_checker_do_not_pause_other_calls(server, failing):
    server.script(Dish, lambda request: DOWN if request.body["model"] == "critic" else SOUP)
    model = server.model(checker_model="critic")
    assert (await outcomes(model, 4, failing))[-1] == "paused"
    assert await outcome(model) == "soup"


async def test_moderation_pauses_too(server):
    server.script(MODERATION, Failure(500))
    model = server.model()
    assert [await model.flags("leeks") for _ in range(5)] == [False] * 5
    assert len(server.moderations) == 3
