import json
from datetime import UTC, date, datetime, timedelta

import pytest

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import Note
from core.messages import Place
from core.reading.reading import Reading
from core.reading.workflows.agent import MOST_CALLS_A_STEP, MOST_STEPS
from core.reading.workflows.briefing import Briefing
from tests.fakes.openai_server import TOOLS, Calls
from tests.fakes.readings import final
from tests.harness import every_booking

TEXT = "the first free evening next week for six"
WANTED = Reading("availability", True, span=(date(2027, 3, 8), date(2027, 3, 14)), meal="evening", party_size=6)
QUOTES = (("date", "next week", "next week"), ("party", "for six", "6"))


def look(**changes):
    wanted = {"restaurant": None, "first_day": "2027-03-08", "last_day": "2027-03-14", "party_size": 6}
    return Calls(("free_times", wanted | changes))


def propose(day="2027-03-10", time="18:00"):
    return final(*QUOTES, proposed_day=day, proposed_time=time)


def last_result(server):
    return json.loads(server.requests[-1].tool_results[-1])


@pytest.fixture(autouse=True)
async def bookings(store):
    """Bob has the only table on Tuesday evening, and Ann has it for lunch on Friday."""

    def booking(code, owner, day, hour):
        start = datetime(2027, 3, day, hour - 9, tzinfo=UTC)
        end, place, notes = start + timedelta(hours=2), Place("terminal", "a"), (Note("nut allergy", "allergy"),)
        head = (code, "confirmed", owner, "Sakura", start.date(), start, end, "Asia/Tokyo", 2, start, place)
        return Booking(*head, tables=("T1",), notes=notes)

    made = [booking("BBB-222", "terminal:bob", 9, 18), booking("KTR-479", "terminal:ann", 12, 12)]
    await store.run(lambda tx: tx.bookings.save(*made))
    return made


async def test_it_finds_the_first_free_evening_and_books_nothing(server, hear, store, bookings):
    server.script(TOOLS, look(), propose())
    reading = await hear(TEXT, "agent")
    free = last_result(server)["Sakura"]
    assert (free["Mon 2027-03-08"], free["Tue 2027-03-09"]) == (None, "12:00, 12:30, 13:00")
    assert (reading.dates, reading.times, reading.party_size) == ((date(2027, 3, 10),), (18 * 60,), 6)
    assert (reading.intent, reading.span, reading.acts) == ("new", None, frozenset())
    assert await every_booking(store) == bookings


@pytest.mark.parametrize(
    ("search", "wrong", "complaint"),
    [
        (look(), propose("2027-03-09"), "did not return"),
        (look(), propose(time="18:15"), "did not return"),
        (look(), propose("Wednesday", None), "did not return"),
        (look(), propose(time="12:00"), "evening"),
        (look(party_size=2), propose(), "party of 6"),
        (look(first_day="2027-03-04"), propose("2027-03-04"), "from 2027-03-08"),
        (look(), final(("party", "6 people", "6")), "not in the message"),
        (look(), final(("cancel", "the first", "BBB-222")), "no such booking"),
        (look(), Calls(("answer", {"safety": "fine"})), "safety: Input should be"),
        (look(), Calls(("answer", "{oops")), "Invalid JSON"),
    ],
)
async def test_a_wrong_answer_goes_back_for_another_try(server, hear, search, wrong, complaint):
    server.script(TOOLS, search, wrong, look(), propose())
    reading = await hear(TEXT, "agent", builtin=WANTED)
    assert complaint in server.requests[2].tool_results[-1]
    assert (reading.dates, reading.times) == ((date(2027, 3, 10),), (18 * 60,))


async def test_a_time_that_was_never_looked_up_is_never_taken_and_steps_are_capped(server, hear):
    server.script(TOOLS, propose())
    assert not (await hear(TEXT, "agent", builtin=WANTED)).times
    assert len(server.requests) == MOST_STEPS


@pytest.mark.parametrize(
    "changes",
    [
        {"restaurant": "Elsewhere"},
        {"first_day": "Monday"},
        {"last_day": "2027-12-31"},
        {"last_day": "2027-03-01"},
        {"first_day": "9999-12-31", "last_day": "9999-12-31"},
        {"party_size": 0},
        {"party_size": "many"},
    ],
)
async def test_bad_arguments_are_explained_to_the_model(server, hear, changes):
    server.script(TOOLS, look(**changes), final(*QUOTES))
    assert (await hear(TEXT, "agent", builtin=Reading())).party_size == 6
    assert last_result(server)["errors"]


async def test_a_tool_that_would_write_is_neither_offered_nor_run(server, hear, store, bookings):
    server.script(TOOLS, Calls(("cancel_booking", {"code": "KTR-479"})), final())
    await hear(TEXT, "agent", builtin=WANTED)
    offered = [tool["function"]["name"] for tool in server.requests[0].body["tools"]]
    assert offered == ["free_times", "my_bookings", "venue_facts", "answer"]
    assert "only read" in last_result(server)["errors"][0]
    assert await every_booking(store) == bookings


async def test_it_sees_only_the_writers_bookings_and_not_their_notes(server, hear):
    server.script(TOOLS, Calls(("my_bookings", {})), final(("cancel", "scrub the zorblat one", "KTR-479")))
    reading = await hear(
        "scrub the zorblat one", "agent", builtin=Reading(), briefing=Briefing(bookings={"KTR-479": Request()})
    )
    assert [(each["code"], each["when"]) for each in last_result(server)] == [("KTR-479", "Fri 2027-03-12 12:00")]
    assert "nut" not in server.requests[-1].tool_results[0]
    assert (reading.intent, reading.code) == ("cancel", "KTR-479")


async def test_venue_facts_lead_to_a_topic_and_never_to_the_models_own_words(server, hear):
    server.script(TOOLS, Calls(("venue_facts", {"restaurant": "sakura"})), final(("ask", "my zorblat", "dogs")))
    reading = await hear("may my zorblat come?", "agent", builtin=Reading())
    assert last_result(server)["Sakura"]["hours"]["Tue"] == ["12:00-13:00", "18:00-19:00"]
    assert "[phone]" in last_result(server)["Sakura"]["facts"]["dogs"]
    assert [question.topic for question in reading.questions] == ["dogs"]


async def test_the_calls_of_one_step_are_capped(server, hear):
    server.script(TOOLS, Calls(*[("my_bookings", {})] * 20), final())
    await hear(TEXT, "agent", builtin=WANTED)
    assert len(server.requests[1].tool_results) == MOST_CALLS_A_STEP
