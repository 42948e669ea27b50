import asyncio
import logging
import socket
import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from pydantic import BaseModel

from adapters.llm.dialect import DEFAULT_MODEL
from adapters.llm.openai_model import ATTEMPTS
from core.model import ModelError, Prompt, Tool, ToolRound
from tests.fakes.openai_server import MODERATION, TOOLS, Calls, Failure, Reply


class Dish(BaseModel):
    name: str


PROMPT = Prompt("menu", "Name a dish.", "leeks for Ann", 50, asker="slack:U024BE7LH")
SOUP = {"name": "soup"}
AT_ONCE = {"retry-after-ms": "0"}


async def failure_of(model):
    with pytest.raises(ModelError) as raised:
        await model.ask(PROMPT, Dish)
    return raised.value


async def test_an_answer_is_typed_and_counted(server):
    server.script(Dish, Reply(SOUP, tokens=42))
    model = server.model()
    answers = [await model.ask(PROMPT, Dish) for _ in range(2)]
    assert [(answer.value, answer.tokens) for answer in answers] == [(Dish(name="soup"), 42)] * 2
    assert (model.usage.calls, model.usage.tokens) == (2, 84)


async def test_a_request_is_strict_unstored_and_names_nobody(server):
    server.script(Dish, SOUP)
    await server.model().ask(PROMPT, Dish)
    body = server.requests[0].body
    assert body["response_format"]["json_schema"]["strict"] is True
    assert body["store"] is False
    assert body["safety_identifier"]
    assert "U024BE7LH" not in str(body)
    assert not {"temperature", "n", "stop", "reasoning_effort"} & set(body)


async def test_a_local_server_needs_no_key_and_gets_the_cap_that_it_honours(server):
    server.script(Dish, SOUP)
    await server.model(api_key=None).ask(PROMPT, Dish)
    assert server.requests[0].body["max_tokens"] == 50
    assert "max_completion_tokens" not in server.requests[0].body


async def test_only_checking_steps_go_to_the_checker(server):
    server.script(Dish, SOUP)
    model = server.model(checker_model="critic")
    await model.ask(PROMPT, Dish)
    await model.ask(replace(PROMPT, checker=True), Dish)
    assert [request.body["model"] for request in server.requests] == ["scripted", "critic"]


@pytest.mark.parametrize(
    ("refusal", "gone"),
    [
        (Failure(400, "unsupported_parameter", param="max_tokens", message="Use max_completion_tokens."), "max_tokens"),
        (Failure(400, message="Unrecognized request argument supplied: safety_identifier"), "safety_identifier"),
        (Failure(422, body='{"detail": [{"type": "extra_forbidden", "loc": ["body", "store"]}]}'), "store"),
    ],
)
async def test_a_refused_parameter_is_not_sent_again(server, refusal, gone):
    server.script(Dish, lambda request: refusal if gone in request.body else SOUP)
    model = server.model()
    await model.ask(PROMPT, Dish)
    await model.ask(PROMPT, Dish)
    assert [gone in request.body for request in server.requests] == [True, False, False]
    assert {"max_tokens", "max_completion_tokens"} & set(server.requests[-1].body)


async def test_a_cap_that_is_merely_too_large_is_not_given_up(server):
    server.script(Dish, Failure(400, param="max_tokens", message="max_tokens is too large"), SOUP)
    model = server.model()
    await failure_of(model)
    await model.ask(PROMPT, Dish)
    assert "max_tokens" in server.requests[-1].body


@pytest.mark.parametrize("status", [0, 408, 409, 429, 500, 503])
async def test_a_passing_fault_is_retried_within_one_call(server, status):
    server.script(Dish, Failure(status, headers=AT_ONCE), SOUP)
    model = server.model()
    assert (await model.ask(PROMPT, Dish)).value.name == "soup"
    assert (len(server.requests), model.usage.calls) == (2, 1)


async def test_retries_are_not_multiplied_by_the_sdks_own(server):
    server.script(Dish, Failure(500, headers=AT_ONCE))
    assert (await failure_of(server.model())).cause == "unavailable"
    assert len(server.requests) == ATTEMPTS


@pytest.mark.parametrize(
    ("answer", "cause", "names"),
    [
        (Failure(401), "unavailable", "OPENAI_API_KEY"),
        (Failure(404), "unavailable", "OPENAI_MODEL"),
        (Failure(400, "invalid_value"), "unavailable", "invalid_value"),
        (Failure(429, type="insufficient_quota"), "unavailable", "credit"),
        (Failure(429, "project_spend_limit_exceeded"), "unavailable", "credit"),
        (Failure(400, "content_filter"), "refused", "filter"),
        (Failure(200, body="<html>Welcome</html>"), "unavailable", "OPENAI_BASE_URL"),
        (Failure(200, body='{"choices": []}'), "unavailable", "not a chat completion"),
        (Reply(finish_reason="content_filter"), "refused", "filter"),
        (Reply(refusal="I would rather not."), "refused", "declined"),
        (Reply(), "invalid", "empty"),
        ("Soup, I should think.", "invalid", "Dish"),
        ({"title": "soup"}, "invalid", "missing"),
    ],
)
async def test_a_lasting_fault_is_named_and_not_retried(server, answer, cause, names):
    server.script(Dish, answer)
    error = await failure_of(server.model())
    assert error.cause == cause
    assert names in str(error)
    assert len(server.requests) == 1


async def test_a_server_that_is_not_there_is_unavailable(server):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        error = await failure_of(server.model(base_url=f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"))
    assert (error.cause, "could not be reached" in str(error)) == ("unavailable", True)


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"retry-after": "0.05"}, 0.05),
        ({"retry-after-ms": "20", "retry-after": "25"}, 0.02),
        ({"retry-after": "Thu, 01 Jan 2015 00:00:00 GMT"}, 0),
    ],
)
async def test_the_servers_own_wait_is_honoured(server, caplog, headers, wait):
    caplog.set_level(logging.INFO, "adapters.llm")
    server.script(Dish, Failure(429, headers=headers), SOUP)
    await server.model().ask(PROMPT, Dish)
    assert [record.wait for record in caplog.records if hasattr(record, "wait")] == [wait]
    assert server.requests[1].started - server.requests[0].ended >= wait


@pytest.mark.parametrize(
    "later", ["3600", format_datetime(datetime.now(UTC) + timedelta(days=1), usegmt=True)], ids=len
)
async def test_a_wait_beyond_the_time_out_is_not_begun(server, later):
    server.script(Dish, Failure(429, headers={"retry-after": later}), SOUP)
    assert "rate limit" in str(await failure_of(server.model()))
    assert len(server.requests) == 1


async def test_one_time_out_covers_every_request_of_a_call(server):
    # Each request alone is inside the limit.
    server.script(Dish, Reply(Failure(500, headers=AT_ONCE), delay=0.2), Reply(SOUP, delay=0.2))
    assert (await failure_of(server.model(timeout=0.3))).cause == "timeout"


async def test_a_call_can_be_cancelled(server):
    server.script(Dish, Reply(SOUP, wait_for=(gate := threading.Event())))
    call = asyncio.create_task(server.model().ask(PROMPT, Dish))
    await server.received(Dish)
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
    gate.set()


async def test_a_truncated_answer_gets_a_higher_cap_once(server):
    cut = Reply('{"name": "so', finish_reason="length")
    server.script(Dish, cut, SOUP, cut)
    model = server.model()
    assert (await model.ask(PROMPT, Dish)).tokens == 200
    assert (await failure_of(model)).cause == "truncated"
    assert [request.body["max_tokens"] for request in server.requests] == [50, 100, 50, 100]
    assert model.usage.tokens == 400


@pytest.mark.parametrize("content", ['```json\n{"name": "soup"}\n```', '<think>{leeks}</think> {"name": "soup"}'])
async def test_json_is_found_where_the_server_does_not_enforce_the_schema(server, content):
    server.script(Dish, content)
    assert (await server.model().ask(PROMPT, Dish)).value.name == "soup"


async def test_tokens_are_estimated_when_the_server_gives_no_count(server):
    server.script(Dish, Reply(SOUP, tokens=None))
    assert 10 < (await server.model().ask(PROMPT, Dish)).tokens < 100


async def test_the_log_traces_each_step_and_holds_no_text(server, caplog):
    caplog.set_level(logging.DEBUG, "adapters.llm")
    server.script(Dish, SOUP, Failure(401, message="sk-test is wrong, and so are leeks"), {"name": ["leeks"]})
    model = server.model()
    await model.ask(PROMPT, Dish)
    errors = [await failure_of(model), await failure_of(model)]
    done, *failed = [record for record in caplog.records if record.name.startswith("adapters.llm")]
    assert (done.step, done.tokens, done.seconds >= 0) == ("menu", 100, True)
    assert [(record.levelname, record.reason) for record in failed] == [("WARNING", str(error)) for error in errors]
    assert not any(word in str(vars(record)) for record in (done, *failed) for word in ("leeks", "sk-test"))


async def test_running_out_of_credit_is_logged_as_an_error(server, caplog):
    server.script(Dish, Failure(429, type="insufficient_quota"))
    await failure_of(server.model())
    assert caplog.records[-1].levelname == "ERROR"


async def test_a_tool_loop_replays_its_calls_and_results(server):
    server.script(TOOLS, Calls(("cook", SOUP)), Calls(("cook", "{broken")))
    model, tools = server.model(), [Tool("cook", "Cook it.", Dish)]
    (call,) = (await model.choose_tools(PROMPT, tools, [])).calls
    second = await model.choose_tools(PROMPT, tools, [ToolRound(((call, "done"),))])
    assert (call.name, call.arguments, second.calls[0].arguments) == ("cook", '{"name": "soup"}', "{broken")
    *_, asked, result = server.requests[1].body["messages"]
    assert asked["tool_calls"][0]["id"] == result["tool_call_id"] == call.id
    assert (result["content"], server.requests[1].body["tool_choice"]) == ("done", "required")


async def test_a_model_without_tools_is_named_as_such(server):
    server.script(TOOLS, Failure(400, message="library/tiny:latest does not support tools"))
    with pytest.raises(ModelError, match="cannot call tools"):
        await server.model().choose_tools(PROMPT, [Tool("cook", "Cook it.", Dish)], [])


async def test_moderation_gives_the_providers_verdict_and_is_no_chat_call(server):
    server.script(MODERATION, True, False)
    model = server.model()
    assert [await model.flags("a"), await model.flags("b")] == [True, False]
    assert (server.moderations[0].body["model"], model.usage.calls) == ("omni-moderation-latest", 0)


@pytest.mark.parametrize("answer", [Failure(404), Failure(501), Failure(200, body="<html>"), Failure(200, body="[]")])
async def test_a_provider_without_moderation_is_asked_once(server, answer):
    server.script(MODERATION, answer)
    model = server.model()
    assert [await model.flags("a"), await model.flags("b")] == [False, False]
    assert len(server.moderations) == 1


@pytest.mark.parametrize("status", [0, 429, 500])
async def test_moderation_that_is_down_lets_the_message_by_and_is_asked_next_time(server, status):
    server.script(MODERATION, Failure(status), True)
    model = server.model()
    assert [await model.flags("a"), await model.flags("b")] == [False, True]


async def test_a_cap_that_is_reached_as_an_error_is_doubled_charged_and_still_sent(server):
    reached = Failure(400, message="Could not finish the message because max_tokens or model output limit was reached.")
    server.script(Dish, reached, SOUP, reached)
    model = server.model()
    assert (await model.ask(PROMPT, Dish)).tokens > 150
    assert (await failure_of(model)).cause == "truncated"
    assert [request.body["max_tokens"] for request in server.requests] == [50, 100, 50, 100]


@pytest.mark.parametrize(
    ("refused", "sent"),
    [("none", ["none", "low", "low", "low", "low"]), ("low", ["none", "low", None, "none", None])],
)
async def test_one_refused_effort_leaves_the_others_in_use(server, refused, sent):
    refusal = Failure(400, "unsupported_value", param="reasoning_effort")
    for name, answer in ((Dish, SOUP), (TOOLS, Calls(("cook", SOUP)))):
        server.script(name, lambda request, a=answer: refusal if request.body.get("reasoning_effort") == refused else a)
    model = server.model(model=DEFAULT_MODEL, reasoning_effort="low")
    for _ in range(2):
        await model.choose_tools(PROMPT, [Tool("cook", "", Dish)], [])
        await model.ask(PROMPT, Dish)
    assert [request.body.get("reasoning_effort") for request in server.requests] == sent
