from typing import get_args

import pytest

from core.catalogue import catalogue, languages
from core.guardrails.tools import may_call
from core.guardrails.verdict import Reason, Verdict


def test_only_read_only_tools_may_be_called():
    assert may_call("free_times", ["free_times"]).passed
    assert may_call("book_table", ["free_times"]).reason == "not_read_only"


@pytest.mark.parametrize("language", languages())
def test_every_reason_has_its_own_wording(language):
    values = {"length": 9, "limit": 8, "count": 2, "words": "x", "tools": "y"}
    replies = {Verdict(reason, values).reply(catalogue(language)) for reason in get_args(Reason)}
    assert len(replies) == len(get_args(Reason))
