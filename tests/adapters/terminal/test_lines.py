import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.harness import ONE_TABLE, WEDNESDAY, Answer

MAITRE = [sys.executable, "-c", "from bot.cli import main; main()"]


def start(folder, *arguments, **settings):
    env = {k: v for k, v in os.environ.items() if not k.startswith(("MAITRE_", "OPENAI_"))} | settings
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*MAITRE, *arguments], cwd=folder, env=env, encoding="utf-8", **pipes)


def send(process, **line):
    process.stdin.write(json.dumps(line | {"now": WEDNESDAY.isoformat()}) + "\n")
    process.stdin.flush()
    return Answer(json.loads(process.stdout.readline()))


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("", "not JSON"),
        ("{nope", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[1]", "not a JSON object"),
        ('{"text": "hi"}', 'no "user"'),
        ('{"user": "ann"}', 'no "text"'),
        ('{"user": "ann", "txt": "hi"}', '"txt" is not a key'),
        ('{"user": "ann", "text": ["hi"]}', '"text" is wrong'),
        ('{"user": "a\\u0000", "text": "hi"}', '"user" is wrong'),
        ('{"user": "\\ud83d", "text": "hi"}', '"user" is wrong'),
        ('{"user": "ann", "text": "hi", "press": "x"}', "both"),
        ('{"now": "soon"}', '"now" is wrong'),
        ('{"now": "2030-05-08T09:00"}', "offset"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_malformed_line_gets_one_line_that_names_the_cause(bot, raw, cause):
    await bot.say("ann", "table for 2 on Thursday at 7pm")
    answer = await bot.script.answer(raw)
    assert cause in answer["error"]
    assert answer["replies"] == []
    assert "confirmed" in (await bot.say("ann", "yes")).text


async def test_half_a_character_is_dropped_and_the_rest_is_read(bot):
    assert (await bot.say("ann", "table for 2 on Thursday at 7pm \ud83d")).asking == ["confirm"]


def test_with_no_venue_file_the_sample_is_used_and_kept_out_of_the_real_book(tmp_path):
    with start(tmp_path, "chat", "--json") as chat:
        assert send(chat, user="ann", text="table for 2 on Thursday at 7pm").draft["restaurant"] == "Sakura"
        assert "confirmed" in send(chat, user="ann", text="yes").text
        assert chat.communicate(timeout=60) == ("", "")
    assert chat.returncode == 0
    assert [file.name for file in tmp_path.glob("*.db")] == ["maitre-sample.db"]


def test_a_person_can_pipe_lines_in_and_tap_by_number(tmp_path):
    with start(tmp_path, "chat", LANG="C") as chat:
        said = "Chez Odile for 2 tomorrow at 7pm, allergic to [bold]nuts\x1b[2J"
        out, errors = chat.communicate(f"book {said}\n#9\n/as ben\n#1\n/as guest\n#1\n/quit\n", timeout=60)
    assert errors == ""
    assert "\x1b" not in out
    assert all(words in out for words in ("[bold]nuts", "no button #9", "only for ben", "only a request"))


def test_processes_that_create_the_book_together_give_the_last_table_to_one(tmp_path, location):
    (tmp_path / "venues.toml").write_text(ONE_TABLE)
    together = Barrier(4, timeout=120)

    def guest(n):
        with start(tmp_path, "chat", "--json", MAITRE_DB=location) as chat:
            who, won = {"user": f"guest{n}", "thread": f"t{n}"}, []
            for day in ("Thursday", "Saturday", "Sunday"):
                asked = send(chat, **who | {"thread": f"t{n}{day}"}, text=f"table for 2 on {day} at 7:{n}0pm")
                assert asked.asking == ["confirm"]
                together.wait()
                answer = send(chat, **who | {"thread": f"t{n}{day}"}, text="yes")
                assert [reply["thread"] for reply in answer.replies] == [f"t{n}{day}"]
                won.append("confirmed" in answer.text)
            assert chat.communicate(timeout=60) == ("", "")
            return won

    with ThreadPoolExecutor(4) as pool:
        assert [sum(day) for day in zip(*pool.map(guest, range(4)), strict=True)] == [1, 1, 1]
