"""Forms, choices and pictures in `maitre chat`, for a person and for a script."""

import base64
import io

import pytest
from rich.console import Console

from adapters.terminal.screen import Screen
from bot.chat.person import Chat
from bot.chat.session import open_session
from bot.wiring import real_clock
from core.catalogue import catalogue
from core.flows import views
from core.messages import Button, Card, Choice, Place, Reply
from core.outbox import post, retire
from core.pictures import BarChart, Picture
from tests.fakes.files import PNG
from tests.fakes.views import FORM
from tests.harness import ONE_TABLE, Bot

CARD = Card(
    "Which?",
    lead="Fri 5 Mar",
    tone="question",
    choices=(Choice("Time", (Button("at:19", "19:00"),)),),
    buttons=(Button("form:open", "Change"),),
    picture=Picture("covers.png", "Covers by day", BarChart("Covers", (("Fri", 2),))),
)
REPLY = Reply(Place("terminal", "chat", "main"), CARD)


@pytest.fixture
async def script(tmp_path, monkeypatch):
    monkeypatch.setattr(views, "FORMS", (lambda turn: FORM,))
    bot = Bot(tmp_path, ONE_TABLE)
    await bot.restart()
    yield bot
    await bot.close()


@pytest.fixture
def talk(script, tmp_path, monkeypatch):
    """Types the lines under the card. Gives the screen's text, and what reached the core."""

    async def talk(*lines):
        await script.close()
        out, heard = io.StringIO(), []
        screen = Screen(Console(file=out, width=300), catalogue("en"), tmp_path)
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(("help", *lines)) + "\n"))
        async with open_session(script.settings, real_clock, screen.show) as session:
            session.worker.on_answered = lambda message, flow: heard.append(message)
            await session.services.store.run(lambda tx: post(tx, REPLY))
            await Chat(session, screen).from_a_pipe()
        return out.getvalue(), heard[1:]

    return talk


async def test_a_script_is_given_the_tone_the_choices_and_the_picture_and_no_line_for_retiring(script):
    key = await script.services.store.run(lambda tx: post(tx, REPLY))
    [reply] = (await script.send()).replies
    assert (reply["text"], reply["tone"]) == ("Fri 5 Mar\nWhich?", "question")
    assert reply["choices"] == [{"label": "Time", "options": [{"id": "at:19", "label": "19:00"}]}]
    assert (reply["image"]["name"], reply["image"]["alt"]) == ("covers.png", "Covers by day")
    assert base64.b64decode(reply["image"]["png"]).startswith(PNG)
    await script.services.store.run(lambda tx: retire(tx, key))
    assert (await script.send()).replies == []


async def test_a_script_is_given_a_form_and_sends_its_values(script):
    heard = []
    script.worker.on_answered = lambda message, flow: heard.append(message)
    opened = await script.tap("ann", "form:open")
    assert (opened.replies, heard) == ([], [])
    assert opened.line["form"]["fields"][0] == {"name": "day", "label": "Day", "value": "2027-03-06", "required": True}
    await script.send(user="ann", press=opened.line["form"]["id"], values={"day": "Friday"})
    assert [(message.press, message.values) for message in heard] == [(FORM.id, {"day": "Friday"})]
    assert '"press"' in (await script.send(user="ann", text="hi", values={})).line["error"]


async def test_a_person_picks_an_option_by_its_number_and_finds_the_picture_in_a_file(talk, tmp_path):
    screen, [tap] = await talk("#1")
    assert "❓ Fri 5 Mar" in screen and tap.press == "at:19"
    assert (tmp_path / "covers.png").read_bytes().startswith(PNG)


async def test_a_person_fills_a_form_in_line_by_line_and_is_asked_again_after_a_slip(talk):
    screen, [sent] = await talk("#2", "", "noon", "２０:１５", "#2", "-", "x" * 1001, "Okafor", "-")
    assert sent.values == {"day": "2027-03-06", "time": "1215", "area": "terrace", "name": "Okafor", "notes": ""}
    assert all(words in screen for words in ("Time [19:00]", "pick one from the list", "left empty", "too long"))


async def test_a_form_that_is_closed_sends_nothing(talk):
    screen, [message] = await talk("#2", "Friday", "/cancel", "hello")
    assert "nothing has changed" in screen and message.text == "hello"
