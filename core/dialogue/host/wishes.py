"""A venue's menus and areas among a host's other words, where no comma sets them off."""

import re
from collections.abc import Iterator, Sequence

from core.book.notes import Note
from core.book.venue import Venue
from core.dialogue.host.words import Words
from core.reading import wish_words

_LONGEST_WISH = 5
"""In words."""


def asked_for(venues: Sequence[Venue], text: str) -> set[tuple[tuple[str, ...], str]]:
    """The names of each menu or area, with whether it is wanted."""
    asked = (wish_words.read(venue, Note(text, "seating")) for venue in venues)
    return {(mention.names, mention.stance) for each in asked for mention in each.mentions if mention.names}


def is_only_a_wish(venues: Sequence[Venue], text: str) -> bool:
    return any((asked := wish_words.read(venue, Note(text))).bare and asked.mentions for venue in venues)


def with_wishes_apart(venues: Sequence[Venue], words: Words) -> Iterator[Words]:
    """The same words, cut around each wish. No cut may turn "not near the window" into a wish for it."""
    spans, start, n = [word.span() for word in re.finditer(r"[^\s・/]+", words.plain)], 0, 0
    wanted = asked_for(venues, words.typed)
    while wanted and n < len(spans):
        first = spans[n][0]
        for last in reversed(range(n, min(n + _LONGEST_WISH, len(spans)))):
            text = words.typed[first : spans[last][1]]
            stands_alone = is_only_a_wish(venues, text) or (last == n and not text.isascii())
            if stands_alone and set() < asked_for(venues, text) <= wanted:
                yield from filter(None, (_trimmed(words[start:first]), words[first : spans[last][1]]))
                start, n = spans[last][1], last
                break
        n += 1
    yield from filter(None, [_trimmed(words[start:])])


def _trimmed(words: Words) -> Words:
    return words.take(r"^\s*[・/]")[1].take(r"[・/]\s*$")[1].stripped()
