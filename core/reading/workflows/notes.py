"""The notes that a model adds, tightens or takes back, and the unread words that its commands explain."""

import re
from dataclasses import replace
from typing import get_args

from core.book.notes import Kind, Note, added, allergies_in
from core.guardrails import personal_data
from core.reading.reading import Reading, Retraction, Unread
from core.reading.wish_words import is_for_some, short_name
from core.reading.workflows.briefing import tokens_in
from core.reading.workflows.claim import FIELDS, Claim
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.quotes import Original, Span

_JOINT = re.compile(r"^(?:(?:oh|and|also|plus),? |(?:あと|それと|それから)、)+(?=.)", re.IGNORECASE)
_WORTH_KEEPING = 4
"""Fewer words than this, left beside words that are explained, only join them to their sentence."""


def with_notes(reading: Reading, opinion: Opinion) -> Reading:
    # Nonsense calls any words an allergy. Those that are set aside stay unread, and so are not lost.
    allergies = [c for c in opinion.all("allergy") if opinion.sound or opinion.evidence.names_a_food(c.hull)]
    taken_back = _taken_back(opinion) if opinion.thorough else []
    # As in "not the sesame, but the kiwi still stands".
    objects = taken_back or (opinion.flawless and opinion.all("deny", "remove_note"))
    repeats = [claim for claim in allergies if objects and _only_repeats(claim, reading, taken_back, opinion)]
    allergies = [claim for claim in allergies if claim not in repeats]
    claims = (
        *allergies,
        *(opinion.all("order") if opinion.sound else ()),
        *(piece for claim in opinion.all("note") if opinion.sound for piece in _pieces(claim, opinion)),
    )
    quoted = {claim.hull: note for claim in reversed(claims) if (note := _note(claim, opinion))}
    notes = tuple(note for note in reading.notes if not (opinion.thorough and _gives_way(note, quoted, opinion)))
    for span in sorted(quoted, key=lambda span: (quoted[span].kind != "allergy", span.start)):
        if _is_news(quoted[span], span, notes, opinion):
            notes = added(notes, [quoted[span]])
    reading = replace(reading, notes=notes)
    taken_back += _recounted(notes, opinion)
    if taken_back := [each for each in taken_back if not _is_given_again(each, reading, opinion)]:
        is_complete = opinion.flawless and len(taken_back) >= len(opinion.all("remove_note"))
        known = (each for each in reading.retractions if each.note and not is_complete)
        by_note = {each.note: each for each in (*known, *taken_back)}
        is_reseated = any(note.kind == "seating" for note in notes)  # so nothing of an earlier seating wish is left
        whole = (
            Retraction(each.note) if is_reseated and each.note and each.note.kind == "seating" else each
            for each in by_note.values()
        )
        reading = replace(reading, retractions=tuple(whole))
    unread = (each for each in reading.unread if not any(each.text in opinion.words(claim) for claim in repeats))
    return replace(reading, unread=tuple(left for each in unread for left in _left(each, reading, opinion)))


def _pieces(claim: Claim, opinion: Opinion) -> list[Claim]:
    """Words that lie far apart make a note each."""
    original = opinion.evidence.original
    is_whole = opinion.words(claim) == original[claim.hull] or any(is_slight(original[span]) for span in claim.spans)
    return [claim] if is_whole else [replace(claim, spans=(span,)) for span in claim.spans]


def _note(claim: Claim, opinion: Opinion) -> Note | None:
    words = _reworded(claim, opinion) or _JOINT.sub("", opinion.words(claim))
    known = opinion.evidence.alone(words)
    kinds = [note.kind for note in known.notes]
    is_a_dislike = claim.do == "note" and opinion.evidence.names_a_food(claim.hull)
    denies = any(each.denies_allergy or (each.note and each.note.kind == "allergy") for each in known.retractions)
    denies &= not (opinion.flawless and not opinion.all("remove_note") and opinion.evidence.names_a_food(claim.hull))
    if known.retractions and not kinds and not is_a_dislike and (denies or claim.do != "allergy"):  # "no allergies"
        return None
    is_a_report = claim.do == "note" and opinion.flawless and opinion.all("phoned") and _are_noted(claim, opinion)
    if is_a_report:  # "they can't rule out shellfish" is what the restaurant said, and no further allergy
        return Note(words)
    if (
        claim.do == "note"
        and opinion.flawless
        and "allergy" in kinds
        and opinion.evidence.says_it_is_harmless(claim.hull)
    ):
        return Note(words, "diet")
    if "allergy" in kinds or (claim.do == "allergy" and (opinion.sound or not kinds)):
        return Note(words, "allergy")
    if claim.do == "order" and opinion.flawless:
        return _for_an_offer(claim.value, words, opinion)
    named: list[Kind] = [kind for kind in get_args(Kind) if kind == claim.value]
    return Note(words, next(iter(kinds + named), "other"))


def _for_an_offer(name: str, words: str, opinion: Opinion) -> Note:
    """A room or a menu is booked by the venue's name for it. The words stay if they say for how many, or what with."""
    is_an_area = any(name in venue.areas for venue in opinion.evidence.context.listed)
    kind: Kind = "seating" if is_an_area else "other"
    known = opinion.evidence.alone(words)
    says_more = {note.kind for note in known.notes} - {"seating", "other"} or (
        len(known.notes) > 1 and words.count(name) < 2
    )
    is_counted = bool(known.party_size) and short_name(name) in words.casefold()
    if len(opinion.all("order")) > 1 and not (is_an_area or says_more) and (count := opinion.evidence.count_in(words)):
        return Note(f"{name} ×{count}")
    joining = sum(claim.details.party_change or 0 for claim in opinion.all("party"))
    counts = (re.fullmatch(rf"{re.escape(name)} ×(\d+)", note.text) for note in opinion.briefing.notes)
    if joining > 0 and (so_far := next(filter(None, counts), None)):  # "one more, and the same for her"
        return Note(f"{name} ×{int(so_far[1]) + joining}")
    if not says_more and (is_an_area or not (is_counted or is_for_some(words))):
        return Note(name, kind)
    return Note(words if short_name(name) in words.casefold() else f"{name}: {words}", kind)


def _are_noted(claim: Claim, opinion: Opinion) -> bool:
    evidence = opinion.evidence
    noted = " ".join(note.text for note in allergies_in(evidence.context.notes)).casefold()
    return bool(noted) and all(evidence.original[food].casefold() in noted for food in evidence.foods(claim.hull))


def _reworded(claim: Claim, opinion: Opinion) -> str:
    """ "One of those" and "pecans, not walnuts" mean little to staff. No food of an allergy may go missing."""
    evidence = opinion.evidence
    is_trimmed = claim.do == "note" and opinion.all("phoned") and claim.value not in get_args(Kind)
    if is_trimmed and opinion.flawless and claim.value in opinion.words(claim):
        return claim.value  # without its "they said"
    if not (claim.is_reworded and opinion.flawless):
        return ""
    kept = " ".join((claim.value, *(each.value for each in opinion.all("remove_note")))).casefold()
    is_whole = all(evidence.original[food].casefold().removesuffix("s") in kept for food in evidence.foods(claim.hull))
    is_noted = any(Original(note.text).places(claim.value) for note in opinion.briefing.notes)
    said = set(claim.value.casefold().split())  # and a standing note is not written out a second time
    is_noted |= any(set(note.text.casefold().split()) < said for note in opinion.briefing.notes)
    if (is_noted and not opinion.all("book", "remove_note")) or (claim.do == "allergy" and not is_whole):
        return ""
    turns = (Original(guest) for guest, _ in opinion.briefing.turns)
    text = next((turn[place] for turn in turns for place in turn.places(claim.value)), claim.value)  # unmasked
    words = opinion.words(claim)
    return f"{text}: {words}" if is_slight(text) and tokens_in(words) > 2 * _WORTH_KEEPING else text


def _gives_way(note: Note, quoted: dict[Span, Note], opinion: Opinion) -> bool:
    """Whether the model accounts for all the words of one of the reader's notes, and no allergy is lost by that."""
    evidence = opinion.evidence
    if personal_data.find(note.text) or not (place := next(iter(evidence.original.places(note.text)), None)):
        return False
    if any(span.overlaps(place) and len(evidence.fields_in([span])) > 1 for span in quoted):
        return False
    allergies = [span for span, each in quoted.items() if each.kind == "allergy"]
    used = [
        span for claim in opinion.claims if _takes_from(claim, note, place, quoted, opinion) for span in claim.spans
    ]
    for gap in place.without((*quoted, *used)):
        is_aside = any(evidence.share_a_clause(gap, span) for span in used)
        if evidence.concerns_a_table(gap) or (evidence.has_unknown([gap]) and not is_aside):
            return False
    if note.kind != "allergy":
        return any(map(place.overlaps, (*quoted, *used)))
    allergies += [claim.hull for claim in opinion.all("remove_note") if _retractions(claim, opinion)]
    if evidence.alone(note.text).has_allergy and not any(map(place.overlaps, allergies)):
        return False
    return not any(_may_be_an_allergy(rest, quoted, opinion) for rest in place.without(allergies))


def _takes_from(claim: Claim, note: Note, place: Span, quoted: dict[Span, Note], opinion: Opinion) -> bool:
    """Whether a command may show that words of the reader's note, which stands at `place`, are something else."""
    evidence = opinion.evidence
    if claim.do in ("name", "remove_note") or (claim.do == "ask" and note.kind != "allergy"):
        return True
    if claim.do == "book":
        return note.kind != "allergy" and place.holds(claim.hull) and bool(quoted)
    if claim.do not in ("chat", "staff", "discard", "cancel"):
        # A wish may well stand inside the words that ask for the table, or for its time.
        may_trim = note.kind == "allergy" or any(map(place.overlaps, quoted))
        return may_trim and claim.do in (*FIELDS, "affirm", "deny", "change")
    if note.kind == "allergy":  # what shares its clause may be an allergen that nobody knows
        return not any(
            each.kind == "allergy" and evidence.share_a_clause(span, claim.hull) for span, each in quoted.items()
        )
    return evidence.has_unknown(claim.spans) and not place.holds(claim.hull)


def _may_be_an_allergy(span: Span, quoted: dict[Span, Note], opinion: Opinion) -> bool:
    """A food that follows an allergy is one more, unless the model keeps it as a note and has words to go by."""
    evidence = opinion.evidence
    alone = evidence.alone(evidence.original[span])
    if alone.has_allergy:
        return True
    foods = evidence.foods(span)
    is_a_dislike = any(map(span.overlaps, quoted)) and bool(alone.notes or evidence.has_unknown(span.without(foods)))
    return bool(foods) and not is_a_dislike and not opinion.foreign


def _is_news(note: Note, span: Span, known: tuple[Note, ...], opinion: Opinion) -> bool:
    for other in known:
        if note.kind == "allergy" and other.kind != "allergy":
            continue
        for place in opinion.evidence.original.places(other.text):
            if place.holds(span) or (place.overlaps(span) and not _adds_an_allergen(note, other, opinion)):
                return False
    return True


def _adds_an_allergen(note: Note, other: Note, opinion: Opinion) -> bool:
    """Whether a longer quotation of a known allergy holds words that the reader could not explain."""
    rest = note.text.replace(other.text, " ")
    return note.kind == "allergy" and not opinion.evidence.alone(rest).stated and not opinion.evidence.is_familiar(rest)


def _recounted(notes: tuple[Note, ...], opinion: Opinion) -> list[Retraction]:
    """A menu's new count takes the place of its old one."""
    menus = {note.text.partition(" ×")[0] for note in notes if " ×" in note.text}
    standing = (note for note in opinion.evidence.context.notes if " ×" in note.text and note not in notes)
    return [Retraction(note) for note in standing if note.text.partition(" ×")[0] in menus]


def _taken_back(opinion: Opinion) -> list[Retraction]:
    return [each for claim in opinion.all("remove_note") for each in _retractions(claim, opinion)]


def _retractions(claim: Claim, opinion: Opinion) -> list[Retraction]:
    """The reader finds the note, so that "nuts" takes only the nuts out of "nuts and shellfish"."""
    whole = [Retraction(note) for note in opinion.evidence.context.notes if _is_quoted(note, claim)]
    whole = whole or [each for note in opinion.evidence.context.notes if (each := _without_item(note, claim.value))]
    words = claim.value or opinion.words(claim)
    named = opinion.evidence.alone(f"remove the note about {words}" if claim.value else words).retractions
    return [each for each in whole or named if each.note]


def _without_item(note: Note, item: str) -> Retraction | None:
    """For a note that is a list."""
    items = [each.strip() for each in re.split("[,、;]", note.text)]
    rest = [each for each in items if each.casefold() != item.casefold()]
    joint = ", " if note.text.isascii() else "、"
    return Retraction(note, replace(note, text=joint.join(rest))) if item and 0 < len(rest) < len(items) else None


def _is_quoted(note: Note, claim: Claim) -> bool:
    """In full, but for a particle or a full stop."""
    text, quoted = note.text.casefold(), claim.value.casefold()
    return bool(quoted) and text.startswith(quoted) and len(text) - len(quoted) <= 1


def _only_repeats(claim: Claim, reading: Reading, taken_back: list[Retraction], opinion: Opinion) -> bool:
    """Whether each food in these words is in an allergy that stays, or that the reader has corrected to hold it."""
    evidence, gone = opinion.evidence, [each.note for each in taken_back]
    corrected = (note for note in reading.notes if not evidence.original.places(note.text))
    standing = [*(note for note in evidence.context.notes if note not in gone), *corrected]
    noted = " ".join(note.text for note in allergies_in((*standing, *(e.rest for e in taken_back if e.rest))))
    foods = evidence.foods(claim.hull)
    # A longer one may say who else has it.
    is_short = is_slight(opinion.words(claim)) or not evidence.has_unknown(claim.hull.without(foods))
    is_short &= not evidence.sources("party_size", claim.spans)
    are_noted = bool(noted) and all(evidence.original[food].casefold() in noted.casefold() for food in foods)
    return are_noted and ((bool(foods) and is_short) or (opinion.flawless and evidence.says_to_keep(claim.hull)))


def _is_given_again(retraction: Retraction, reading: Reading, opinion: Opinion) -> bool:
    """A message that gives an allergy withdraws one only if it is plainly to some other food."""
    if not retraction.note or retraction.note.kind != "allergy":
        return False
    original, old = opinion.evidence.original, retraction.note.text.casefold()
    places = [place for note in allergies_in(reading.notes) for place in original.places(note.text)]
    foods = [[original[food].casefold() for food in opinion.evidence.foods(place)] for place in places]
    is_replaced = opinion.flawless and any(_is_quoted(retraction.note, c) for c in opinion.all("remove_note"))
    return not is_replaced and any(not named or any(food in old for food in named) for named in foods)


def _left(unread: Unread, reading: Reading, opinion: Opinion) -> list[Unread]:
    """A clause that has no command still goes on the booking in the guest's words, since it may be a wish."""
    evidence, original = opinion.evidence, opinion.evidence.original
    if not (place := next(iter(original.places(unread.text)), None)):
        return [unread]
    claims = [claim for claim in opinion.claims if opinion.thorough and _explains(claim, unread, place, opinion)]
    used = [span for note in reading.notes for span in original.places(note.text)]
    used += [span for claim in claims for span in claim.spans]
    # What is left of a clause that gives a value is the reason for it. What is left beside a yes may be a condition.
    reasons = [claim.hull for claim in claims if claim.do not in ("affirm", "book", "free")]
    left = []
    for gap in place.without(used):
        words = original[gap].strip(" ,.!?、。")
        is_reason = any(evidence.share_a_clause(gap, span) for span in reasons) and not evidence.concerns_a_table(gap)
        if gap == place and not is_reason:
            return [unread]
        if not is_reason and not is_slight(words) and evidence.alone(words).unread:
            left.append(replace(unread, text=words))
    return left


def is_slight(words: str) -> bool:
    return tokens_in(words.replace("'", "")) < _WORTH_KEEPING * (1 if words.isascii() else 2)


def _explains(claim: Claim, unread: Unread, place: Span, opinion: Opinion) -> bool:
    """No yes hides a wish, and no small talk a wish about food."""
    evidence = opinion.evidence
    if unread.kind == "wish" and not opinion.foreign and claim.do in ("chat", "off_topic", "affirm"):
        return not (evidence.names_a_food(place) if claim.do == "chat" else evidence.concerns_a_table(place))
    return claim.do not in ("allergy", "note") and not sweeps(claim, opinion)


def sweeps(claim: Claim, opinion: Opinion) -> bool:
    """To quote several clauses for "book" explains none of them."""
    return claim.do in ("book", "change", "free") and opinion.evidence.spans_clauses(claim.hull)
