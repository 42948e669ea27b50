"""What a model may add to the built-in reading, and what it may not. "Zorblat" keeps the reader from being sure."""

from dataclasses import replace
from datetime import date
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.book.notes import Note
from core.reading.builtin import read
from core.reading.reading import Intent, Question, Reading
from core.reading.workflows.enquiry import Enquiry, Proposal
from core.reading.workflows.merge import merge
from core.reading.workflows.schemas import Route
from tests.fakes.openai_server import MODERATION, Failure
from tests.fakes.readings import said

NOTHING = Reading()


@pytest.fixture
def merged(context):
    def merged(text, builtin=None, asked=(), stage=None, **proposal):
        where = context(asked, stage)
        enquiry = Enquiry(text, where, builtin or read(text, where), None, None, "")
        return merge(enquiry, Proposal(**{"intent": "new"} | proposal))

    return merged


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("around 7:30PM, zorblat", "7:30 pm"),
        ("夜７時半ごろ、ぞるぶら", "「夜7時半」"),
        ("at 19:30.", "19:30."),
        ("at 7:30pm", "7:30"),
    ],
)
def test_a_quotation_is_found_whatever_its_case_width_or_spacing(merged, text, quote):
    assert merged(text, NOTHING, time=quote).times == (19 * 60 + 30,)


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        ("a table on Friday, zorblat", {"date": "2027-03-05", "time": "7pm", "party": "2", "restaurant": "Chez Moi"}),
        (
            "a table, zorblat",
            {"date": "null", "time": "", "party": " ", "allergies": ["", "nuts"], "requests": ["cake"]},
        ),
        ("a table on the 14th at 8:45, zorblat", {"party": "4"}),
        ("a table on the 14th at 8:45, zorblat", {"party": "8"}),
        ("a table, ring 090 1234 56 12, zorblat", {"party": "12"}),
    ],
)
def test_words_that_are_not_in_the_message_give_nothing(merged, text, quotes):
    assert not merged(text, NOTHING, **quotes).gives_details


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        ("table for 4, zorblat", {"time": "4", "date": "4"}),
        ("table at 7, zorblat", {"party": "7"}),
        ("a table on March 12, zorblat", {"party": "12", "time": "12"}),
        ("a table on 3月12日、ぞるぶら", {"party": "12", "time": "3"}),
        ("book a table, my son is 7 years old, zorblat", {"party": "7", "time": "7"}),
        ("running 10 minutes late, zorblat", {"party": "10", "time": "10"}),
        ("a table on 5 March 2027, zorblat", {"time": "2027"}),
        ("get me a table, zorblat", {"party": "me"}),
        ("a table, me and the goalies", {"party": "me and the goalies"}),
        ("not Friday, zorblat", {"date": "Friday"}),
    ],
)
def test_words_that_mean_one_thing_cannot_be_quoted_as_another(merged, context, text, quotes):
    assert replace(merged(text, **quotes), intent="new", stated=True) == replace(
        read(text, context()), intent="new", stated=True
    )


def test_one_number_quoted_twice_goes_to_the_field_that_was_asked_for(merged):
    reading = merged("zorblat 6 zorblat", NOTHING, asked=["party_size"], time="6", party="6")
    assert (reading.party_size, reading.times) == (6, ())


@pytest.mark.parametrize(
    ("quote", "party"), [("six goalies", 6), ("six goalies and 2 physios", None), ("goalies", None)]
)
def test_the_model_can_say_that_an_unknown_noun_is_people(merged, quote, party):
    assert merged("a table, it's six goalies and 2 physios", NOTHING, party=quote).party_size == party


def test_words_beside_a_name_are_not_taken_for_part_of_it(merged):
    reading = merged("Any way of wedging two of us in at Casa Lumbre tonight?", NOTHING, date="tonight", party="two")
    assert (reading.dates, reading.party_size) == ((date(2027, 3, 3),), 2)


def test_a_number_in_a_name_is_no_party(merged):
    assert merged("a table at Seven Hills, zorblat", party="seven").party_size is None


@pytest.mark.parametrize("time", ["tomorrow at 7pm", "7pm"])
def test_one_phrase_may_give_both_the_day_and_the_time(merged, time):
    reading = merged("zorblat tomorrow at 7pm", NOTHING, date="tomorrow at 7pm", time=time)
    assert (reading.dates, reading.times) == ((date(2027, 3, 4),), (19 * 60,))


def test_a_model_cannot_settle_what_must_be_asked(merged):
    assert len(merged("a table next Friday, zorblat", date="Friday").dates) == 2


@pytest.mark.parametrize("quote", ["a table", "my colleagues", "zorblat", "Something", "tomorrow"])
def test_stray_words_do_not_send_a_booking_to_another_restaurant(merged, quote):
    text = "Something quiet please, a table tomorrow with my colleagues, zorblat"
    assert merged(text, NOTHING, restaurant=quote).restaurant is None


@pytest.mark.parametrize(("quote", "name"), [("みなと亭", "みなと亭"), ("同僚", None), ("予約", None), ("ぞ", None)])
def test_a_name_without_spaces_must_be_a_whole_unfamiliar_word(merged, quote, name):
    assert merged("同僚達と、みなと亭、予約、ぞるぶら", NOTHING, restaurant=quote).restaurant == name


def test_a_listed_venue_comes_back_under_its_own_name(merged):
    assert merged("zorblat sakura zorblat", NOTHING, restaurant="SAKURA").restaurant == "Sakura"


def test_notes_are_added_in_the_guests_words_and_not_doubled(merged):
    reading = merged(
        "table for 2, nut allergy. Samphire floors Jo. Somewhere Gran can see the koi",
        Reading("new", stated=True, notes=(Note("nut allergy", "allergy"),)),
        allergies=["nut", "Nut allergy", "samphire floors jo"],
        requests=["nut allergy", "Samphire floors Jo", "somewhere gran can see the koi"],
    )
    assert [(note.text, note.kind == "allergy") for note in reading.notes] == [
        ("nut allergy", True),
        ("Samphire floors Jo", True),
        ("Somewhere Gran can see the koi", False),
    ]


def test_a_reworded_allergy_is_kept_as_the_guests_own_clause(merged):
    reading = merged("table for 2, samphire floors Jo", NOTHING, allergies=["samphire allergy"])
    assert reading.notes == (Note("samphire floors Jo", "allergy"),)


def test_an_allergy_that_mentions_a_day_is_still_an_allergy(merged):
    words = "samphire had Jo in hospital on Monday"
    assert merged(f"table for 2, {words}", NOTHING, allergies=[words]).notes == (Note(words, "allergy"),)


def test_a_name_that_the_reader_guessed_out_of_an_allergy_gives_way(merged):
    words = "samphire floors Jo"
    reading = merged(f"table for 2, {words}", Reading("new", stated=True, restaurant="Jo"), allergies=[words])
    assert (reading.restaurant, reading.notes) == (None, (Note(words, "allergy"),))


@pytest.mark.parametrize("junk", ["Casa Lumbre", "Lumbre", "at Casa Lumbre"])
def test_a_name_that_the_reader_was_sure_of_does_not(merged, junk):
    reading = merged("table for 2 at Casa Lumbre, zorblat", allergies=[junk], requests=[junk])
    assert (reading.restaurant, reading.notes) == ("Casa Lumbre", ())


@pytest.mark.parametrize("junk", ["table for 2", "tomorrow", "2", "no allergies", "please", "Sakura", "no nut allergy"])
def test_the_booking_itself_is_no_note(merged, junk):
    text = "table for 2 at Sakura tomorrow please, no allergies, zorblat"
    assert merged(text, allergies=[junk], requests=[junk]).notes == ()


@pytest.mark.parametrize("intent", ["new", "modify", "cancel", "lookup", "availability", "help"])
def test_the_model_names_an_intent_that_the_words_did_not_state(merged, intent):
    assert merged("zorblat the thingummy", intent=intent).intent == intent


def test_a_model_cannot_discard_a_draft(merged):
    assert merged("zorblat the thingummy", NOTHING, asked=["time"], intent="cancel") == NOTHING


def test_the_model_may_find_that_a_stray_date_is_off_topic(merged):
    builtin = Reading("new", dates=(date(2027, 3, 5),))
    assert merged("the zorblat final is on Friday", builtin, intent="off_topic").intent == "off_topic"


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
@pytest.mark.parametrize("verdict", [{"intent": "off_topic"}, {"intent": "battle"}, {"safety": "harmful"}])
def test_no_verdict_of_a_model_turns_away_what_the_reader_understood(merged, builtin, asked, verdict):
    assert merged("zorblat", builtin, asked, **verdict) == builtin


def test_a_battles_subject_is_the_guests_words(merged):
    text = "Let the zorblats slug it out over Leeks and miso"
    assert merged(text, NOTHING, intent="battle", about="leeks and miso").subject == "Leeks and miso"
    assert merged(text, NOTHING, intent="battle", about="foie gras").subject == ""


@pytest.mark.parametrize(
    ("about", "question"),
    [("Dogs", Question("dogs", "")), ("zorblat hound", Question(None, "zorblat hound")), ("Yes!", Question(None, ""))],
)
def test_a_questions_topic_is_a_listed_one_or_the_guests_words(merged, about, question):
    assert merged("may my zorblat hound come?", NOTHING, intent="question", about=about).questions == (question,)


_TEXTS = [
    "yes but zorblat, make it 5 on Friday at 8, nut allergy",
    "hmm zorblat not sure, ok maybe",
    "Book Sakura for 3 adults and 2 kids, the day after tomorrow, zorblat",
    "明日の19時に4名、卵アレルギーです、ぞるぶら",
]


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_whatever_a_model_says_it_takes_nothing_away_and_never_says_yes(merged, context, data):
    text, asked = data.draw(st.sampled_from(_TEXTS)), data.draw(st.sampled_from([(), ["confirm"], ["time"]]))
    quote = st.builds(lambda start, length: text[start : start + length], st.integers(0, len(text)), st.integers(0, 25))
    quote |= st.text(max_size=8)
    proposal = {name: data.draw(quote) for name in ("about", "restaurant", "date", "time", "party")}
    proposal |= {name: data.draw(st.lists(quote, max_size=2)) for name in ("allergies", "requests")}
    builtin = read(text, context(asked))
    reading = merged(text, builtin, asked, intent=data.draw(st.sampled_from(get_args(Intent))), **proposal)
    assert reading.acts == builtin.acts
    assert reading.notes[: len(builtin.notes)] == builtin.notes
    assert all(note.text in text for note in reading.notes[len(builtin.notes) :])
    assert builtin.restaurant != "Sakura" or reading.restaurant == "Sakura"
    for name in ("dates", "times", "party_size"):
        assert not getattr(builtin, name) or getattr(reading, name) == getattr(builtin, name)


async def test_a_quotation_survives_masking_and_disarming(server, hear):
    server.script(Route, said(time="7pm", requests=["page <@bob> on [phone] when we arrive"]))
    reading = await hear("Page <@bob> on 090-1234-5678 when we arrive. 7pm", builtin=NOTHING)
    assert "5678" not in server.requests[0].user + server.moderations[0].body["input"]
    assert (reading.times, reading.notes[0].text) == ((19 * 60,), "Page <@bob> on 090-1234-5678 when we arrive")


@pytest.mark.parametrize("safety", ["override", "harmful"])
async def test_the_models_verdict_refuses_a_message_and_its_quotations(server, hear, safety):
    server.script(Route, said(safety=safety, party="fifty"))
    assert await hear("zorblat fifty", builtin=NOTHING) == Reading(refusal=safety)


@pytest.mark.parametrize("answer", [said(), Failure(400)])
async def test_moderation_refuses_whether_or_not_the_chat_call_worked(server, hear, answer):
    server.script(Route, answer)
    server.script(MODERATION, True)
    assert (await hear("book a table, you zorblat")).refusal == "harmful"


async def test_moderation_never_costs_a_guest_their_allergy(server, hear):
    server.script(Route, said(allergies=["samphire could kill Jo"]))
    server.script(MODERATION, True)
    reading = await hear("table for 2, samphire could kill Jo")
    assert (reading.refusal, reading.notes[0].kind) == (None, "allergy")
