"""The words by which a message names a note, and that note with those words cut out or replaced."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from core.book.notes import Note
from core.reading.literals import spelling
from core.reading.message import Message
from core.reading.tokens import Token, script_of, tokenise

_ABOUT_THE_NOTE = (
    *("link.withdraw", "link.the_note", "link.the_allergy", "link.not_allergic", "link.is_fine", "link.after_all"),
    *("link.unsay", "link.unsaid", "link.swapped", "link.every", "link.others", "link.courtesy", "link.the_booking"),
)
_SHORTEST_STEM = 2


def terms_in(message: Message, clause: range) -> Iterator[range]:
    """Each word that could name a note. Where there are no spaces, a word runs for as long as its script does."""
    about = {index for kind in _ABOUT_THE_NOTE for p in message.find(kind, clause) for index in range(p.start, p.end)}
    foods = {index: food.start for food in message.find("link.food", clause) for index in range(food.start, food.end)}

    def word_of(index: int) -> object:
        token, phrase = message.tokens[index], message.owner[index]
        if message.claimed[index] or token.shape == "mark" or (index in about and index not in foods):
            return None
        if index in foods:
            return "food", foods[index]
        in_cue = phrase is not None and phrase.kind.startswith("note.") and phrase.kind != "note.allergy"
        is_content = message.words[index] in (None, "word.plain") and (in_cue or phrase is None)
        return (script_of(token) if token.shape == "glyph" else index + 1) if is_content else None

    for word, indexes in groupby(clause, word_of):
        if word:
            run = list(indexes)
            yield range(run[0], run[-1] + 1)


def named_by(message: Message, term: range, notes: Iterable[Note]) -> list[Note]:
    return [note for note in notes if _find(message, term, tokenise(note.text))]


def with_term_replaced(message: Message, note: Note, term: range, words: str) -> Note:
    tokens = tokenise(note.text)
    place = _find(message, term, tokens)
    assert place, "the term names this note"
    return replace(note, text=note.text[: tokens[place.start].start] + words + note.text[tokens[place.stop - 1].end :])


def without_terms(message: Message, note: Note, terms: Sequence[range]) -> Note | None:
    """What is left of a note that lists several things. None if it was about nothing else."""
    rest: Note | None = note
    for term in terms:
        if rest and named_by(message, term, [rest]):
            rest = _without(message, rest, term)
    return rest or _other_offers(message, note, terms)


def _other_offers(message: Message, note: Note, terms: Sequence[range]) -> Note | None:
    """The course of "the set menu with the wine flight" stays when the wine goes."""
    offers = (name for venue in message.context.listed for name in venue.offers)
    held = [Note(name) for name in offers if name.casefold() in note.text.casefold()]
    others = [each.text for each in held if not any(named_by(message, term, [each]) for term in terms)]
    return replace(note, text=" + ".join(others)) if 0 < len(others) < len(held) else None


def _without(message: Message, note: Note, term: range) -> Note | None:
    parsed = Message(note.text, message.context)
    place, whole = _find(message, term, tokenise(note.text)), range(len(parsed.tokens))
    assert place, "the term names this note"
    links = [
        link for link in parsed.find("link.list", whole) if link.start not in place and 0 < link.start < whole.stop - 1
    ]
    edges = [0, *(edge for link in links for edge in (link.start, link.end)), whole.stop]
    items = [range(start, end) for start, end in list(pairwise(edges))[::2] if start < end]
    named = next((item for item in items if place.start in item), whole)
    others = [item for item in items if item != named]
    if not any(_names_a_thing(parsed, item) for item in others):
        return None
    before = next((link for link in links if link.end == named.start), None)
    after = next((link for link in links if link.start == named.stop), None)
    # In "allergic to peanuts and sesame", the words round the first food are the second's too.
    if _has_cue(parsed, named) and not any(_has_cue(parsed, item) for item in others):
        if after and after.start == place.stop:
            named = range(place.start, named.stop)
        elif before and before.end == place.start:
            named, after = range(named.start, place.stop), None
    start, end = (named.start, after.end) if after else (before.start if before else named.start, named.stop)
    head = parsed.text[: parsed.tokens[start].start] if after else parsed.quote(0, start)
    tail = parsed.quote(end, whole.stop) if after else parsed.text[parsed.tokens[end - 1].end :]
    return replace(note, text=f"{head}{tail}".strip())


def _names_a_thing(parsed: Message, item: range) -> bool:
    """Unlike the "it's severe" of "nuts, it's severe"."""
    return bool(parsed.find("link.food", item) or (any(terms_in(parsed, item)) and not parsed.find("link.harm", item)))


def _has_cue(parsed: Message, item: range) -> bool:
    return any(phrase.kind.startswith("note.") for phrase in parsed.within(item))


def _find(message: Message, term: range, tokens: Sequence[Token]) -> range | None:
    """Where the term stands among these tokens, whatever its number or its kind of kana."""
    wanted = [_stem(message.quote(index, index + 1)) for index in term]
    is_food = message.after(term.start, "link.food")
    if len("".join(wanted)) < _SHORTEST_STEM and not is_food:
        return None
    keys = [_stem(token.key) for token in tokens]
    start = next((start for start in range(len(keys)) if keys[start : start + len(wanted)] == wanted), None)
    return None if start is None else range(start, start + len(wanted))


def _stem(word: str) -> str:
    return spelling(word).removesuffix("s")
