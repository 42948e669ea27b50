import threading

import pytest

from core.messages import Place
from tests.fakes.openai_server import Failure, Reply
from tests.harness import ONE_TABLE, venue

VOICED = venue('voice = "warm and a little playful"')
THREAD = Place("chat", "general", "t")
LINE = "How lovely! Thank you for telling us about the nut allergy."
PASS = {"tone": "fits", "language": "right", "requests": "acknowledged", "promises": "none", "feedback": None}


@pytest.fixture
def confirm(channel, server):
    server.script("LineAnswer", {"line": LINE})
    server.script("ReviewAnswer", PASS)

    async def confirm(venues=VOICED, **settings):
        await channel.open(venues, **settings)
        await channel.write("table for 2 tomorrow at 7pm, nut allergy", place=THREAD)
        return await channel.write("yes", place=THREAD)

    return confirm


async def versions(channel, confirmation):
    await channel.settle()
    return channel.versions(confirmation)


async def test_the_confirmation_goes_out_first_and_gains_the_line_later(channel, server, confirm):
    gate = threading.Event()
    server.script("LineAnswer", Reply({"line": LINE}, wait_for=gate))
    confirmation = await confirm()
    gate.set()
    plain, edited = await versions(channel, confirmation)
    assert edited.text == f"{plain.text}\n\n{LINE}".strip()
    assert (edited.title, edited.facts, edited.buttons) == (plain.title, plain.facts, plain.buttons)
    assert plain.attachment and edited.attachment is None
    assert "warm and a little playful" in server.requests[0].user and "nut allergy" in server.requests[0].user


async def test_it_is_off_unless_the_venue_has_a_voice(channel, server, confirm):
    assert len(await versions(channel, await confirm(ONE_TABLE))) == 1
    assert server.requests == []


async def test_the_checker_may_be_another_model(channel, server, confirm):
    await versions(channel, await confirm(openai_model="writer", checker_model="checker"))
    assert [request.body["model"] for request in server.requests] == ["writer", "checker"]


@pytest.mark.parametrize(
    ("verdict", "told"),
    [
        ({"tone": "off", "feedback": "Less stiff."}, "Less stiff."),
        ({"language": "wrong"}, "wrong language"),
        ({"requests": "missed"}, "does not acknowledge"),
        ({"promises": "unfounded"}, "promises something"),
    ],
)
async def test_the_checkers_objection_goes_back_to_the_writer(channel, server, confirm, verdict, told):
    server.script("LineAnswer", {"line": "Greetings to you, patron."}, {"line": LINE})
    server.script("ReviewAnswer", PASS | verdict, PASS)
    _, edited = await versions(channel, await confirm())
    second = server.named("LineAnswer")[1].user
    assert "Greetings to you, patron." in second and told in second
    assert edited.text.endswith(LINE)


async def test_what_code_rejects_never_reaches_the_checker(channel, server, confirm):
    server.script("LineAnswer", {"line": "The kitchen knows, and every dish is safe."}, {"line": LINE})
    _, edited = await versions(channel, await confirm())
    assert server.names == ["LineAnswer", "LineAnswer", "ReviewAnswer"]
    assert edited.text.endswith(LINE)


@pytest.mark.parametrize(
    ("schema", "answer", "calls"),
    [
        ("ReviewAnswer", PASS | {"tone": "off"}, 6),
        ("ReviewAnswer", "not json", 6),
        ("ReviewAnswer", Failure(401), 2),
        ("LineAnswer", "not json", 3),
        ("LineAnswer", Failure(401), 1),
    ],
)
async def test_the_plain_card_stands_unless_a_line_passes_within_three_rounds(
    channel, server, confirm, schema, answer, calls
):
    server.script(schema, answer)
    assert len(await versions(channel, await confirm())) == 1
    assert len(server.requests) == calls


async def test_a_booking_that_has_moved_on_keeps_its_card(channel, server, confirm):
    gate = threading.Event()
    server.script("ReviewAnswer", Reply(PASS, wait_for=gate))
    confirmation = await confirm()
    await server.received("ReviewAnswer")
    await channel.write("cancel my booking", place=THREAD)
    assert "cancelled" in (await channel.write("yes", place=THREAD)).card.plain().lower()
    gate.set()
    assert len(await versions(channel, confirmation)) == 1


async def test_notes_from_another_thread_stay_out_of_the_line(channel, server, confirm):
    await versions(channel, await confirm())
    elsewhere = Place("chat", "general", "elsewhere")
    await channel.write("change my booking to 8pm", place=elsewhere)
    await channel.play("yes", place=elsewhere)
    assert "special requests: none" in server.named("LineAnswer")[1].user
