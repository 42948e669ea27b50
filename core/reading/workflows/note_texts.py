"""Words a model's allergy or wish as a note, and settles its kind."""

import re
from dataclasses import replace
from typing import get_args

from core.book.notes import Kind, Note, allergies_in
from core.guardrails import personal_data
from core.reading.topics import foods_in, holds
from core.reading.wish_words import is_a_phone_number, is_for_some, is_number_of
from core.reading.workflows.briefing import is_slight, stems, tokens_in
from core.reading.workflows.claim import WISHES, Claim, spans_of
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.orders import order_note
from core.reading.workflows.quotes import Original, Span

_JOINT = re.compile(
    r"^(?:(?:oh|and|also|cos of|because of|plus|hmm+|um+|ok|okay),? "
    r"|(?:あと|それと|それから|また)、|(?:じゃあ|あー|では)、?|[あえ]、)+(?=.)",
    re.IGNORECASE,
)
_RUNS_ON = re.compile("(?<=..)(?:(?<!も)な?(?:ので|[んの]です(?:が|けど))|なんで|なんだけど|でして|じゃないですか)$")
"""It only leads on to the next clause."""
_ASKS_BY_TONE = re.compile("[^か][?？]")
"""Without its mark, 座れます？ would be a statement."""
_AFTER_A_SUBJECT = re.compile(r"^([\w ]*[^\Wか])(?:\? |？)(?=\w)")
"""The subject of a question may lead a note, as in "dogs? we have a beagle"."""
_ASKS_LEAVE = re.compile("[てで](も(?:いい|良い|大丈夫|よろしい)[^、。？?]*)")
"""Without its end, 持ち込んでもいいですか would be an order."""
_A_MERE_MEANS = re.compile("(?:車|電車|タクシー|徒歩)で")
"""How they travel is no wish."""
CARRIES_ON = re.compile(r"[はがものをに]|(?:is|are|was|has|have|needs?|uses?|can(?:'t|not)?|do(?:es)?n'?t|will|who)\b")
"""A piece that begins so finishes the sentence of the piece before it."""
_MANY_WORDS = 8
_MOSTLY = 0.75
_MASK = "[phone]"


def wishes_of(opinion: Opinion) -> list[Claim]:
    notes = (claim for claim in opinion.all("note") if not _is_an_echo(claim, opinion))
    return [*opinion.all("order"), *(piece for claim in notes for piece in _pieces(claim, opinion))]


def note_for(claim: Claim, opinion: Opinion) -> Note | None:
    if number := _same_number(claim, opinion):
        return number
    words = _reworded(claim, opinion) or _JOINT.sub("", opinion.words(claim))
    words = _RUNS_ON.sub("", words) if claim.do != "order" else words
    if claim.do == "note" and _ASKS_BY_TONE.match(opinion.evidence.original.text, claim.hull.end - 1):
        words += "？" * (not words.isascii() and words.endswith(opinion.evidence.original[claim.hull][-1]))
    if claim.do == "note" and (leave := _ASKS_LEAVE.match(opinion.evidence.original.text, claim.hull.end - 1)):
        words += leave[1] * words.endswith(("て", "で"))
    if claim.do == "note" and any(ask.hull.overlaps(claim.hull) for ask in opinion.all("ask")):
        words = _AFTER_A_SUBJECT.sub(r"\1: ", words)
    known = opinion.evidence.alone(words)
    kinds = [note.kind for note in known.notes]
    is_a_dislike = claim.do == "note" and opinion.evidence.names_a_food(claim.hull)
    denies = any(each.denies_allergy or (each.note and each.note.kind == "allergy") for each in known.retractions)
    denies &= not (opinion.flawless and not opinion.all("remove_note") and opinion.evidence.names_a_food(claim.hull))
    only_some = opinion.flawless and not denies and is_for_some(words)  # "one of us wants the fish, not the menu"
    fits_no_note = opinion.flawless and not any(each.note or each.denies_allergy for each in known.retractions)
    is_a_wish = fits_no_note and claim.do in WISHES and not opinion.all("remove_note")  # "drop a cake off"
    removed = [span for span in spans_of(opinion.all("remove_note")) if claim.hull.holds(span)]
    says_more = removed and opinion.evidence.has_unknown(claim.hull.without(removed))  # "no cake, and no singing"
    is_a_wish = is_a_wish or bool(opinion.flawless and claim.do == "note" and says_more)
    if (
        known.retractions
        and not is_a_wish
        and not (kinds or is_a_dislike or only_some)
        and (denies or claim.do != "allergy")
    ):
        return None  # "no allergies"
    is_a_report = claim.do == "note" and opinion.flawless and _is_hearsay(opinion) and _are_noted(claim, opinion)
    if is_a_report:  # "they can't rule out shellfish" is what the restaurant said, and no further allergy
        return Note(words)
    foods = foods_in(words)
    given = " ".join((opinion.evidence.noted_allergens(), *map(opinion.words, opinion.all("allergy"))))
    if claim.value == "occasion" and opinion.flawless and set() < foods <= foods_in(given):
        return Note(words, "occasion")  # a cake without the egg that is noted already
    is_no_allergy = claim.do == "note" and opinion.flawless and opinion.evidence.says_it_is_harmless(claim.hull)
    if is_no_allergy and "allergy" in kinds:
        return Note(words, "diet")
    if "allergy" in kinds or (claim.do == "allergy" and (opinion.sound or not kinds)):
        return Note(words, "allergy")
    if claim.do == "order" and opinion.thorough:
        return order_note(claim, words, opinion)
    if _A_MERE_MEANS.fullmatch(words) and not kinds:
        return None
    named: list[Kind] = [kind for kind in get_args(Kind) if kind == claim.value]
    return Note(words, next(iter(kinds + named), "other"))


def _same_number(claim: Claim, opinion: Opinion) -> Note | None:
    """A model sees only a mask for the number on another of the guest's bookings."""
    known = {note for notes in opinion.briefing.needs.values() for note in notes if is_a_phone_number(note)}
    points_back = claim.value == _MASK and not personal_data.find(opinion.evidence.original.text)
    return known.pop() if points_back and len(known) == 1 else None


def _is_an_echo(claim: Claim, opinion: Opinion) -> bool:
    """Its words are those of several orders, or only bring in a phone number, which the reader has noted."""
    evidence = opinion.evidence
    numbers = [Span(found.start, found.end) for found in personal_data.find(evidence.original.text)]
    restaurant = opinion.builtin.restaurant or ""
    is_noted = any(is_a_phone_number(note) or is_number_of(restaurant, note) for note in opinion.builtin.notes)
    is_a_number = any(map(claim.hull.overlaps, numbers)) and is_noted
    is_a_number &= not any(
        (evidence.has_unknown([gap]) and not is_slight(evidence.original[gap]))
        or evidence.alone(evidence.original[gap]).notes
        or holds(evidence.original[gap], "cue.negation")
        or (evidence.names_a_person(gap) and not any(map(gap.overlaps, (c.hull for c in opinion.all("name")))))
        for gap in claim.hull.without(numbers)
    )
    is_a_number &= not (claim.is_reworded and opinion.flawless and _MASK in claim.value)  # it says whose it is
    is_corrected = any(is_a_phone_number(n) and not evidence.original.places(n.text) for n in opinion.builtin.notes)
    is_a_number |= is_corrected and any(map(str.isdigit, opinion.words(claim)))
    return is_a_number or sum(any(s.holds(order.hull) for s in claim.spans) for order in opinion.all("order")) > 1


def _pieces(claim: Claim, opinion: Opinion) -> list[Claim]:
    """Words that lie far apart make a note each."""
    original = opinion.evidence.original
    is_whole = opinion.words(claim) == original[claim.hull] or any(is_slight(original[span]) for span in claim.spans)
    is_whole |= any(CARRIES_ON.match(original[span]) for span in claim.spans[1:])
    chat = [opinion.words(each) for each in opinion.all("chat")]
    pieces = [replace(claim, spans=(span,)) for span in claim.spans if original[span] not in chat]
    return [claim] if is_whole or not pieces else pieces


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _restates(text: str, note: Note) -> bool:
    return len(stems(note.text) & stems(text)) >= _MOSTLY * len(stems(note.text))


def _is_hearsay(opinion: Opinion) -> bool:
    return bool(opinion.all("phoned") or (opinion.all("remove_note") and opinion.evidence.speaks_of_a_call()))


def _are_noted(claim: Claim, opinion: Opinion) -> bool:
    return bool(opinion.evidence.noted_allergens()) and opinion.evidence.names_no_new_allergen(claim.hull)


def _reworded(claim: Claim, opinion: Opinion) -> str:
    """ "One of those" and "pecans, not walnuts" mean little to staff. No food of an allergy may go missing."""
    evidence = opinion.evidence
    is_trimmed = claim.do == "note" and (opinion.all("phoned", "remove_note") or not is_slight(claim.value))
    is_trimmed = is_trimmed and claim.value not in get_args(Kind)
    if is_trimmed and opinion.flawless and claim.value in opinion.words(claim):
        return claim.value  # without its "they said" or its "yes, book it"
    if not (claim.is_reworded and opinion.flawless):
        return ""
    taken_back = (f"{each.value} {opinion.words(each)}" for each in opinion.all("remove_note"))
    kept = " ".join((claim.value, *taken_back)).casefold()
    is_whole = all(evidence.original[food].casefold().removesuffix("s") in kept for food in evidence.foods(claim.hull))
    is_noted = any(Original(note.text).places(claim.value) for note in opinion.briefing.notes)
    said = _words_of(claim.value)  # and a standing note is not written out a second time
    is_noted |= any(_words_of(n.text) < said or Original(claim.value).places(n.text) for n in opinion.briefing.notes)
    opening = _words_of(re.split(r"[.。] ?(?=.)", claim.value)[0])
    is_noted |= opening != said and any(opening <= _words_of(note.text) for note in opinion.briefing.notes)
    is_noted |= claim.do == "allergy" and any(_restates(claim.value, n) for n in allergies_in(opinion.briefing.notes))
    if claim.do == "allergy":  # one more food, for somebody whose allergy is noted
        is_noted |= bool(
            (foods_in(claim.value) - foods_in(opinion.words(claim))) & foods_in(evidence.noted_allergens())
        )
    borrowed = "".join(letter for letter in claim.value if letter.isalnum() and letter not in evidence.original.text)
    if claim.do == "note" and borrowed[2:] and not claim.value.isascii():  # with no spaces, letters must do for words
        is_noted |= any(borrowed in note.text for note in opinion.briefing.notes)
    others = (opinion.words(each) for each in opinion.all("note") if each != claim)
    is_said_twice = claim.do == "note" and any(tokens_in(w) > 2 and Original(claim.value).places(w) for w in others)
    if (
        is_said_twice
        or (is_noted and not opinion.all("book", "remove_note"))
        or (claim.do == "allergy" and not is_whole)
    ):
        return ""
    turns = (Original(guest) for guest, _ in opinion.briefing.turns)
    text = next((turn[place] for turn in turns for place in turn.places(claim.value)), claim.value)  # unmasked
    words = opinion.words(claim)
    for number in personal_data.find(words)[:1]:
        text = text.replace(_MASK, words[number.start : number.end])
    says_too_little = is_slight(text) and tokens_in(words) > _MANY_WORDS and not opinion.all("remove_note")
    return f"{text}: {words}" if says_too_little else text
