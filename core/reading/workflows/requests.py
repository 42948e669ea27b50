"""Shares a model's claims out among the requests of a message."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from core.book.notes import Note, added, allergies_in
from core.reading.builtin import read
from core.reading.parts import MOST_PARTS
from core.reading.poll_talk import TeamReading
from core.reading.reading import Details, Reading
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.claim import FIELDS, REQUESTS, Claim
from core.reading.workflows.evidence import COUNTED, Evidence
from core.reading.workflows.quotes import Span
from core.reading.workflows.schemas import Verb
from core.reading.workflows.series import as_one_series
from core.reading.workflows.values import with_field

_RUN_ON = ("note", "order", "late", "staff")
"""Their words may reach over what the reader took for a further request."""


@dataclass(frozen=True)
class Part:
    builtin: Reading
    span: Span
    claims: Sequence[Claim] = ()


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
    parts = _located(builtin, evidence.original.text)
    claims = _with_one_enquiry(_without_echoes(as_one_series(claims, briefing)))
    groups = _groups(claims if in_order else [claim for claim in claims if claim.do in REQUESTS], briefing)
    # A series or a poll is one request with several days.
    picks_some = len({claim.value for claim in claims if claim.do == "change" and claim.value}) > 1
    is_one = (isinstance(reading, TeamReading) or (reading.repeat and not picks_some) for reading in builtin)
    may_recut = sound and not any(is_one)
    if may_recut and len(parts) < len(groups) <= MOST_PARTS:
        cut, interwoven = _cut(builtin, groups, evidence), _interwoven(parts, groups, evidence)
        days = ((part, c) for part, group in zip(cut, groups, strict=False) for c in group if c.do == "date")
        is_clean = cut and all(_holds(part, day) for part, day in days)
        parts = (cut if is_clean else interwoven or cut) or parts
    elif may_recut and len(groups) == 1 and _is_one_request(parts, claims, briefing):
        parts = [Part(_with_every_note(evidence.whole, builtin), Span(0, len(evidence.original.text)))]
    if in_order and len(groups) == len(parts):
        return [
            replace(p, claims=(*group, *_borrowed(p, group, claims))) for p, group in zip(parts, groups, strict=True)
        ]
    return [replace(part, claims=[claim for claim in claims if _holds(part, claim)]) for part in parts]


def _borrowed(part: Part, group: Sequence[Claim], claims: Sequence[Claim]) -> list[Claim]:
    """In "lunch is under Ito and dinner under Mori", one request's name stands among the other's words."""
    return [Claim("chat", c.spans) for c in claims if c.do == "name" and c not in group and _holds(part, c)]


def _located(readings: Sequence[Reading], text: str) -> list[Part]:
    starts = [0]
    for earlier, reading in pairwise(readings):
        starts.append(max(text.find(reading.text, starts[-1] + len(earlier.text)), starts[-1]))
    return [Part(each, Span(*edges)) for each, edges in zip(readings, pairwise((*starts, len(text))), strict=True)]


def _without_echoes(claims: Sequence[Claim]) -> list[Claim]:
    """The "book it" of "yes, book it" asks for no second table."""
    if not any(claim.do == "affirm" for claim in claims) or any(claim.do in FIELDS for claim in claims):
        return list(claims)
    return [replace(claim, do="affirm") if claim.do == "book" else claim for claim in claims]


def _with_one_enquiry(claims: Sequence[Claim]) -> list[Claim]:
    """ "We'd like to come on Saturday. What's free?" is one request."""
    starts = [claim for claim in claims if claim.do in REQUESTS]
    if [claim.do for claim in starts] != ["book", "free"] or starts[0].value:
        return list(claims)
    if any(claim.do in ("date", "restaurant") for claim in claims[claims.index(starts[1]) :]):
        return list(claims)
    verbs: dict[Verb, Verb] = {"book": "free", "free": "chat"}
    return [replace(claim, do=verbs.get(claim.do, claim.do)) for claim in claims]


def _groups(claims: Sequence[Claim], briefing: Briefing) -> list[list[Claim]]:
    """A start begins a group. One that is merely repeated, with nothing after it, does not."""
    groups: list[list[Claim]] = [[]]
    for place, claim in enumerate(claims):
        starts = [each for each in groups[-1] if each.do in REQUESTS]
        is_bare = all(later.do in REQUESTS for later in claims[place + 1 : place + 2])
        is_a_start = claim.do in REQUESTS and starts and not (claim == starts[0] and is_bare)
        is_another_answer = claim.do == "phoned" and any(_is_about_another(claim, each) for each in groups[-1])
        if is_a_start or is_another_answer or _follows_an_answer(claim, groups[-1], claims[place:], briefing):
            groups.append([])
        groups[-1].append(claim)
    return groups


def _follows_an_answer(claim: Claim, group: Sequence[Claim], later: Sequence[Claim], briefing: Briefing) -> bool:
    """An answer to the bot, or a restaurant's no, is finished with before the next request is made."""
    if claim.do == "phoned":
        return briefing.changes_a_booking and [each.do for each in group if each.do != "chat"] == ["deny"]
    is_elsewhere = claim.do in ("change", "cancel") and claim.value
    if is_elsewhere and any(each.do == "phoned" and each.booking not in ("", claim.value) for each in group):
        return not any(each.do in REQUESTS for each in group)
    if claim.do == "book" and briefing.draft and [each.do for each in group if each.do != "chat"] == ["party"]:
        return not briefing.changes_a_booking and any(each.do == "party" for each in later)  # "12 and 8"
    if claim.do == "list" and any(each.do == "phoned" for each in group):
        return not any(each.do in REQUESTS for each in group)
    is_answered = any(each.do == "affirm" or (each.do, each.value) == ("phoned", "full") for each in group)
    is_a_new_draft = briefing.draft and not briefing.changes_a_booking
    moves_on = claim.do in ("book", "list") or (is_a_new_draft and claim.do in ("change", "cancel") and claim.value)
    return is_answered and bool(moves_on) and not any(each.do in REQUESTS for each in group)


def _is_about_another(report: Claim, earlier: Claim) -> bool:
    if earlier.do != "phoned":
        return False
    return report.booking != earlier.booking if report.booking else {report.value, earlier.value} == {"booked", "full"}


def _holds(part: Part, claim: Claim) -> bool:
    return part.span.start <= claim.hull.start < part.span.end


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


def _cut(builtin: Sequence[Reading], groups: Sequence[Sequence[Claim]], evidence: Evidence) -> list[Part]:
    """Each request begins at the first words that are its own. Empty if they do not follow one another."""
    text, edges = evidence.original.text, [0]
    for place, group in enumerate(groups[1:], 1):
        earlier = [span for before in groups[:place] for claim in before for span in claim.spans]
        own = [span.start for claim in group for span in claim.spans if not any(map(span.overlaps, earlier))]
        if not own or min(own) <= edges[-1]:
            return []
        clause = evidence.clause_start(min(own))
        is_taken = clause <= edges[-1] or any(clause < span.end <= min(own) for span in earlier)
        edges.append(min(own) if is_taken else clause)
    spans = [Span(*pair) for pair in pairwise((*edges, len(text)))]
    readings = [read(evidence.original[span], evidence.context) for span in spans]
    first = readings[0]  # a whole sentence that is a plain yes is still the reader's own
    is_a_yes = first.complete and not first.gives_details and first.text.rstrip().endswith((".", "!", "。", "！"))
    readings = [replace(each, complete=is_a_yes and each is first and "yes" in each.acts) for each in readings]
    found = {note for reading in readings for note in reading.notes}
    whole = (note for reading in builtin for note in reading.notes if not _runs_over_a_cut(note, readings))
    lost = [note for note in whole if note not in found]
    readings[0] = replace(readings[0], notes=added(readings[0].notes, lost))
    return [Part(reading, span) for reading, span in zip(readings, spans, strict=True)]


def _runs_over_a_cut(note: Note, readings: Sequence[Reading]) -> bool:
    """Its own request has found the start of it again, and the rest is the next request's words."""
    starts = (each for reading in readings for each in reading.notes if each.kind == note.kind)
    return any(note.text.startswith(each.text) for each in starts) and all(note.text not in r.text for r in readings)


def _interwoven(parts: Sequence[Part], groups: Sequence[Sequence[Claim]], evidence: Evidence) -> list[Part]:
    """Requests that share their words, as in "on the 18th and the 19th at 7", "cancel both" and "6 on each"."""
    tables = [_table_of(group) for group in groups]
    is_a_split = evidence.asks_for_two_tables() and all(any(c.do == "party" for c in group) for group in groups)
    if len(parts) > 1 or not (is_a_split or all(table and tables.count(table) == 1 for table in tables)):
        return []
    first = replace(parts[0].builtin, repeat=None)
    for field in COUNTED:
        if all(any(FIELDS.get(claim.do) == field for claim in group) for group in groups):
            first = with_field(first, field, Details())
    later = replace(first, notes=allergies_in(first.notes), unread=(), questions=(), acts=frozenset())
    return [Part(reading, parts[0].span) for reading in (first, *[later] * (len(groups) - 1))]


def _table_of(group: Sequence[Claim]) -> set[object]:
    """What tells it from the others: a new table's day and time, or a booking's code."""
    if any(claim.do == "book" for claim in group):
        return {claim.details for claim in group if claim.do in ("date", "time")}
    return {claim.value for claim in group if claim.do in ("change", "cancel") and claim.value}


def _with_every_note(whole: Reading, parts: Sequence[Reading]) -> Reading:
    notes = added(whole.notes, (note for part in parts for note in part.notes))
    return replace(whole, notes=notes, acts=whole.acts.union(*(part.acts for part in parts)), complete=False)
