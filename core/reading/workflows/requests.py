"""Shares a message and a model's claims out among its requests."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise

from core.book.notes import added
from core.reading.parts import MOST_PARTS
from core.reading.poll_talk import TeamReading
from core.reading.reading import Reading
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.claim import FIELDS, REQUESTS, Claim, spans_of
from core.reading.workflows.cutting import Groups, Part, cut, with_lost_allergies
from core.reading.workflows.evidence import Evidence
from core.reading.workflows.grouping import differ, groups_of, tidied
from core.reading.workflows.quotes import Span

_RUN_ON = ("note", "order", "late", "staff")
"""Their words may reach over what the reader took for a further request."""


def share_out(
    builtin: Sequence[Reading],
    claims: Sequence[Claim],
    evidence: Evidence,
    briefing: Briefing,
    *,
    sound: bool,
    in_order: bool,
) -> list[Part]:
    """A sound answer also says how many requests there are. `in_order`: each one's details follow its start."""
    parts, claims = _located(builtin, evidence), tidied(claims, briefing)
    groups = groups_of(claims if in_order else [claim for claim in claims if claim.do in REQUESTS], briefing)
    # A series or a poll is one request with several days.
    picks_some = len({claim.value for claim in claims if claim.do == "change" and claim.value}) > 1
    edits_a_series = briefing.series and not any(claim.do in REQUESTS for claim in groups[0])
    is_a_series = any(reading.repeat for reading in builtin) and not (picks_some or edits_a_series or differ(groups))
    may_recut = sound and not is_a_series and not any(isinstance(reading, TeamReading) for reading in builtin)
    are_as_cut = len(groups) == len(parts) and all(map(_holds_all, parts, groups))
    if may_recut and 1 < len(groups) <= MOST_PARTS and not are_as_cut and _are_distinct(groups, evidence):
        if len(groups) >= len(parts) or evidence.is_covered(evidence.everything, spans_of(claims)):
            loose = [] if in_order else [claim for claim in claims if claim.do not in REQUESTS]
            return with_lost_allergies(cut(groups, loose, evidence), builtin, evidence)
    elif may_recut and len(groups) == 1 and _is_one_request(parts, claims, briefing):
        parts = [Part(_with_every_note(evidence.whole, builtin), evidence.everything, evidence)]
    if in_order and len(groups) == len(parts):
        return [replace(part, claims=group) for part, group in zip(parts, groups, strict=True)]
    return [replace(part, claims=[claim for claim in claims if _holds(part, claim)]) for part in parts]


def _located(readings: Sequence[Reading], evidence: Evidence) -> list[Part]:
    text, starts = evidence.original.text, [0]
    for earlier, reading in pairwise(readings):
        starts.append(max(text.find(reading.text, starts[-1] + len(earlier.text)), starts[-1]))
    edges = pairwise((*starts, len(text)))
    return [Part(each, Span(*pair), evidence) for each, pair in zip(readings, edges, strict=True)]


def _holds(part: Part, claim: Claim) -> bool:
    return part.span.start <= claim.hull.start < part.span.end


def _holds_all(part: Part, group: Sequence[Claim]) -> bool:
    return all(_holds(part, claim) for claim in group if claim.do not in ("chat", "book"))


def _is_one_request(parts: Sequence[Part], claims: Sequence[Claim], briefing: Briefing) -> bool:
    """The reader cut it, and the model has read every piece as part of one request. It did not just stop early."""
    verbs = sum(claim.do in (*REQUESTS, "affirm") for claim in claims) or _messages(claims)
    edits_the_draft = not verbs and briefing.draft is not None and any(claim.do in FIELDS for claim in claims)
    has_one_verb = verbs == 1 or edits_the_draft
    dates = [claim for claim in claims if claim.do == "date"]
    covers_all = all(
        any(part.span.overlaps(claim.hull) for claim in claims if claim.do in _RUN_ON or _holds(part, claim))
        for part in parts
    )
    is_a_copy = any(claim.do == "book" and claim.value for claim in claims)  # "keep Friday's, and the same next week"
    changes_nothing = not briefing.tables and any(part.builtin.intent == "modify" for part in parts)
    may_be_one = is_a_copy or changes_nothing or edits_the_draft or not all(part.builtin.stated for part in parts)
    return len(parts) > 1 and has_one_verb and len(dates) < 2 and covers_all and may_be_one


def _messages(claims: Sequence[Claim]) -> int:
    return sum(claim.do in ("late", "staff") for claim in claims)


def _with_every_note(whole: Reading, parts: Sequence[Reading]) -> Reading:
    notes = added(whole.notes, (note for part in parts for note in part.notes))
    return replace(whole, notes=notes, acts=whole.acts.union(*(part.acts for part in parts)), complete=False)


def _are_distinct(groups: Groups, evidence: Evidence) -> bool:
    """Each has words of its own; or they share their words, as in "cancel both", and differ in their table."""
    tables = [_table_of(group) for group in groups]
    is_a_split = evidence.asks_for_two_tables() and all(any(c.do == "party" for c in group) for group in groups)
    taken = (spans_of(chain(*groups[:place])) for place in range(len(groups)))
    have_own_words = all(
        any(not any(map(span.overlaps, earlier)) for span in spans_of(group))
        for group, earlier in zip(groups, taken, strict=True)
    )
    return have_own_words or is_a_split or all(table and tables.count(table) == 1 for table in tables)


def _table_of(group: Sequence[Claim]) -> set[object]:
    """What tells it from the others: a new table's day and time, or a booking's code."""
    if any(claim.do == "book" for claim in group):
        return {claim.details for claim in group if claim.do in ("date", "time")}
    return {claim.value for claim in group if claim.do in ("change", "cancel") and claim.value}
