from datetime import UTC, date, datetime

import pytest

from core.book.notes import Note
from core.reading.reading import Context, Listed, Reading
from core.reading.workflows import relevance

FRIDAY = (date(2027, 3, 5),)


def check(builtin, proposed, asked=()):
    stage = "answer" if asked else "opening"
    context = Context(datetime(2027, 3, 3, tzinfo=UTC), stage, frozenset(asked), (Listed("Sakura"),))
    return relevance.check(builtin, context, proposed)


@pytest.mark.parametrize(
    ("builtin", "proposed"),
    [
        (Reading(), None),
        (Reading(), "off_topic"),
        (Reading("new", dates=FRIDAY), "off_topic"),
        (Reading("off_topic", stated=True, dates=FRIDAY, party_size=2), "new"),
    ],
)
def test_what_is_not_the_bots_business_is_stopped(builtin, proposed):
    assert check(builtin, proposed).reason == "off_topic"


def test_a_model_may_let_in_what_the_reader_could_not_place():
    assert check(Reading(), "new").passed


@pytest.mark.parametrize(
    ("builtin", "asked"),
    [
        (Reading("cancel", stated=True), ()),
        (Reading("question", stated=True), ()),
        (Reading("new", dates=FRIDAY), ["date"]),
        (Reading("new", dates=FRIDAY, party_size=2), ()),
        (Reading("new", dates=FRIDAY, restaurant="Sakura"), ()),
        (Reading("new", code="KTR-479"), ()),
        (Reading("off_topic", stated=True, notes=(Note("nut allergy", "allergy"),)), ()),
    ],
)
def test_booking_talk_passes_whatever_a_model_thinks(builtin, asked):
    assert check(builtin, "off_topic", asked).passed
