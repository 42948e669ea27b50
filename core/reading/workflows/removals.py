"""The notes that a model takes back."""

import re
from dataclasses import replace

from core.book.notes import Note, allergies_in
from core.guardrails.personal_data import mask
from core.reading.reading import Reading, Retraction
from core.reading.topics import foods_in
from core.reading.wish_words import is_a_phone_number, is_their_number
from core.reading.workflows.briefing import is_slight
from core.reading.workflows.claim import Claim
from core.reading.workflows.opinion import Opinion


def removals(opinion: Opinion) -> list[Retraction]:
    return [each for claim in opinion.all("remove_note") for each in removals_of(claim, opinion)]


def removals_of(claim: Claim, opinion: Opinion) -> list[Retraction]:
    """The reader finds the note, so that "nuts" takes only the nuts out of "nuts and shellfish"."""
    if is_their_number(opinion.words(claim)):  # that is no reason to lose it
        return []
    whole = [Retraction(note) for note in opinion.evidence.context.notes if _is_quoted(note, claim)]
    whole = whole or [each for note in opinion.evidence.context.notes if (each := _without_item(note, claim.value))]
    whole = whole or [
        Retraction(note) for note in opinion.evidence.context.notes if _is_rewritten(note, claim, opinion)
    ]
    whole = whole or [each for note in opinion.evidence.context.notes if (each := _without_its_end(note, claim.value))]
    endings = tuple(re.findall(r"\d{3,}", opinion.words(claim)))
    numbers = [note for note in opinion.evidence.context.notes if is_a_phone_number(note)]
    whole = whole or [Retraction(note) for note in numbers if note.text.endswith(endings)]
    words = claim.value or opinion.words(claim)
    named = opinion.evidence.alone(f"remove the note about {words}" if claim.value else words).retractions
    return [each for each in whole or named if each.note]


def only_repeats(claim: Claim, reading: Reading, taken_back: list[Retraction], opinion: Opinion) -> bool:
    """Whether each food in these words is in an allergy that stays, or that the reader has corrected to hold it."""
    evidence, gone = opinion.evidence, [each.note for each in taken_back]
    corrected = [note for note in reading.notes if not evidence.original.places(note.text)]
    standing = [*(note for note in evidence.context.notes if note not in gone), *corrected]
    noted = " ".join(note.text for note in allergies_in((*standing, *(e.rest for e in taken_back if e.rest))))
    foods = evidence.foods(claim.hull)
    # A longer one may say who else has it.
    is_short = is_slight(opinion.words(claim)) or not evidence.has_unknown(claim.hull.without(foods))
    is_short |= any(foods_in(note.text) >= foods_in(opinion.words(claim)) for note in corrected) and not (
        claim.is_reworded or evidence.names_a_person(claim.hull)
    )
    is_short &= not evidence.sources("party_size", claim.spans)
    are_noted = bool(noted) and all(evidence.original[food].casefold() in noted.casefold() for food in foods)
    return are_noted and ((bool(foods) and is_short) or (opinion.flawless and evidence.says_to_keep(claim.hull)))


def is_given_again(retraction: Retraction, reading: Reading, opinion: Opinion) -> bool:
    """A message that gives an allergy withdraws one only if it is plainly to some other food."""
    if not retraction.note or retraction.note.kind != "allergy":
        return False
    original, old = opinion.evidence.original, retraction.note.text.casefold()
    places = [place for note in allergies_in(reading.notes) for place in original.places(note.text)]
    foods = [[original[food].casefold() for food in opinion.evidence.foods(place)] for place in places]
    is_replaced = opinion.flawless and any(_is_quoted(retraction.note, c) for c in opinion.all("remove_note"))
    return not is_replaced and any(not named or any(food in old for food in named) for named in foods)


def _without_item(note: Note, item: str) -> Retraction | None:
    """For a note that is a list."""
    items = [each.strip() for each in re.split("[,、;]", note.text)]
    if " " in item and item.casefold() in (halves := note.text.casefold().split(" and ")) and len(halves) == 2:
        items = note.text.split(" and ")  # two people's, and not the foods of one
    rest = [each for each in items if item.casefold() not in (each.casefold(), each.casefold().rpartition("：")[2])]
    joint = ", " if note.text.isascii() else "、"
    return Retraction(note, replace(note, text=joint.join(rest))) if item and 0 < len(rest) < len(items) else None


def _without_its_end(note: Note, end: str) -> Retraction | None:
    """Of "it's our anniversary, so a cake please", the occasion stays."""
    found = (
        re.fullmatch(rf"(.+?)(?:な?ので|なんで|だから|,? so|,? and)[、 ]?{re.escape(end)}", note.text) if end else None
    )
    return Retraction(note, replace(note, text=found[1])) if found and note.kind == "occasion" else None


def _is_rewritten(note: Note, claim: Claim, opinion: Opinion) -> bool:
    """Most of a wish is quoted and another is given, so what is left of it would be half a sentence."""
    is_most = claim.value in note.text and 2 * len(claim.value) > len(note.text)
    return is_most and note.kind != "allergy" and any(each.is_reworded for each in opinion.all("note"))


def _is_quoted(note: Note, claim: Claim) -> bool:
    """In full but for a particle or a full stop, or as the model was shown it: masked, and perhaps cut short."""
    quoted = claim.value.casefold().removesuffix("…")
    is_cut = claim.value.endswith("…")
    texts = (note.text.casefold(), mask(note.text).casefold())
    return bool(quoted) and any(text.startswith(quoted) and (is_cut or len(text) - len(quoted) <= 1) for text in texts)
