"""Which messages go to a model although the reader knows every word."""

from dataclasses import replace
from datetime import date, datetime

import pytest

from core.reading.builtin import read
from core.reading.context import Context

OPENING = Context(datetime.fromisoformat("2027-03-03T10:00:00+09:00"))
BOOKED = replace(OPENING, stage="followup", has_bookings=True, day_in_hand=date(2027, 3, 5))
READ_BACK = replace(BOOKED, stage="answer", asked=frozenset({"confirm"}), has_bookings=False)


@pytest.mark.parametrize(
    ("context", "text"),
    [
        (BOOKED, "also want one for the 25th, same time, but 6 of us"),
        (BOOKED, "remove the note about the cake"),
        (READ_BACK, "Friday it is"),
        (OPENING, "あしたのよる7じ、ふたりでよやくしたいです。たなかです"),
        (OPENING, "父が車椅子なんですが入れますか？13日の11時半に3人で"),
        (OPENING, "2 people on Friday, as early as possible"),
        (BOOKED, "book Saturday"),
        (READ_BACK, "yes, 5 people"),
        (OPENING, "table for 2 at 7pm on Thursday or Friday"),
        (OPENING, "table for 2 every Friday at 7pm, until May"),
        (OPENING, "きょうのよる8じに、ふたりでよやくおねがいします"),
        (OPENING, "金曜19時、私と姉夫婦とその娘、あと母で"),
        (OPENING, "high chair?"),
        (OPENING, "3月13日18時 4名 ぞるぶら 個室で"),
    ],
)
def test_these_often_mean_more_than_their_words(context, text):
    reading = read(text, context)
    assert reading.complete and reading.needs_model


@pytest.mark.parametrize(
    ("context", "text"),
    [
        (OPENING, "Table for 4 on Friday at 7pm please, nut allergy, by the window"),
        (OPENING, "予約もお願いします。金曜19時に4名です"),
        (BOOKED, "move it to Saturday at 8pm"),
        (BOOKED, "cancel my booking"),
        (READ_BACK, "yes please"),
        (READ_BACK, "thanks"),
        (READ_BACK, "no, 5 people"),
    ],
)
def test_a_plain_message_costs_no_call(context, text):
    assert not read(text, context).needs_model


def test_a_count_that_is_smaller_than_the_people_listed_is_a_guess():
    assert not read("私と妻、それに両親の二人で伺いたい", OPENING).complete
