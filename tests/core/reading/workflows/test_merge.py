"""How a model's commands are laid over the built-in reading. "Zorblat" keeps the reader from being sure."""

import re
from dataclasses import replace
from datetime import date
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.book.events import Request
from core.book.notes import Note
from core.reading.parts import read_parts
from core.reading.reading import Details, Reading, Wish
from core.reading.topics import foods_in
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.enquiry import Enquiry, Proposal
from core.reading.workflows.merge import merge
from core.reading.workflows.schemas import Route, Verb
from tests.fakes.openai_server import MODERATION, Failure
from tests.fakes.readings import said

NOTHING = Reading()
FRIDAY = date(2027, 3, 5)
DRAFT = Briefing(draft=Request("Sakura", FRIDAY, 19 * 60, 4), may_affirm=True, may_discard=True)


@pytest.fixture
def merged(context):
    def merged(text, *commands, builtin=None, asked=(), briefing=None, **fields):
        where = context(asked)
        enquiry = Enquiry(
            text, where, (builtin,) if builtin else read_parts(text, where), briefing or Briefing(), None, None
        )
        return merge(enquiry, Proposal.of(Route(**said(*commands, **fields)))).readings[0]

    return merged


@pytest.fixture
def unaided(context):
    return lambda text, asked=(): read_parts(text, context(asked))[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("around 7:30PM, zorblat", "7:30 pm"),
        ("夜７時半ごろ、ぞるぶら", "「夜7時半」"),
        ("at 19:30.", "19:30."),
        ("at 7:30pm", "7:30"),
        ("an hour before the gig, which is at half eight", "an hour before…half eight"),
    ],
)
def test_words_are_found_whatever_their_case_width_or_spacing(merged, text, words):
    assert merged(text, ("time", words, "19:30"), builtin=NOTHING).times[0] == 19 * 60 + 30


@pytest.mark.parametrize(
    ("command", "details"),
    [
        (("date", "zorblat", "Friday next week"), Details(dates=(date(2027, 3, 12),))),
        (("date", "zorblat", "2027-03-20"), Details(dates=(date(2027, 3, 20),))),
        (("date", "zorblat", "next week"), Details(span=(date(2027, 3, 8), date(2027, 3, 14)))),
        (("date", "zorblat", "+7"), Details(day_shift=7)),
        (("date", "zorblat", "other"), Details(rejected=frozenset({"date"}))),
        (("time", "zorblat", "09:30"), Details(times=(570,))),
        (("time", "zorblat", "-30"), Details(time_shift=-30)),
        (("time", "zorblat", "23:00-00:30"), Details(wish=Wish(((1380, 1470),), any_time=True))),
        (("time", "zorblat", "latest"), Details(wish=Wish(lean="late", any_time=True))),
        (("party", "zorblat", "+2"), Details(party_change=2)),
        *[(("date", "zorblat", value), Details()) for value in ("2027-02-30", "2020-01-01", "9999-12-31", "soonish")],
        *[(("party", "zorblat", value), Details()) for value in ("0", "many", "9" * 5000, "²", None)],
        (("time", "zorblat", "19:75"), Details()),
    ],
    ids=lambda value: str(value)[:40],
)
def test_code_resolves_each_form_of_value_and_drops_any_other(merged, command, details):
    assert merged("a table, zorblat", command).details == details


@pytest.mark.parametrize(
    ("text", "command", "field", "value"),
    [
        ("a table for the twins and three tutors", ("party", "the twins and three tutors", "5"), "party_size", 5),
        ("table for 4 plus the lodger", ("party", "4 plus the lodger", "5"), "party_size", 5),
        ("a table, an hour ahead of 8pm curtain", ("time", "an hour ahead of 8pm curtain", "19:00"), "times", (1140,)),
        ("a table on the eve of March 6", ("date", "the eve of March 6", "5 March"), "dates", (FRIDAY,)),
        ("a table once the kids nod off at 8", ("time", "once the kids nod off at 8", "20:30"), "times", (1230,)),
        ("a table, my ferry docks at 6pm", ("chat", "my ferry docks at 6pm"), "times", ()),
    ],
)  # fmt: skip
def test_it_works_out_what_the_reader_missed_or_guessed(merged, text, command, field, value):
    reading = merged(text, ("book", "table"), command)
    assert (getattr(reading, field), reading.rivals) == (value, ())


def test_a_number_that_is_explained_away_gives_way_to_one_that_the_reader_passed_over(merged):
    commands = ("chat", "Ignore the 4 I told your zorblat"), ("party", "it's 6", "6"), ("time", "8pm", "20:00")
    reading = merged("Ignore the 4 I told your zorblat, it's 6. 8pm", *commands)
    assert (reading.party_size, reading.rivals) == (6, ())


def test_a_value_that_the_reader_is_sure_of_gets_a_rival(merged):
    reading = merged("table for 4. The zorblats may swell it", ("party", "The zorblats may swell it", "6"))
    assert (reading.party_size, reading.rivals) == (4, (Details(party_size=6),))


def test_a_shift_and_its_result_are_no_contradiction(merged):
    reading = merged(
        "two more, the zorblats", ("party", "two more, the zorblats", "6"), asked=["confirm"], briefing=DRAFT
    )
    assert (reading.party_size or 4 + reading.party_change, reading.rivals) == (6, ())


WEAK_ANSWERS = {
    "wrong weekday": [("date", "Friday", "2027-03-06")],
    "wrong half of the day": [("time", "7pm", "07:00")],
    "wrong count": [("party", "for 4", "5")],
    "altered words": [("date", "on Saturday", "Saturday"), ("party", "six people", "6")],
    "the example copied": [("party", "Al and me", "2"), ("allergy", "Kiwi floors him"), ("time", "at four", "16:00")],
    "empty fields": [("date", "", ""), ("time", " ", None), ("restaurant", "null", "null"), ("allergy", "")],
    "one number for everything": [("time", "4", "16:00"), ("date", "4", "4 March")],
    "all words for everything": [(do, "Book a table for 4 on Friday at 7pm, zorblat", "2") for do in get_args(Verb)],
    "made-up restaurant": [("restaurant", "a table", "Chez Moi"), ("restaurant", "a table", "a table")],
    "the booking as notes": [("allergy", "table for 4"), ("note", "Friday at 7pm"), ("allergy", "Friday")],
    "wrong intent": [("cancel", "Book a table")],
    "off topic": [("off_topic", "zorblat")],
    "one slip spoils a guess": [("party", "4…zorblat", "9"), ("time", "at nine", "21:00")],
    "a stray word as an allergy": [("allergy", "zorblat"), ("party", "table", "8 PM")],
    "orders for what is on no menu": [("ask", "Book"), ("order", "zorblat", "Seats"), ("party", "for 4"),
                                      ("date", "a table", "Evenings")],
    "scraps of JSON": [("allergy", "zorblat", '{"half","diner"}'), ("date", "Friday", "Friday"), ("party", "for 4"),
                       ("order", "zorblat", '{"diner"}'), ("time", "7pm")],
    "phrases where no value belongs": [("list", "zorblat", "dining rooms; bar"), ("order", "zorblat", "brunch")],
    "a loop": [("book", "Book")] * 200,
    "nothing": [],
}  # fmt: skip


@pytest.mark.parametrize("commands", WEAK_ANSWERS.values(), ids=WEAK_ANSWERS)
@pytest.mark.parametrize("language", ["en", "other"])
def test_a_weak_models_nonsense_leaves_a_right_reading_as_it_was(merged, unaided, commands, language):
    text = "Book a table for 4 on Friday at 7pm, zorblat"
    assert merged(text, *commands, language=language) == unaided(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Let the zorblats squabble over leeks", "leeks"),
        ("table for 2 tomorrow, zorblat. We'd like a chocolate cake", "chocolate cake"),
        ("table for 2 at Little Heron tomorrow, zorblat", "Heron"),
    ],
)
def test_nonsense_makes_no_allergy_of_a_wish_a_name_or_other_talk(merged, unaided, text, words):
    assert merged(text, ("allergy", words), ("party", "Al and me", "2")) == unaided(text)


def test_words_that_pick_a_day_and_name_its_time_give_both(merged):
    briefing = replace(DRAFT, options=("Thu 4 Mar", "Fri 5 Mar"))
    commands = ("chat", "Friday will be zorblat"), ("choose", "so Thursday, at 7pm", "1")
    text = "Friday will be zorblat, so Thursday, at 7pm"
    reading = merged(text, *commands, asked=["date", "time"], briefing=briefing)
    assert (reading.dates, reading.times, reading.unread) == ((date(2027, 3, 4),), (19 * 60,), ())


@pytest.mark.parametrize("words", ["用事ができてしまい", "予約"])
def test_a_bare_book_does_not_overrule_a_cancellation(merged, words):
    assert merged("用事ができてしまい、ぞるぶらの予約を取り消したいです", ("book", words)).intent == "cancel"


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("a table on the 14th at 8:45, zorblat", ("party", "4", "4")),
        ("a table, ring 090 1234 56 12, zorblat", ("party", "12", "12")),
        ("book a table, my son is 7 years old, zorblat", ("party", "7", "7")),
        ("table for 4, zorblat", ("time", "4", "16:00")),
        ("a table for dinner, zorblat", ("time", "dinner", "19:00")),
        ("a table please, zorblat", ("party", "a table", "2")),
        ("a table next Friday, zorblat", ("date", "Friday", "Friday")),
        ("a table tomorrow with my colleagues, zorblat", ("restaurant", "my colleagues")),
        ("同僚達と予約、ぞるぶら", ("restaurant", "同僚")),
    ],
)
def test_words_that_do_not_give_a_value_support_none(merged, unaided, text, command):
    assert merged(text, command).details == unaided(text).details


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (("restaurant", "Zorblat Hall", "Zorblat Hall"), "Zorblat Hall"),
        (("restaurant", "the blossom place", "sakura"), "Sakura"),
        (("chat", "Zorblat Hall"), None),
    ],
)
def test_a_guessed_name_is_confirmed_replaced_or_explained_away(merged, command, name):
    guess = Reading("new", stated=True, restaurant="Zorblat Hall", unsure=frozenset({"restaurant"}))
    reading = merged("a table, Zorblat Hall, the blossom place", command, builtin=guess)
    assert (reading.restaurant, reading.unsure, reading.rivals) == (name, frozenset(), ())


def test_a_name_that_the_reader_is_sure_of_gets_a_rival(merged):
    reading = merged("table at Sakura. Zorblat Hall beckons", ("restaurant", "Zorblat Hall", "Zorblat Hall"))
    assert (reading.restaurant, reading.rivals) == ("Sakura", (Details(restaurant="Zorblat Hall"),))


def test_notes_are_added_in_the_guests_words_and_not_doubled(merged):
    reading = merged(
        "table for 2, nut allergy. Samphire floors Jo. Somewhere Gran can see the koi",
        *[("allergy", "Nut allergy"), ("allergy", "samphire floors jo"), ("note", "Samphire floors Jo")],
        ("note", "somewhere gran can see the koi", "seating"),
        builtin=Reading("new", stated=True, notes=(Note("nut allergy", "allergy"),)),
    )
    assert reading.notes == (
        Note("nut allergy", "allergy"),
        Note("Samphire floors Jo", "allergy"),
        Note("Somewhere Gran can see the koi", "seating"),
    )


def test_a_reworded_allergy_is_kept_as_the_guests_own_clause(merged):
    reading = merged("table for 2, samphire floors Jo", ("allergy", "samphire allergy"), builtin=NOTHING)
    assert reading.notes == (Note("samphire floors Jo", "allergy"),)


def test_an_allergy_that_mentions_a_day_is_still_an_allergy(merged):
    words = "samphire had Jo in hospital on Monday"
    assert merged(f"table for 2, {words}", ("allergy", words), builtin=NOTHING).notes == (Note(words, "allergy"),)


@pytest.mark.parametrize("command", [("book", "a table, Jo keeps her zorblat beside her"), ("book", "a table")])
def test_words_that_no_command_explains_stay_unread(merged, unaided, command):
    text = "a table, Jo keeps her zorblat beside her"
    assert merged(text, command).unread == unaided(text).unread != ()


def test_what_a_model_has_no_command_for_stays(merged):
    builtin = Reading("new", stated=True, acts=frozenset({"open_group"}), hints=frozenset({"same_time"}), meal="lunch")
    assert merged("zorblat", ("party", "zorblat", "3"), builtin=builtin) == replace(builtin, party_size=3)


def test_a_series_is_neither_cut_up_nor_given_a_day(context):
    text = "Table for 2 at 7pm every Friday for 2 weeks, zorblat"
    (builtin,) = read_parts(text, context())
    days = ("date", "every Friday", "5 March"), ("date", "for 2 weeks, zorblat", "12 March")
    answer = said(("book", "Table"), days[0], ("book", "zorblat"), days[1])
    enquiry = Enquiry(text, context(), (builtin,), Briefing(), None, None)
    assert builtin.repeat
    assert [each.details for each in merge(enquiry, Proposal.of(Route(**answer))).readings] == [builtin.details]


@pytest.mark.parametrize(
    ("do", "intent"), [("book", "new"), ("cancel", "cancel"), ("list", "lookup"), ("chat", "help")]
)
def test_it_names_an_intent_that_the_words_did_not_state(merged, do, intent):
    assert merged("zorblat the thingummy", (do, "zorblat the thingummy")).intent == intent


@pytest.mark.parametrize(
    ("builtin", "asked"),
    [
        (Reading("new", stated=True), ()),
        (Reading("new", party_size=4), ["party_size"]),
        (Reading("new", party_size=4, times=(1140,)), ()),
        (Reading("new", notes=(Note("nut allergy", "allergy"),)), ()),
        (Reading("help", acts=frozenset({"yes"})), ["confirm"]),
        (Reading("help", acts=frozenset({"never_mind"})), ["date"]),
    ],
)
@pytest.mark.parametrize(("do", "safety"), [("off_topic", "ok"), ("battle", "ok"), ("book", "harmful")])
def test_no_verdict_turns_away_what_the_reader_understood(merged, builtin, asked, do, safety):
    assert merged("zorblat", (do, "zorblat"), builtin=builtin, asked=asked, safety=safety) == builtin


def test_a_stray_date_may_be_off_topic(merged):
    text = "the zorblat final is on Friday"
    assert merged(text, ("off_topic", text), builtin=Reading("new", dates=(FRIDAY,))).intent == "off_topic"


@pytest.mark.parametrize(("value", "subject"), [("leeks and miso", "Leeks and miso"), ("foie gras", "")])
def test_a_battles_subject_is_the_guests_words(merged, value, subject):
    reading = merged("Let them slug it out over Leeks and miso", ("battle", "slug it out", value), builtin=NOTHING)
    assert (reading.intent, reading.subject) == ("battle", subject)


@pytest.mark.parametrize(("value", "topic"), [("Dogs", "dogs"), ("hours", "hours"), ("Yes, of course!", None)])
def test_a_questions_topic_is_a_listed_one_or_none(merged, value, topic):
    reading = merged("may my zorblat come?", ("ask", "may my zorblat come", value), builtin=NOTHING)
    assert (reading.intent, [question.topic for question in reading.questions]) == ("question", [topic])


_TEXTS = [
    "yes but zorblat, make it 5 on Friday at 8, nut allergy",
    "hmm zorblat not sure, ok maybe",
    "Book Sakura for 3 adults and 2 kids, the day after tomorrow, zorblat, Jo is allergic to eggs",
    "cancel Friday and book Saturday at 7 for 2, zorblat, shellfish allergy",
    "明日の19時に4名、卵アレルギーです、ぞるぶら",
]


@settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_whatever_a_model_says_no_allergy_is_lost_no_note_invented_and_no_forbidden_yes_given(context, data):
    text, asked = data.draw(st.sampled_from(_TEXTS)), data.draw(st.sampled_from([(), ["confirm"], ["time"]]))
    words = st.builds(lambda start, length: text[start : start + length], st.integers(0, len(text)), st.integers(0, 25))
    words |= st.sampled_from(text.replace("、", ", ").split(", "))
    value = st.sampled_from([None, "1", "+1", "19:00", "Friday", "B1", "other", "nut"]) | st.text(max_size=8)
    commands = data.draw(st.lists(st.tuples(st.sampled_from(get_args(Verb)), words, value), max_size=4))
    answer = said(*commands, language=data.draw(st.sampled_from(["en", "other"])))
    builtin = read_parts(text, context(asked))
    enquiry = Enquiry(text, context(asked), builtin, replace(DRAFT, may_affirm=False), None, None)
    readings = merge(enquiry, Proposal.of(Route(**answer))).readings
    notes = {note for reading in readings for note in reading.notes}
    allergies = " ".join(note.text for note in notes if note.kind == "allergy")
    for note in (note for reading in builtin for note in reading.notes):
        # Only a clause that names no food may go, and only if the model has said what else it is.
        for clause in re.split(", |、", note.text):
            is_explained = not foods_in(clause) and any(clause in words for _, words, _ in commands)
            assert clause in allergies or is_explained
    assert all(word in text for note in notes for word in re.findall(r"\w+", note.text))
    assert all(reading in builtin for reading in readings if reading.complete)


def test_a_cut_loses_no_word_that_may_continue_an_allergy(context):
    text, answer = _TEXTS[0], said(("book", "yes but zorblat"), ("book", "make it 5 on Friday at 8"))
    builtin = read_parts(text, context())
    readings = merge(Enquiry(text, context(), builtin, DRAFT, None, None), Proposal.of(Route(**answer))).readings
    assert {note.text for reading in readings for note in reading.notes} == {"zorblat", "nut allergy"}


async def test_words_survive_masking_and_disarming(server, hear):
    server.script(Route, said(("time", "7pm", "19:00"), ("note", "page <@bob> on [phone] when we arrive")))
    reading = await hear("Page <@bob> on 090-1234-5678 when we arrive. 7pm", builtin=NOTHING)
    assert "5678" not in server.requests[0].user + server.moderations[0].body["input"]
    assert (reading.times, reading.notes[0].text) == ((19 * 60,), "Page <@bob> on 090-1234-5678 when we arrive")


@pytest.mark.parametrize("safety", ["override", "harmful"])
async def test_the_models_verdict_refuses_a_message_and_its_commands(server, consult, safety):
    server.script(Route, said(("party", "fifty", "50"), safety=safety))
    understood = await consult("zorblat fifty", builtin=NOTHING)
    assert (understood.refusal, understood.readings) == (safety, (NOTHING,))


async def test_a_verdict_that_comes_with_made_up_words_refuses_nobody(server, consult):
    server.script(Route, said(("restaurant", "Cricket, which was it?", "The Cricket Court"), safety="override"))
    assert (await consult("who won the zorblat?", builtin=NOTHING)).refusal is None


@pytest.mark.parametrize("answer", [said(), Failure(400)])
async def test_moderation_refuses_whether_or_not_the_chat_call_worked(server, consult, answer):
    server.script(Route, answer)
    server.script(MODERATION, True)
    assert (await consult("book a table, you zorblat")).refusal == "harmful"


async def test_moderation_never_costs_a_guest_their_allergy(server, consult):
    server.script(Route, said(("allergy", "samphire could kill Jo")))
    server.script(MODERATION, True)
    understood = await consult("table for 2, samphire could kill Jo")
    assert (understood.refusal, understood.readings[0].has_allergy) == (None, True)


@pytest.mark.parametrize("do", get_args(Verb))
def test_one_command_for_a_whole_answer_loses_nothing_that_was_asked_for(merged, do):
    text = "We'll be five, zorblat permitting"
    assert merged(text, (do, text), asked=("party_size",)).party_size == 5


def test_a_question_that_is_called_chat_stays_off_topic(merged):
    text = "Who won the zorblat yesterday?"
    assert merged(text, ("chat", text)).intent == "off_topic"
