"""いけない is "cannot go", but also "must" and "lest"."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from core.reading.builtin import read
from core.reading.reading import Context

NOW = Context(datetime(2027, 3, 3, 10, tzinfo=ZoneInfo("Asia/Tokyo")), stage="followup", has_bookings=True)


@pytest.mark.parametrize(
    ("text", "cancels"),
    [
        ("雨が降るといけないので店内がいいです", False),
        ("早く帰らないといけないので18時に変更で", False),
        ("金曜はいけなくなりました", True),
    ],
)
def test_only_not_being_able_to_go_cancels(text, cancels):
    assert (read(text, NOW).intent == "cancel") == cancels
