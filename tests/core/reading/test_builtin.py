"""What depends on the context: the clock, the order of dates, the days on offer and the venue's hours."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from core.book.venue import Venue
from core.reading.builtin import language_of, read
from core.reading.context import Context, Listed
from core.reading.reading import Either, Question
from core.reading.summary import summarise

WEDNESDAY = datetime(2027, 3, 3, 10, tzinfo=UTC)
FRIDAYS = (date(2027, 3, 5), date(2027, 3, 12))


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("table for two", "en"),
        ("Sakuraで明日7pm", "ja"),
        ("a table at 鉄板焼き山田 for two tomorrow please", "en"),
        ("OKです", "ja"),
        *((text, None) for text in ("19:00", "7pm", "ok", "Luigi's", ":pray:", "<@ann>", "")),
    ],
)
def test_the_language_is_named_only_when_the_text_shows_it(text, language):
    assert language_of(text) == read(text, Context(WEDNESDAY)).language == language


@pytest.mark.parametrize(
    ("text", "order", "expected"),
    [
        ("8/7", "day_first", ["2027-07-08"]),
        ("8/7", "month_first", ["2027-08-07"]),
        ("8/7", None, ["2027-07-08", "2027-08-07"]),
        ("Saturday 8/7", None, ["2027-08-07"]),
        ("25/12", "month_first", ["2027-12-25"]),
        ("8/7で", "day_first", ["2027-08-07"]),
    ],
)
def test_a_numeric_date_follows_the_known_order_or_gives_both(text, order, expected):
    assert [str(day) for day in read(text, Context(WEDNESDAY, date_order=order)).dates] == expected


@pytest.mark.parametrize(
    ("today", "text", "expected"),
    [
        ("2027-12-30", "January 2", ["2028-01-02"]),
        ("2027-12-30", "来月の5日", ["2028-01-05"]),
        ("2027-01-31", "the 30th", ["2027-03-30"]),
        ("2027-03-03", "29 Feb", ["2028-02-29"]),
        ("2027-03-03", "last Friday", ["2027-02-26"]),
        ("2027-03-05", "Friday", ["2027-03-05", "2027-03-12"]),
        ("2027-03-05", "this Friday", ["2027-03-05"]),
        ("2027-03-05", "next Friday", ["2027-03-12"]),
        ("2027-03-05", "次の金曜", ["2027-03-12"]),
    ],
)
def test_dates_are_counted_from_today(today, text, expected):
    now = datetime.fromisoformat(f"{today}T10:00Z")
    assert [str(day) for day in read(text, Context(now)).dates] == expected


@pytest.mark.parametrize("text", ["the 12th", "12", "the second one", "second", "next week", "12日", "来週のほう"])
def test_an_answer_picks_among_the_days_on_offer(text):
    context = Context(WEDNESDAY, "answer", frozenset({"date"}), offered_dates=FRIDAYS)
    assert read(text, context).dates == (FRIDAYS[1],)


def test_a_corrected_bare_number_keeps_both_meanings():
    reading = read("not 4, 5", Context(WEDNESDAY, "answer", frozenset({"confirm"})))
    assert reading.either == Either(party_size=5, times=(17 * 60, 5 * 60), instead_of=4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("can I park there?", Question("駐車場", "park")),
        ("ペットは大丈夫ですか", Question("dogs_allowed", "ペット")),
        ("do you have board games?", Question("board_games", "board games")),
    ],
)
def test_a_question_finds_a_fact_by_synonym_or_by_its_own_words(text, expected):
    cafe = Listed("Meeple", topics=("駐車場", "dogs_allowed", "board_games"))
    assert read(text, Context(WEDNESDAY, listed=(cafe,))).questions == (expected,)


@pytest.mark.parametrize("text", ["山田を予約", "book yamda for 2", "table at YAMADA", "「山田」で2名"])
def test_a_listed_venue_is_found_by_alias_typo_or_part(text):
    listed = (Listed("Sakura"), Listed("鉄板焼き山田", ("Yamada",)))
    assert read(text, Context(WEDNESDAY, listed=listed)).restaurant == "鉄板焼き山田"


@pytest.mark.parametrize(("text", "named"), [("cancel our booking", True), ("予約を変更", True), ("cancel it", False)])
def test_a_booking_is_told_from_a_mere_it(text, named):
    assert read(text, Context(WEDNESDAY)).names_booking is named


def summary(text, venue=None):
    return summarise(read(text, Context(WEDNESDAY)), Context(WEDNESDAY), venue)


def test_the_summary_decides_a_bare_hour_by_the_opening_hours():
    breakfasts = Venue("Dawn", ZoneInfo("UTC"), {3: ((7 * 60, 11 * 60),)}, ())
    assert summary("tomorrow at 8", breakfasts)["time"] == "08:00"
    assert summary("tomorrow at 8")["time"] == "20:00"


def test_the_summary_folds_late_hours_onto_the_next_day_whatever_the_intent():
    assert summary("金曜25時にタクシーを2名で") == {
        "intent": "off_topic",
        "restaurant": None,
        "date": "2027-03-06",
        "time": "01:00",
        "party_size": 2,
        "needs_model": False,
    }


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("two vegans, 5000 yen each", "two vegans"),
        ("gluten free, budget 40 each", "gluten free"),
        ("12人の送別会、ヴィーガン2人、予算は1人5000円", "ヴィーガン2人"),
        ("a table for 4 with a nut allergy at 7pm", "a nut allergy"),
    ],
)
def test_a_note_stops_short_of_the_next_matter(text, note):
    assert read(text, Context(WEDNESDAY)).notes[-1].text == note


@pytest.mark.parametrize(
    ("zone", "feast", "day"),
    [
        ("America/Chicago", "Mother's Day", "2027-05-09"),
        ("Europe/London", "Mother's Day", "2027-03-07"),
        ("Europe/London", "Father's Day", "2027-06-20"),
        ("Australia/Perth", "Father's Day", "2027-09-05"),
    ],
)
def test_a_feast_falls_where_the_venue_keeps_it(zone, feast, day):
    reading = read(f"table for 2 on {feast}", Context(datetime(2027, 3, 3, 10, tzinfo=ZoneInfo(zone))))
    assert [each.isoformat() for each in reading.dates] == [day]
