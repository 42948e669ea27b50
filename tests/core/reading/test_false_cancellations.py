"""いけない is "cannot go", but also "must" and "lest". And "cannot come until 8" means that they will."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from core.reading.builtin import read
from core.reading.context import Context

NOW = Context(datetime(2027, 3, 3, 10, tzinfo=ZoneInfo("Asia/Tokyo")), stage="followup", has_bookings=True)


@pytest.mark.parametrize(
    ("text", "cancels"),
    [
        ("雨が降るといけないので店内がいいです", False),
        ("早く帰らないといけないので18時に変更で", False),
        ("20時からしか行けないんで、遅らせられません？", False),
        ("金曜しか行けなくなりました", False),
        ("3人しか来られなくなった", False),
        ("20時まで行けないです", False),
        ("I can't make it until 8", False),
        ("we won't be able to come before 8pm", False),
        ("金曜はいけなくなりました", True),
        ("we can't make it at 8 after all", True),
    ],
)
def test_only_not_being_able_to_go_cancels(text, cancels):
    assert (read(text, NOW).intent == "cancel") == cancels
