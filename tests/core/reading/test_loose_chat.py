"""Loose chat with no venue listed: a stray word, another errand or a second try must not become a wrong value."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from core.reading.builtin import read
from core.reading.context import Context

NOW = datetime(2027, 3, 3, 10, tzinfo=ZoneInfo("Asia/Tokyo"))
FRIDAY = date(2027, 3, 5)
OPENING = Context(NOW)
EARLIER = Context(NOW, looks_back=True)
ALL_ASKED = Context(NOW, "answer", frozenset({"restaurant", "date", "time", "party_size"}))


def asked(*fields, at="Quince", party=2):
    party = None if "party_size" in fields else party
    return Context(NOW, "answer", frozenset(fields), restaurant_in_hand=at, party_in_hand=party)


@pytest.mark.parametrize(
    ("context", "text"),
    [
        (OPENING, "We're staying at the Carlton and would like a table"),
        (OPENING, "I want a table to mark my new job at Initech"),
        (OPENING, "a table somewhere in the same area as the Carlton, please"),
        (OPENING, "Right, Denver it is. Could you find me a restaurant?"),
        (OPENING, "I'm looking for a Cosy restaurant"),
        (OPENING, "I'm looking for a North American restaurant"),
        (OPENING, "can you book any decent Sri-Lankan restaurants?"),
        (OPENING, "book a cheap Italian in the Docklands for 2"),
        (OPENING, "It's a surprise for Nadia. I need a table."),
        (OPENING, "That's warm for Oslo. Please book a table"),
        (OPENING, "I'd like a reservation at a smart restaurant to thank them"),
        (OPENING, "Lastly I want to book a table"),
        (EARLIER, "I need a taxi to go to Marsh Farm"),
        (ALL_ASKED, "Friday at 7pm for 4, and send me the Confirmation Number"),
        (ALL_ASKED, "Nadia and me, so 2"),
        (ALL_ASKED, "Ohhhh. 8pm"),
        (ALL_ASKED, "Abou 4"),
        (ALL_ASKED, "8pm. I don't want to dawdle"),
        (ALL_ASKED, "8pm. Dessert sounds good"),
        (ALL_ASKED, "I'm torn between Quince and Medlar"),
        (asked("date"), "Blimey, try 8pm"),
        (asked("party_size"), "3, I'm bringing Omar and Lena"),
        (asked("time"), "8pm. I have to see Dr. Okoye first"),
    ],
)
def test_a_word_that_only_looks_like_a_name_is_no_restaurant(context, text):
    assert read(text, context).restaurant is None


@pytest.mark.parametrize(
    ("context", "text", "name"),
    [
        (OPENING, "I want to take Nadia out to Medlar. Can you book?", "Medlar"),
        (OPENING, "book a table at the jolly man for 2", "jolly man"),
        (OPENING, "book a table at good yarn for 2", "good yarn"),
        (OPENING, "I'd like to try dumpling city", "dumpling city"),
        (OPENING, "a restaurant called platform nine, please", "platform nine"),
        (OPENING, "I need a place to eat by the name of Medlar", "Medlar"),
        (OPENING, "I need the postcode of copper pot, it is a restaurant", "copper pot"),
        (OPENING, "I'm after a certain restaurant, copper pot", "copper pot"),
        (OPENING, "I'm looking for cafe luna", "cafe luna"),
        (OPENING, "book lunch a the Medlar", "Medlar"),
        (OPENING, "a table at Medlar Its our anniversary", "Medlar"),
        (OPENING, "a table at a Blue Fig restaurant", "Blue Fig"),
        (ALL_ASKED, "My colleague Nadia likes Medlar", "Medlar"),
        (ALL_ASKED, "Quince was terrible, so Medlar", "Medlar"),
        (ALL_ASKED, "Seriously? Medlar.", "Medlar"),
        (ALL_ASKED, "Nest", "Nest"),
        (ALL_ASKED, "Dumpling City sounds good", "Dumpling City"),
        (ALL_ASKED, "Pier 9 sounds good", "Pier 9"),
        (ALL_ASKED, "we'll take medlar", "medlar"),
    ],
)
def test_the_name_is_found_whole(context, text, name):
    assert read(text, context).restaurant == name


def test_the_name_beside_a_time_and_a_party_is_the_guests():
    reading = read("8pm for 2. The name is Okoye", ALL_ASKED)
    assert (reading.restaurant, reading.guest_name) == (None, "Okoye")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I don't want Quince now, I want Medlar", "Medlar"),
        ("do they have anything at Medlar?", "Medlar"),
        ("could you see about Medlar?", "Medlar"),
        ("we'll settle for Medlar", "Medlar"),
        ("Medlar should work", "Medlar"),
        ("Medlar is our second choice", "Medlar"),
        ("can you check Medlar for us?", "Medlar"),
        ("Medlar House", "Medlar House"),
        ("I don't want a long wait. Let's get a table at Medlar", "Medlar"),
    ],
)
def test_a_restaurant_that_is_chosen_replaces_the_first(text, name):
    reading = read(text, asked("date"))
    assert (reading.intent in ("new", "availability"), reading.restaurant, reading.unsure) == (True, name, set())


@pytest.mark.parametrize(
    ("text", "name", "first"),
    [
        ("try medlar", "medlar", "Quince"),
        ("is the medlar available?", "medlar", "Quince"),
        ("medlar then", "medlar", "Quince"),
        ("medlar", "medlar", "quince"),
        ("and what's Medlar like?", "Medlar", "Quince"),
        ("Forget Quince. Medlar.", "Medlar", "Quince"),
        ("Medlar, 8pm", "Medlar", "Quince"),
        ("Is Medlar open?", "Medlar", "Quince"),
        ("my sister likes Medlar, could you look there?", "Medlar", "Quince"),
    ],
)
def test_one_that_is_only_brought_up_is_asked_about(text, name, first):
    reading = read(text, asked("date", at=first))
    assert (reading.intent in ("new", "availability"), reading.restaurant) == (True, name)
    assert reading.unsure == {"restaurant"}


def test_a_name_beside_an_answer_leaves_the_restaurant():
    assert read("Omar, 8pm", asked("time")).restaurant is None


def test_the_restaurant_in_hand_is_no_rival_to_itself():
    reading = read("I hope The Quince is a good choice", asked("date"))
    assert (reading.restaurant, reading.unsure) == ("Quince", set())


@pytest.mark.parametrize(
    ("context", "text"),
    [
        (asked("time"), "8pm. And I need a train on Friday"),
        (asked("time"), "8pm. I need a taxi as well. It should come at 6pm on Friday"),
        (asked("time"), "8pm, and I need a taxi to the restaurant by 7:30pm"),
        (asked("time"), "8pm. What's the temperature on Friday?"),
        (asked("time"), "8pm, and send 20 dollars to Omar at Northbank"),
        (OPENING, "Book it at 8pm for two. Then I need a cab at 10pm from Marsh Farm"),
        (OPENING, "Get me a ride on Friday. But first book Quince at 8pm for 2"),
    ],
)
def test_another_errand_gives_the_table_nothing(context, text):
    reading = read(text, context)
    assert (reading.intent, reading.times[:1], reading.dates) == ("new", (20 * 60,), ())
    assert reading.restaurant in (None, "Quince") and "other_errand" in reading.hints


def test_an_errand_keeps_the_details_that_follow_it():
    assert read("I need a hotel. For 3 people on Friday", asked("date")).intent == "off_topic"


def test_an_allergy_after_an_errand_is_kept():
    assert read("8pm. I need a taxi too. My son is allergic to nuts", asked("time")).has_allergy


@pytest.mark.parametrize(
    "text",
    [
        "Hail on Friday? Oh well. A table at Quince please",
        "So it will be foggy on Friday. Can you get me a dinner reservation?",
        "Thanks for booking the Friday train. Now find me a restaurant",
    ],
)
def test_a_day_from_the_talk_before_the_request_is_asked_about(text):
    reading = read(text, OPENING)
    assert (reading.dates, reading.unsure) == ((FRIDAY,), {"date"})


@pytest.mark.parametrize(
    ("text", "hour"), [("ok then 8", 20), ("maybe 9?", 21), ("is 8 open?", 20), ("6, no later", 18), ("try 5", 17)]
)
def test_asked_for_a_day_a_second_try_is_an_hour(text, hour):
    reading = read(text, asked("date"))
    assert (reading.dates, reading.times[0]) == ((), hour * 60)
    assert reading.unsure == (set() if hour > 17 else {"time"})


@pytest.mark.parametrize("text", ["5", "5 please", "how about the 5"])
def test_asked_for_a_day_a_plain_number_is_one(text):
    reading = read(text, asked("date"))
    assert (reading.dates, reading.unsure) == ((FRIDAY,), set())


@pytest.mark.parametrize(
    ("context", "text", "size", "is_sure"),
    [
        (asked("date"), "make it 5", 5, True),
        (asked("date"), "what if we only have 3?", 3, True),
        (asked("date"), "try for 8", 8, False),
        (asked("date", "party_size"), "4, me and 3 cousins", 4, True),
        (asked("party_size"), "just for me", 1, True),
        (OPENING, "could you see if Quince can seat 6 of us", 6, True),
    ],
)
def test_a_head_count_is_no_hour_and_no_day(context, text, size, is_sure):
    reading = read(text, context)
    assert (reading.party_size, reading.times, reading.dates, not reading.unsure) == (size, (), (), is_sure)
    assert reading.intent != "off_topic"


@pytest.mark.parametrize("text", ["7pm is gr8", "7pm, I'm on flight 12"])
def test_a_figure_in_a_word_or_a_label_is_no_party(text):
    assert read(text, asked("time", "party_size")).party_size is None


def test_a_time_that_is_proposed_settles_an_earlier_bound():
    reading = read("Not before 7. Let's say 8pm", asked("time"))
    assert (reading.times, reading.wish) == ((20 * 60,), None)
