"""The word files hang together, and a new language needs no code."""

from collections import defaultdict
from datetime import UTC, date, datetime
from graphlib import TopologicalSorter
from typing import get_args

import pytest

from core.reading import grammar
from core.reading.builtin import read
from core.reading.context import Context
from core.reading.patterns import ANCHORS, Reference, Rule, compile_rule, reachable
from core.reading.reading import Act

SPANISH = """
number = '''
dos => n=2
cuatro => n=4
'''
date = 'mañana => days=1'

[language]
scripts = ["LATIN"]
date_order = "day_first"

[value]
time = 'a las <number:hour 1-24>'
party = 'para <number:people> [personas]'

[cue]
table = 'mesa'

[word]
filler = 'una|por favor'
"""


def references(language):
    """For each kind of phrase, the kinds that its rules are made of."""
    uses = defaultdict(set)
    for first in (*language.rules, *grammar._symbols().rules):
        labels = [node.label for node in reachable([first])]
        [kind] = {label.kind for label in labels if isinstance(label, Rule)}
        uses[kind] |= {label.kind for label in labels if isinstance(label, Reference)}
    return uses


@pytest.mark.parametrize("language", grammar.languages(), ids=lambda language: language.code)
def test_rules_refer_only_to_kinds_that_exist_and_never_in_a_circle(language):
    uses = references(language)
    built_in = {*ANCHORS, "padded", "digits", *(f"digits{length}" for length in range(1, 16))}
    assert set(TopologicalSorter(uses).static_order()) - built_in == set(uses)


@pytest.mark.parametrize("language", grammar.languages(), ids=lambda language: language.code)
def test_every_language_has_words_for_exactly_the_acts(language):
    assert {kind.removeprefix("act.") for kind in references(language) if kind.startswith("act.")} == set(get_args(Act))


@pytest.mark.parametrize(
    ("line", "fault"), [("at (noon", r"missing \)"), ("noon]", "stray ]"), ("<hour 1->", "malformed <hour 1->")]
)
def test_a_broken_rule_is_named_with_its_fault(line, fault):
    with pytest.raises(ValueError, match=f"{fault} in this rule for value.time"):
        compile_rule("value.time", line, rank=0)


def test_a_third_language_is_only_data(monkeypatch):
    with_spanish = (*grammar.languages(), grammar.load_language("es", [SPANISH]))
    monkeypatch.setattr(grammar, "languages", lambda: with_spanish)
    context = Context(datetime(2027, 3, 3, tzinfo=UTC))

    reading = read("Una mesa para cuatro mañana a las 21, por favor", context)

    assert (reading.language, reading.intent, reading.complete) == ("es", "new", True)
    assert (reading.dates, reading.times, reading.party_size) == ((date(2027, 3, 4),), (21 * 60,), 4)
    assert read("a table for two", context).language == "en"


def test_a_doubled_backslash_is_refused():
    with pytest.raises(ValueError, match="backslash is doubled"):
        compile_rule("money", r"\\$ <digits>", 0)
