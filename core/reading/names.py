"""Finds the restaurant and the guest's name among the words that the grammar does not know."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from core.reading.chart import Phrase
from core.reading.literals import spelling
from core.reading.message import Message
from core.reading.revisions import wanted
from core.reading.tokens import script_of

_QUOTES = {"「": "」", "『": "』", "【": "】", '"': '"'}
_INNER_MARKS = frozenset("&'.-・+/")
_LONGEST_NAME = 60
_MOST_WORDS = 7
_SHORTEST_PART = 4
_FIELDS = ("value.date", "value.time", "value.party", "value.number", "value.member", "value.meal")
_BOOKING_TALK = (
    "cue.book",
    "cue.table",
    "cue.booking",
    "cue.mine",
    "cue.dine",
    "cue.free",
    "cue.cancel",
    "value.venue",
)


class Evidence(IntEnum):
    NONE = 0
    GUESS = 1
    """Words left over where a name would fit."""
    HINTED = 2
    """Capitalised, and after a word such as "try"."""
    LOCATED = 3
    """After "at", or before を予約."""
    NAMED = 4
    """After "called", or in brackets."""


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    evidence: Evidence


def listed_restaurant(message: Message) -> str | None:
    venues = wanted(message, message.all("value.venue"))
    message.guessed |= len({phrase.get("n") for phrase in venues}) > 1
    return message.context.listed[venues[-1].get("n")].name if venues else None


def unlisted_restaurant(message: Message, least: Evidence) -> str | None:
    talk = message.has(*_BOOKING_TALK) or sum(map(message.has, _FIELDS)) > 1
    runs = list(_runs(message))
    names = [*_quoted(message), *(Name(*run, _evidence(message, *run, talk, alone=len(runs) == 1)) for run in runs)]
    # "Allergic to Sesame" must keep its allergen, however much that looks like a name.
    allergies = message.clauses_with("note.allergy")
    names = [name for name in names if message.clause_of[name.start] not in allergies or _is_located(message, name)]
    name = max(names, key=lambda each: each.evidence, default=None)
    if name is None or name.evidence < least:
        return None
    text = _take(message, name.start, name.end)
    if listed := _part_of_listed(message, text):
        return listed
    answer = message.context.asked == {"restaurant"}
    doubtful = name.evidence == Evidence.GUESS or (text.islower() and bool(message.context.listed))
    message.guessed |= doubtful and not answer
    return text


def cued_guest(message: Message) -> str | None:
    for start, end in _runs(message):
        link = message.before(start, "link.guest_before") or message.after(end, "link.guest_after")
        if link and ("staff" not in link or message.context.by_staff):
            message.claim(link.start, link.end)
            return _take(message, start, end)
    return None


def leftover_guest(message: Message) -> str | None:
    runs = (run for run in _runs(message) if not message.before(run[0], "link.at"))
    return next((_take(message, *run) for run in runs), None)


def _is_located(message: Message, name: Name) -> bool:
    quoted = name.evidence == Evidence.NAMED and name.end < len(message.tokens)
    return bool(message.before(name.start, "link.at") or message.after(name.end + quoted, "link.is_at"))


def _take(message: Message, start: int, end: int) -> str:
    for phrase in dict.fromkeys(filter(None, message.owner[start:end])):
        if phrase.kind != "cue.elsewhere" or "soft" in phrase:
            message.drop(phrase)
    message.claim(start, end)
    return message.quote(start, end)


def _quoted(message: Message) -> Iterator[Name]:
    opened, closer = 0, None
    for index, token in enumerate(message.tokens):
        if token.key == closer:
            inside, closer = range(opened, index), None
            named = any(message.is_unknown(i) for i in inside) or token.key != '"'
            other = any(message.claimed[i] for i in inside) or any(
                p.kind[:5] == "note." for p in message.within(inside)
            )
            if inside and named and not other and len(message.quote(opened, index)) <= _LONGEST_NAME:
                whole = message.owner[opened]
                if not (whole and whole.end == index):
                    yield Name(opened, index, Evidence.NAMED)
        elif token.key in _QUOTES:
            opened, closer = index + 1, _QUOTES[token.key]


def _evidence(message: Message, start: int, end: int, talk: bool, *, alone: bool) -> Evidence:
    if message.before(start, "link.called") or message.after(end, "link.is_called"):
        return Evidence.NAMED
    asked = "restaurant" in message.context.asked
    capital = any(_is_capital(message, index) for index in range(start, end))
    after = message.after(end, "link.is_at")
    if after and capital:
        return Evidence.LOCATED
    if message.before(start, "link.no_name") or message.after(end, "link.is_no_name") or _is_area(message, start, end):
        return Evidence.NONE
    if (after or message.before(start, "link.at")) and (talk or asked):
        return Evidence.LOCATED
    if not capital and end - start == 1 and message.is_ordinary(start):
        return Evidence.NONE
    return _weak_evidence(message, Name(start, end, Evidence.NONE), talk, capital=capital, alone=alone)


def _weak_evidence(message: Message, name: Name, talk: bool, *, capital: bool, alone: bool) -> Evidence:
    """With venues listed, a stray word or a friend's name must not turn a booking into a request to somewhere else."""
    context, start, end = message.context, name.start, name.end
    asked = "restaurant" in context.asked
    expected = asked or (not context.listed and context.stage != "opening")
    located = message.before(start, "link.at") or message.after(end, "link.is_at")
    hint = message.before(start, "link.maybe_at") or message.after(end, "link.is_maybe_at")
    firm = located or (hint and "firm" in hint)
    shaped = any(phrase.kind == "cue.place" for phrase in message.within(range(start, end)))
    shaped |= message.quote(start, end).endswith(("'s", "’s")) or script_of(message.tokens[start]) == "KATAKANA"
    if capital and not context.by_staff and ((asked and start == 0) or (hint and expected)):
        return Evidence.HINTED
    if firm and (capital or shaped) and not context.by_staff and (talk or context.stage != "opening"):
        return Evidence.HINTED if capital else Evidence.GUESS
    if message.has("cue.aside", "cue.elsewhere", "cue.ask", "cue.enquire") and not (hint and asked):
        return Evidence.NONE
    if asked:
        return Evidence.GUESS if alone or hint or capital or shaped or start == 0 else Evidence.NONE
    opens = start == message.clause_of[start].start
    fits = firm or (shaped and (opens or hint)) or (not context.listed and (start == 0 or (hint and capital)))
    return Evidence.GUESS if fits and alone and (talk or (located and context.stage != "opening")) else Evidence.NONE


def _is_area(message: Message, start: int, end: int) -> bool:
    """San Jose and Culver City say where, not which restaurant."""
    opens = message.after(start, "link.area_opens")
    return bool((opens and end == opens.end + 1) or (end - start > 1 and message.before(end, "link.area_closes")))


def _runs(message: Message) -> Iterator[tuple[int, int]]:
    """Stretches that could be a name: unknown or capitalised words, and the little words between them."""
    index, count = 0, len(message.tokens)
    while index < count:
        if not _may_name(message, index):
            index += 1
            continue
        start = end = index
        while index < count and (_may_name(message, index) or _may_join(message, index)):
            index += 1
            if _may_name(message, index - 1):
                end = index
        index = end
        if any(_is_strange(message, each) for each in range(start, end)):
            start, end = _widened(message, start, end)
            words = sum(token.shape == "word" for token in message.tokens[start:end])
            if words <= _MOST_WORDS and len(message.quote(start, end)) <= _LONGEST_NAME:
                yield start, end


def _is_strange(message: Message, index: int) -> bool:
    if message.tokens[index].shape == "digits":
        return False
    unknown = message.owner[index] is None and message.words[index] is None
    cued = (
        message.before(index, "link.at")
        or message.before(index, "link.called")
        or (index == 0 and message.context.by_staff and not message.owner[0])
    )
    return unknown or (_is_capital(message, index) and bool(cued))


def _may_name(message: Message, index: int) -> bool:
    token, phrase = message.tokens[index], message.owner[index]
    if message.claimed[index] or token.shape == "mark" or token.key.startswith("http"):
        return False
    if _is_hyphened(message, index):
        return True
    if phrase is None:
        return message.words[index] is None or _is_capital(message, index) or _is_compounded(message, index)
    if phrase.kind == "cue.place":
        return "generic" not in phrase or _is_capital(message, index)
    if phrase.kind == "value.number":
        return "party" not in phrase and (
            _is_capital(message, index) or (token.shape == "digits" and len(token.key) > 2)
        )
    if phrase.kind in ("value.time", "value.date"):
        return index == phrase.end - 1 and _is_borrowed(message, phrase)
    if phrase.kind == "value.meal" or not phrase.kind.startswith("value."):
        return _is_capital(message, index) and "allergy" not in phrase.kind and phrase.end - phrase.start <= 2
    return False


def _is_hyphened(message: Message, index: int) -> bool:
    """The tail of a name such as Sushi-ya, whatever else it could mean."""
    phrase, hyphen = message.owner[index], message.tokens[index].start - 1
    value = phrase is not None and phrase.kind.startswith("value.")
    return (
        not value and message.is_strange(index - 1) and message.text[message.tokens[index - 1].end : hyphen + 1] == "-"
    )


def _is_compounded(message: Message, index: int) -> bool:
    """An ordinary word written straight after unknown characters of its script, as the 部 of 倶楽部 is."""
    if message.words[index] != "word.plain" or not message.touches(index) or not message.is_strange(index - 1):
        return False
    return script_of(message.tokens[index]) == script_of(message.tokens[index - 1])


def _is_borrowed(message: Message, phrase: Phrase) -> bool:
    """An hour or a weekday that is part of a name: "at Seven Hills", "TGI Fridays"."""
    last = phrase.end - 1
    follows = message.is_strange(phrase.end) and _is_capital(message, phrase.end)
    if phrase.slots.keys() == {"hour"}:
        return follows and (_is_capital(message, last) or message.count("value.time") > 1)
    plural = phrase.slots.keys() == {"weekday"} and phrase.start == last and message.tokens[last].key.endswith("days")
    return plural and (follows or (message.is_strange(last - 1) and bool(message.before(last - 1, "link.at"))))


def _may_join(message: Message, index: int) -> bool:
    token = message.tokens[index]
    if _is_loose_kana(message, index):
        return not _parts(message, index)
    if message.claimed[index] or message.owner[index]:
        return False
    if token.key == ".":
        return index > 0 and len(message.tokens[index - 1].key) <= 2 and message.tokens[index - 1].shape == "word"
    if token.key == "-":
        return message.touches(index)
    return token.key in _INNER_MARKS or message.words[index] == "word.particle"


def _is_loose_kana(message: Message, index: int) -> bool:
    """Where words have no spaces, the letters of a name can also spell little words."""
    if not 0 <= index < len(message.tokens) or message.claimed[index] or script_of(message.tokens[index]) != "HIRAGANA":
        return False
    return (phrase := message.owner[index]) is None or phrase.kind == "cue.negation"


def _parts(message: Message, index: int) -> bool:
    """A particle before a word in another script is a real one: the で of 銀座でランチ."""
    link = message.after(index, "link.parts")
    return link is not None and "joins" not in link and not _is_loose_kana(message, link.end)


def _widened(message: Message, start: int, end: int) -> tuple[int, int]:
    """Take in what only looks like grammar: the は of はなまる, and the い of すしざんまい."""
    left = start
    while _is_loose_kana(message, left - 1) and message.touches(left) and message.words[left - 1] != "word.plain":
        left -= 1
    follows_word = message.touches(left) and message.tokens[left - 1].shape != "mark"
    if not follows_word or _is_loose_kana(message, start):
        left += bool(follows_word and message.after(left, "link.parts") and not message.after(left, "word.filler"))
        while left < start and (filler := message.after(left, "word.filler")):
            left = filler.end
        start = min(left, start)
    while _is_loose_kana(message, end) and _is_loose_kana(message, end - 1):
        if message.owner[end] or message.after(end, "link.parts") or message.after(end, "word.filler"):
            break
        end += 1
    if start == 1 and message.words[0] == "word.particle" and _is_capital(message, start):
        start = 0
    return start, end


def _is_capital(message: Message, index: int) -> bool:
    """Capitalised by choice: not to start a sentence, and not in shouting."""
    typed = message.quote(index, index + 1)
    if not typed[0].isupper() or typed.isupper() or message.after(index, "link.capital"):
        return False
    if index == 0:
        return message.context.by_staff and message.owner[0] is None
    return message.tokens[index - 1].key not in ".!?\n:"


def _part_of_listed(message: Message, text: str) -> str | None:
    """山田 means 鉄板焼き山田 if no other venue has it in its name."""
    part = spelling(text)
    if len(part.encode()) < _SHORTEST_PART:
        return None
    venues = [
        venue.name
        for venue in message.context.listed
        if any(
            spelling(name).startswith(part) or spelling(name).endswith(part) for name in (venue.name, *venue.aliases)
        )
    ]
    return venues[0] if len(venues) == 1 else None
