"""A venue's menus and areas among a host's other words, where no comma sets them off."""

import re
from collections.abc import Iterator, Sequence

from core.book.notes import Note
from core.book.venue import Venue
from core.dialogue.host.words import Words, any_of, cue
from core.reading import wish_words

_LONGEST_WISH = 5
"""In words."""


def asked_for(venues: Sequence[Venue], text: str) -> set[tuple[tuple[str, ...], str]]:
    """The names of each menu or area, with whether it is wanted."""
    asked = (wish_words.read(venue, Note(text, "seating")) for venue in venues)
    return {(mention.names, mention.stance) for each in asked for mention in each.mentions if mention.names}


def is_only_a_wish(venues: Sequence[Venue], text: str) -> bool:
    return any((asked := wish_words.read(venue, Note(text))).bare and asked.mentions for venue in venues)


def counted_menu(venues: Sequence[Venue]) -> str:
    """A pattern for a menu with how many of it are wanted: "wine flight for 4 only", 飲み放題2名追加."""
    names = any_of(name for venue in venues for menu in venue.menus for name in (menu.name, *menu.aliases))
    menu, people, only = rf"(?:{names}|{cue('menu')})", cue("people"), cue("only")
    number = r"(?<![\d:.,])\d\d?(?!\d|[:./]\d|\s*[ap]m|[時日月円番])"
    after = rf"{cue('before_count')}\s*{number}(?:\s*{people})?|{number}\s*{people}|(?<=:\s){number}"
    ends = rf"(?=$|[\s,;.。]|{cue('after_verb')})"  # the 1人 of 1人卵アレルギー counts no menu
    before = rf"{number}\s*(?:[x×]|{people}{only}+{cue('of')}?)\s*"
    return rf"(?:{cue('add')}\s+)?(?:{menu}[\s:(]*(?:{only}\s*)?(?:{after})(?:\s*{only})*\)?{ends}|{before}{menu})"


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
