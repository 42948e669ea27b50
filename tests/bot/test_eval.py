import json
import re

import pytest

from bot.evaluation.cases import load
from core.reading.workflows.schemas import Details, Route, Triage
from tests.fakes.openai_server import Failure, OpenAIServer
from tests.fakes.readings import said


@pytest.fixture
def labelled(folder):
    def labelled(*cases):
        lines = (json.dumps({"now": "2027-03-03T10:00:00", "text": text, "expect": expect}) for text, expect in cases)
        (folder / "mine.jsonl").write_text("\n".join(lines))
        return "mine.jsonl"

    return labelled


@pytest.fixture
def server():
    with OpenAIServer() as server:
        yield server


def figures(ended):
    rows = (re.split(r"\s{2,}", line.strip()) for line in ended.out.splitlines())
    return {label: values for label, *values in rows}


def test_the_packaged_set_is_the_default_and_has_both_languages(maitre, folder):
    ended = maitre("eval")
    messages, conversations = load([])
    assert ended.out.startswith(f"{len(messages)} messages") and f"{len(conversations)} conversations" in ended.out
    assert {"en right", "ja wrong", "en intent", "ja party_size", "latency median"} <= figures(ended).keys()
    assert "100%" in ended.err
    assert list(folder.iterdir()) == []


def test_each_field_is_scored_by_language_and_only_where_it_is_labelled(maitre, labelled):
    file = labelled(
        ("table for 4 tomorrow", {"party_size": 4, "date": "2027-03-04", "time": None}),
        ("table for 2 at 7pm", {"party_size": 3, "time": None}),
        ("book a table at The Copper Pot", {"restaurant": "copper pot restaurant"}),
        ("明日4名で予約", {"party_size": 4}),
    )
    ended = maitre("eval", file, "--verbose")
    table = figures(ended)
    assert table["en party_size"] == table["en invented"] == ["2", "50.0%"]
    assert table["en date"] == table["en restaurant"] == table["ja party_size"] == ["1", "100.0%"]
    assert table["en all right"] == ["3", "66.7%"]
    assert "en intent" not in table
    assert "party_size is 2, not 3" in ended.err


def test_workflows_stand_beside_the_builtin_reader_with_their_costs(maitre, labelled, server):
    for shape in (Route, Triage, Details):
        server.script(shape, said(("cancel", "zorblat"), shape=shape))
    file = labelled(("zorblat the thingummy", {"intent": "cancel"}), ("table for 2", {"intent": "new"}))
    table = figures(maitre("eval", file, "--workflow", "routing,chain", **server.env))
    assert table["cases"] == ["built-in", "routing", "chain"]
    assert table["en intent"] == ["2", "50.0%", "100.0%", "100.0%"]
    assert (table["model calls"], table["tokens"]) == (["0", "1", "2"], ["0", "100", "200"])


def test_bypassing_the_reader_measures_the_model_and_gives_a_failure_no_credit(maitre, labelled, server):
    server.script(Route, said(("party", "2", "2")), said(), Failure(400))
    file = labelled(*[("table for 2", {"party_size": 2})] * 2, ("zorblat", {"intent": "off_topic"}))
    table = figures(maitre("eval", file, "--model-only", **server.env))
    assert (table["en party_size"], table["en intent"]) == (["2", "50.0%"], ["1", "0.0%"])
    assert (table["model calls"], table["model failures"]) == (["3"], ["1"])


def test_whole_conversations_end_right_unfinished_or_wrong_and_models_can_be_compared(maitre, folder, server):
    server.script(Route, said(("party", "a zorblat's worth", "3")))
    start = "table at Casa Lumbre tomorrow at 7pm"
    cases = [
        ([start, {"text": "4 people"}, "nut allergy"], {"party_size": 4, "date": "2027-03-04", "allergies": ["nut"]}),
        ([start, "a zorblat's worth"], {"party_size": 3}),
        ([start, "4 people"], {"party_size": 4, "notes": ["window"]}),
        ([start, "4 people", "yes", "cancel it"], []),
    ]
    lines = (json.dumps({"now": "2027-03-03T10:00:00", "turns": turns, "expect": expect}) for turns, expect in cases)
    (folder / "talks.jsonl").write_text("\n".join(lines))
    ended = maitre("eval", "talks.jsonl", "--verbose", **server.env)
    table = figures(ended)
    assert (table["en right"], table["en unfinished"]) == (["4", "50.0%", "75.0%"], ["4", "25.0%", "0.0%"])
    assert (table["en wrong"], table["calls in all"]) == (["4", "25.0%", "25.0%"], ["0", "1"])
    assert "unfinished (built-in)" in ended.err
    assert [file.name for file in folder.iterdir()] == ["talks.jsonl"]


@pytest.mark.parametrize("option", [["--model-only"], ["--workflow", "all"]])
def test_measuring_a_model_needs_one(maitre, option):
    assert "OPENAI_API_KEY" in maitre("eval", *option).err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"\n", "no messages"),
        (b"\xff\xfe", "not UTF-8"),
        (b'\n{"text": "hi"}', 'line 2: "expect"'),
        (b'{"text": "hi", "expect": {"party": 2}}', '"expect.party"'),
        (b'{"text": "hi", "expect": {"time": "7pm"}}', "HH:MM"),
        (b'{"text": "hi", "expect": {"date": "2027-02-30"}}', '"expect.date"'),
        (b'{"text": "hi", "expect": {}, "turns": []}', '"turns"'),
        (b'{"turns": ["hi"], "expect": {"party": 2}}', '"expect.party"'),
        (b"text,intent\n" * 30, "and 20 more"),
    ],
)
def test_a_bad_file_is_explained_before_any_call_is_made(maitre, labelled, folder, server, content, cause):
    if content:
        (folder / "bad.jsonl").write_bytes(content)
    message = maitre("eval", labelled(("zorblat", {"intent": "new"})), "bad.jsonl", **server.env).err
    assert "bad.jsonl" in message and cause in message
    assert server.requests == []
