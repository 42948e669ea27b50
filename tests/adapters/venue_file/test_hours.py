import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.venue_file.hours import week


def minutes(clock):
    hour, minute = clock.split(":")
    return int(hour) * 60 + int(minute)


@pytest.mark.parametrize(
    ("written", "first", "last"),
    [
        ("17:00-22:00", "17:00", "22:00"),
        ("17:00 – 22:00", "17:00", "22:00"),
        ("17:00〜22:00", "17:00", "22:00"),
        ("１７：００～２２：００", "17:00", "22:00"),
        ("17.30-22.00", "17:30", "22:00"),
        ("1730-2200", "17:30", "22:00"),
        ("17-22", "17:00", "22:00"),
        ("5pm-10pm", "17:00", "22:00"),
        ("5:30 P.M. to 10 p.m.", "17:30", "22:00"),
        ("5-10pm", "17:00", "22:00"),
        ("5pm-10", "17:00", "22:00"),
        ("11:30-2pm", "11:30", "14:00"),
        ("12-2pm", "12:00", "14:00"),
        ("9-1am", "21:00", "25:00"),
        ("9pm-1", "21:00", "25:00"),
        ("6-midnight", "18:00", "24:00"),
        ("noon-3pm", "12:00", "15:00"),
        ("9:00-17:00", "9:00", "17:00"),
        ("07:00-10:00", "7:00", "10:00"),
        ("10:00-12:30", "10:00", "12:30"),
        ("17時半〜22時", "17:30", "22:00"),
        ("17時から21時30分まで", "17:00", "21:30"),
        ("午後5時〜10時", "17:00", "22:00"),
        ("17:00-24:00", "17:00", "24:00"),
        ("17:00-00:00", "17:00", "24:00"),
        ("17:00-01:00", "17:00", "25:00"),
        ("17:00-1:00", "17:00", "25:00"),
        ("17:00-25:00", "17:00", "25:00"),
        ("17:00〜翌1:00", "17:00", "25:00"),
        ("10pm-7am", "22:00", "31:00"),
        ("00:00-24:00", "0:00", "24:00"),
        ("19:00", "19:00", "19:00"),
    ],
)
def test_hours_are_read_as_written_on_a_door(written, first, last):
    assert week({"fri": [written]}) == {4: ((minutes(first), minutes(last)),)}


@given(st.integers(0, 1439), st.integers(1, 1439))
def test_any_hours_read_the_same_on_both_clocks(first, length):
    def twelve(minute):
        return f"{(minute // 60 - 1) % 12 + 1}:{minute % 60:02}{'am' if minute % 1440 < 720 else 'pm'}"

    assert week({"mon": [f"{twelve(first)}-{twelve(first + length)}"]}) == {0: ((first, first + length),)}


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("5-10", "morning or evening"),
        ("5:00-10:00", "morning or evening"),
        ("11:30-2:00", "morning or evening"),
        ("7:00", "morning or evening"),
        ("17:00-10:00", "ends before it starts"),
        ("22:00-17:00", "ends before it starts"),
        ("17:75-22:00", "cannot be read"),
        ("17pm-22pm", "cannot be read"),
        ("17:00-", "cannot be read"),
        ("evenings", "cannot be read"),
        ("01:00-26:00", "longer than a day"),
        ("00:00-00:00", "00:00-24:00"),
    ],
)
def test_unclear_hours_are_refused_and_not_guessed(written, cause):
    with pytest.raises(ValueError, match=f'on fri, "{written}".*{cause}'):
        week({"fri": [written]})


@pytest.mark.parametrize(
    ("key", "days"),
    [
        *((word, [0]) for word in ("mon", "Mon", "MONDAY", "Mon.", "月", "月曜", "月曜日", "Ｍｏｎ")),
        ("Thurs", [3]),
        ("tue-thu", [1, 2, 3]),
        ("sat-mon", [0, 5, 6]),
        ("月〜水", [0, 1, 2]),
        ("土・日", [5, 6]),
    ],
)
def test_days_are_read_in_either_language(key, days):
    assert list(week({key: ["17:00-22:00"]})) == days


def test_a_day_may_be_called_closed():
    assert list(week({"mon": ["Closed"], "tue": ["定休日"], "wed": [], "thu": ["17:00-22:00"]})) == [3]


def test_sittings_are_put_in_order_and_may_touch():
    assert week({"mon": ["17:00-22:00, 11:00-17:00"]}) == {0: ((660, 1020), (1020, 1320))}


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"fir": ["17:00-22:00"]}, 'Did you mean "fri"'),
        ({"Wendesday": ["17:00-22:00"]}, 'Did you mean "wednesday"'),
        ({"mon": ["17:00-22:00"], "月": ["11:00-14:00"]}, "Monday is given twice"),
        ({"mon": ["11:00-18:00", "17:00-22:00"]}, "Monday 11:00-18:00 overlaps Monday 17:00-22:00"),
        ({"sun": ["17:00-03:00"], "mon": ["02:00-05:00"]}, "Sunday 17:00-03:00 overlaps Monday 02:00-05:00"),
        ({"mon": []}, "no day is open"),
    ],
)
def test_a_faulty_week_says_what_is_wrong(entries, message):
    with pytest.raises(ValueError, match=message):
        week(entries)
