"""Cuts a message into requests by a model's commands, whose words need not follow one another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.book.notes import added, allergies_in
from core.reading.parts import is_about_the_writer
from core.reading.reading import Details, Reading
from core.reading.topics import holds
from core.reading.workflows.claim import FIELDS, REQUESTS, Claim, spans_of
from core.reading.workflows.evidence import Evidence
from core.reading.workflows.quotes import Span
from core.reading.workflows.values import with_field

Groups = Sequence[Sequence[Claim]]


@dataclass(frozen=True)
class Part:
    builtin: Reading
    span: Span
    evidence: Evidence
    claims: Sequence[Claim] = ()


def cut(groups: Groups, loose: Sequence[Claim], evidence: Evidence) -> list[Part]:
    """Each request is read again with the others' words blanked out. A `loose` claim goes where its words stand."""
    parts: list[Part] = []
    for group, spans in zip(groups, _words_of_each(groups, evidence), strict=True):
        own, others = evidence.with_only(spans), _others(group, groups)
        claims = [*group, *(c for c in loose if any(span.start <= c.hull.start < span.end for span in spans))]
        reading = _with_shared_allergies(_without_shared_values(own.whole, group, others), group, others, evidence)
        text, is_a_yes = " ".join(reading.text.split()), not parts and _is_a_plain_yes(reading)
        parts.append(Part(replace(reading, text=text, complete=is_a_yes), own.everything, own, claims))
    return parts


def with_lost_allergies(parts: list[Part], uncut: Sequence[Reading], whole: Evidence) -> list[Part]:
    """A word that may continue an allergy no longer looks like one, once the cut has parted them."""
    found = (note for part in parts for note in allergies_in(part.builtin.notes))
    kept = [place for note in found for place in whole.original.places(note.text)]
    for note in allergies_in(note for reading in uncut for note in reading.notes):
        places = whole.original.places(note.text)
        if places and not any(place.overlaps(other) for place in places for other in kept):
            index = next((n for n, part in enumerate(parts) if part.evidence.original.places(note.text)), 0)
            reading = parts[index].builtin
            parts[index] = replace(parts[index], builtin=replace(reading, notes=added(reading.notes, [note])))
    return parts


def _others(group: Sequence[Claim], groups: Groups) -> list[Claim]:
    return [claim for other in groups if other is not group for claim in other]


def _words_of_each(groups: Groups, evidence: Evidence) -> list[list[Span]]:
    """The words for "book" may run over another request's day."""
    words = []
    for group in groups:
        theirs = spans_of([claim for claim in _others(group, groups) if claim.do in FIELDS])
        starts = spans_of([claim for claim in group if claim.do in REQUESTS])
        details = spans_of([claim for claim in group if claim.do not in REQUESTS])
        words.append([*details, *(rest for span in starts for rest in span.without(theirs))])
    for place, span in _unquoted(groups, evidence):
        words[place].append(span)
    return words


def _unquoted(groups: Groups, evidence: Evidence) -> Iterator[tuple[int, Span]]:
    """Words that no command quotes go with those before them, unless they begin the clause of those after them."""
    quoted = [(span, place) for place, group in enumerate(groups) for span in spans_of(group)]
    for gap in evidence.everything.without(span for span, _ in quoted):
        before = next((place for span, place in quoted if span.end == gap.start), 0)
        after = next((place for span, place in quoted if span.start == gap.end), before)
        clause = evidence.clause_start(gap.end)
        edge = clause if clause >= gap.start else gap.end
        yield from ((before, Span(gap.start, edge)), (after, Span(edge, gap.end)))


def _without_shared_values(reading: Reading, own: Sequence[Claim], others: Sequence[Claim]) -> Reading:
    """The reader makes one value of "the 18th and the 19th"."""
    for ours in (claim for claim in own if claim.do in FIELDS):
        if any(c.do == ours.do and c.hull.overlaps(ours.hull) and c.details != ours.details for c in others):
            reading = replace(with_field(reading, FIELDS[ours.do], Details()), repeat=None)
    return reading


def _with_shared_allergies(reading: Reading, own: Sequence[Claim], others: Sequence[Claim], whole: Evidence) -> Reading:
    """The writer's own is for every new table. So is any other, where tables share their words and it names no day."""
    share_words = any(ours.hull.overlaps(theirs.hull) for ours in own for theirs in others)
    allergies = allergies_in(whole.whole.notes) if any(claim.do == "book" for claim in own) else ()
    shared = (
        note
        for note in allergies
        if is_about_the_writer(note, whole.context) or (share_words and not holds(note.text, "value.date"))
    )
    return replace(reading, notes=added(reading.notes, shared))


def _is_a_plain_yes(reading: Reading) -> bool:
    """A whole sentence that is one is still the reader's own."""
    is_a_sentence = reading.text.rstrip().endswith((".", "!", "。", "！"))
    return reading.complete and is_a_sentence and "yes" in reading.acts and not reading.gives_details
