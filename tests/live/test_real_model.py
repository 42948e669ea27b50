"""Whole conversations through `maitre chat --json`, on whatever model the environment names.

    MAITRE_TEST_LIVE=1 OPENAI_API_KEY=... pytest tests/live -s

They cost tokens, and a weak model may fail them. With -s the transcripts are printed.
"""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.harness import WEDNESDAY, venue

pytestmark = pytest.mark.skipif(
    os.environ.get("MAITRE_TEST_LIVE") != "1",
    reason="calls a real model: set MAITRE_TEST_LIVE=1, and OPENAI_API_KEY or OPENAI_BASE_URL",
)


@pytest.fixture
def say(tmp_path):
    (tmp_path / "venues.toml").write_text(venue(tables=(("A", 4), ("B", 12))), "utf-8")
    own = {"MAITRE_DB": str(tmp_path / "maitre.db"), "MAITRE_VENUES": str(tmp_path / "venues.toml")}
    command = [sys.executable, "-c", "from bot.cli import main; main()", "chat", "--json", "--verbose"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | own, cwd=tmp_path, **pipes) as chat:

        def say(text):
            line = {"user": "ann", "thread": "a", "text": text, "now": WEDNESDAY.isoformat()}
            print(json.dumps(line), file=chat.stdin, flush=True)
            answer = json.loads(chat.stdout.readline())
            answer["text"] = "\n\n".join(reply["text"] for reply in answer["replies"])
            sys.stdout.write(f"\n> {text}  [{answer['model_calls']} calls]\n{answer['text']}\n")
            return answer

        yield say


def test_a_booking_that_needs_the_model_is_read_back_and_confirmed(say):
    asked = say("My in-laws are descending upon us, so could you squeeze in 4 people tomorrow at 7pm?")
    assert asked["model_calls"] >= 1
    assert asked["asking"] == ["confirm"]
    assert [asked["draft"][field] for field in ("date", "time", "party_size")] == ["2030-05-09", "19:00", 4]
    assert "confirmed" in say("yes")["text"].lower()


def test_a_battle_is_fought_to_its_menu(say):
    battle = say("/battle tomato, miso")
    menu = next(reply["text"] for reply in reversed(battle["replies"]) if "untested" in reply["text"])
    assert re.search("Agreed in round|never agreed", menu)
    assert all(f"The {cook}\n" in battle["text"] for cook in ("Alchemist", "Accountant", "Judge"))
    assert 3 <= battle["model_calls"] <= 24
