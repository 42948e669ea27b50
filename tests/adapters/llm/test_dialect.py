import pytest

from adapters.llm.dialect import DEFAULT_MODEL, OPENAI_URL, ROOM_TO_REASON, Dialect, endpoint
from bot.settings import Settings

AZURE = "https://dining.openai.azure.com/openai/v1/"
LOCAL = "http://127.0.0.1:11434/v1"


def sent(url, model, effort=None, tools=False):
    return Dialect(url, model, effort).parameters(100, "", tools=tools)


@pytest.mark.parametrize(
    ("given", "used"), [(None, OPENAI_URL), ("https://dining.openai.azure.com", AZURE), (AZURE, AZURE), (LOCAL, LOCAL)]
)
def test_the_address_is_completed_only_where_it_must_be(given, used):
    assert endpoint(given) == used


@pytest.mark.parametrize("url", [OPENAI_URL, AZURE])
def test_a_hosted_model_gets_the_modern_cap_with_room_to_reason(url):
    assert sent(url, "other") == {"max_completion_tokens": 100 + ROOM_TO_REASON, "store": False}


def test_the_default_model_answers_without_reasoning_unless_told_to():
    default = sent(OPENAI_URL, Settings().openai_model)
    assert (default["reasoning_effort"], default["max_completion_tokens"]) == ("none", 100)
    assert sent(OPENAI_URL, DEFAULT_MODEL, "low")["reasoning_effort"] == "low"


def test_tools_switch_reasoning_off_only_where_the_provider_demands_it():
    assert sent(OPENAI_URL, "other", "high", tools=True)["reasoning_effort"] == "none"
    assert sent(LOCAL, "other", "high", tools=True)["reasoning_effort"] == "high"


def test_a_local_model_that_is_told_to_reason_gets_room_for_it():
    assert sent(LOCAL, "thinker", "low")["max_tokens"] == 100 + ROOM_TO_REASON
