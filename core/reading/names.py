"""Picks the restaurant and the guest's name from the stretches of words that could be names."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from rapidfuzz import fuzz

from core.reading.capitals import is_capital
from core.reading.chart import Phrase
from core.reading.literals import spelling
from core.reading.message import Message
from core.reading.name_runs import LONGEST_NAME, name_runs
from core.reading.questions import is_question
from core.reading.revisions import wanted
from core.reading.tokens import script_of

_QUOTES = {"「": "」", "『": "』", "【": "】", '"': '"'}
_SHORTEST_PART = 4
_MOST_WORDS_IN_AN_ANSWER = 7
_IN_NAMES = frozenset({"value.number", "cue.place", "cue.elsewhere", "cue.dine", "act.stop"})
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


def direct_answer(message: Message) -> str | None:
    """A few bare words after "which restaurant?" are its name, whatever else they could mean: Hotel Two Rivers."""
    asked, words = message.context.asked, [i for i, token in enumerate(message.tokens) if token.shape != "mark"]
    if "restaurant" not in asked or not 1 < len(words) <= _MOST_WORDS_IN_AN_ANSWER or len(message.clauses) > 1:
        return None
    kinds = {phrase.kind for phrase in message.within(message.clauses[0])}
    is_spaced = all(message.tokens[index].shape != "glyph" for index in words)
    little = [i for i in words[:-1] if message.words[i] == "word.filler" and not message.owner[i]]
    steers = any(message.after(0, link) for link in ("link.at", "link.maybe_at", "link.preamble", "link.no_name"))
    if not is_spaced or not kinds <= _IN_NAMES or is_question(message, message.clauses[0]):
        return None
    if "value.number" in kinds and asked != {"restaurant"}:
        return None
    numbered = "value.number" in kinds and len(words) > 1 and len(little) <= 1
    ends_as_a_place = asked == {"restaurant"} and message.before(words[-1] + 1, "cue.place") and len(words) > 2
    ends_as_a_place = ends_as_a_place and not message.before(words[-1], "link.cuisine")
    steers |= bool(message.find("link.copula", message.clauses[0]))
    if words[0] not in little and len(little) < len(words) // 3 + 1 and asked == {"restaurant"} and not steers:
        little = []  # one everyday word among several others, as in The Good Earth Kitchen
    if not numbered and (little or message.words[words[-1]] == "word.filler" or (steers and "cue.place" not in kinds)):
        return None
    name = Name(words[0], words[-1] + 1, Evidence.GUESS)
    in_a_cuisine = {i for each in message.find("link.cuisine", message.clauses[0]) for i in range(each.start, each.end)}
    has_a_name = numbered or ends_as_a_place or any(map(message.is_strange, set(words) - in_a_cuisine))
    if not has_a_name or message.find("link.within", range(1)) or _only_describes(message, name):
        return None
    message.take(name.start, name.end)
    return _part_of_listed(message, text := message.quote(name.start, name.end)) or text


def unlisted_restaurant(message: Message, least: Evidence) -> str | None:
    talk = message.has(*_BOOKING_TALK) or sum(map(message.has, _FIELDS)) > 1
    talk |= message.has("cue.want") and message.has("value.party", "value.member")
    runs = list(name_runs(message))
    names = [
        *_quoted(message),
        *_called(message),
        *_enquired_about(message),
        *(Name(*run, _evidence(message, *run, talk, alone=len(runs) == 1)) for run in runs),
    ]
    # "Allergic to Sesame" must keep its allergen, however much that looks like a name.
    allergies = message.clauses_with("note.allergy")
    names = [name for name in names if message.clause_of[name.start] not in allergies or _is_located(message, name)]
    names = [name for name in names if name.evidence > Evidence.HINTED or not _is_a_wish(message, name)]
    names = [name for name in names if name.evidence == Evidence.NAMED or not _only_describes(message, name)]
    if message.find("link.any_restaurant", range(len(message.tokens))):  # so "going to Leeds" names a town
        names = [name for name in names if not message.before(name.start, "link.journey")]
    name = max(names, key=lambda each: (each.evidence, _is_chosen(message, each)), default=None)
    if name is None or name.evidence < least:
        return None
    text = _take(message, name.start, name.end)
    if listed := _part_of_listed(message, text):
        return listed
    answer = message.context.asked == {"restaurant"}
    doubtful = name.evidence == Evidence.GUESS or (text.islower() and bool(message.context.listed))
    message.guessed |= doubtful and not answer
    message.name_is_guess = name.evidence == Evidence.GUESS and not answer
    return text


def pass_over_areas(message: Message) -> None:
    """The "in Soho" of "7pm, in Soho" is no sign of idle talk, though the reader makes nothing of it."""
    for start, end in list(name_runs(message)):
        if message.before(start, "link.within") and message.quote(start, end)[0].isupper():
            message.claim(start, end)
            message.guessed = True


def cued_guest(message: Message) -> str | None:
    runs = list(name_runs(message))
    if corrected := _corrected_guest(message, runs) or _respelt_guest(message, runs):
        return corrected
    for start, end in runs:
        link = message.before(start, "link.guest_before") or message.after(end, "link.guest_after")
        if link and "any" in link and "restaurant" in message.context.asked:
            continue
        if link and not message.before(start, "link.called") and ("staff" not in link or message.context.by_staff):
            message.claim(link.start, link.end)
            for tail in message.find("link.renamed", range(end, min(end + 1, len(message.tokens)))):
                message.claim(tail.start, tail.end)
            return _take(message, start, end)
    return None


def _corrected_guest(message: Message, runs: list[tuple[int, int]]) -> str | None:
    """ "Smyth, not Smith", where the booking is under Smith."""
    known = message.context.guest_name.casefold()
    for old in runs:
        if not (cue := message.before(old[0], "link.guest_before")) and message.quote(*old).casefold() != known:
            continue
        link = message.before(old[0], "link.unsay") or message.after(old[1], "link.unsaid")
        others = sorted((run for run in runs if run != old), key=lambda run: abs(run[0] - old[1]))
        if link and others:
            message.take(min((cue or link).start, old[0]), max(link.end, old[1]))
            return _take(message, *others[0])
    return None


def _respelt_guest(message: Message, runs: list[tuple[int, int]]) -> str | None:
    """ "She spells it Cheng, with a g" replaces the word of the name that is most like it."""
    words = message.context.guest_name.split()
    for start, end in runs if words else ():
        if link := message.before(start, "link.respelt"):
            message.take(message.clause_of[link.start].start, end)
            if hint := message.after(end, "link.spelling_hint"):
                message.take(end, message.clause_of[hint.end - 1].stop)
            new = message.quote(start, end)
            old = max(words, key=lambda word: fuzz.ratio(word.casefold(), new.casefold()))
            return new if " " in new else " ".join(new if word is old else word for word in words)
    return None


def leftover_guest(message: Message) -> str | None:
    runs = (run for run in name_runs(message) if not message.before(run[0], "link.at"))
    return next((_take(message, *run) for run in runs), None)


def _is_chosen(message: Message, name: Name) -> bool:
    """Of two names with the same evidence, "at" or "try" counts for more than a passing mention."""
    hint = message.before(name.start, "link.maybe_at")
    return bool(message.before(name.start, "link.at") or (hint and "firm" in hint))


def _is_a_wish(message: Message, name: Name) -> bool:
    """In 領収書をお願いします, what is asked for is no restaurant."""
    things = (message.after(name.start, kind) for kind in ("link.for_the_table", "link.food"))
    is_a_thing = any(thing and thing.end >= name.end for thing in things)
    is_ordered = message.context.listed and message.after(name.end, "link.is_ordered")
    return bool(is_a_thing or is_ordered) and "restaurant" not in message.context.asked


def _only_describes(message: Message, name: Name) -> bool:
    """Korean, "Thai restaurant" and "the centre of town" say what kind, or where. Thai Orchid is a name."""
    if message.before(name.end, "link.is_a_group") and not message.quote(name.end - 1, name.end).istitle():
        return True
    if anywhere := message.after(name.start, "link.anywhere"):
        return anywhere.end >= name.end or ("side" in anywhere and message.words[anywhere.end] == "word.particle")
    cuisine = message.after(name.start, "link.cuisine")
    place = cuisine and cuisine.end < name.end and message.after(cuisine.end, "cue.place")
    return cuisine is not None and (place.end if place and "generic" in place else cuisine.end) >= name.end


def _is_located(message: Message, name: Name) -> bool:
    quoted = name.evidence == Evidence.NAMED and name.end < len(message.tokens)
    return bool(message.before(name.start, "link.at") or message.after(name.end + quoted, "link.is_at"))


def _take(message: Message, start: int, end: int) -> str:
    dining = message.has("cue.place", "cue.dine") or "restaurant" in message.context.asked
    for phrase in dict.fromkeys(filter(None, message.owner[start:end])):
        if phrase.kind != "cue.elsewhere" or "soft" in phrase or dining:  # The Flight Deck
            message.drop(phrase)
    message.claim(start, end)
    return message.quote(start, end)


def _quoted(message: Message) -> Iterator[Name]:
    opened, closer = 0, None
    for index, token in enumerate(message.tokens):
        if token.key == closer:
            inside, closer = range(opened, index), None
            named = any(message.is_unknown(i) for i in inside) or token.key != '"'
            in_a_note = message.find("link.inscription", range(len(message.tokens))) or any(
                phrase.kind.startswith("note.") for phrase in message.within(inside)
            )
            other = any(message.claimed[i] for i in inside) or in_a_note
            if inside and named and not other and len(message.quote(opened, index)) <= LONGEST_NAME:
                whole = message.owner[opened]
                if not (whole and whole.end == index):
                    yield Name(opened, index, Evidence.NAMED)
        elif token.key in _QUOTES:
            opened, closer = index + 1, _QUOTES[token.key]


def _called(message: Message) -> Iterator[Name]:
    """After "a restaurant called", everyday words are a name too."""
    for link in message.find("link.called", range(len(message.tokens))) if message.has("cue.place", "cue.dine") else ():
        end = link.end
        while end < len(message.tokens) and _is_plain_word(message, end):
            end += 1
        while end > link.end and message.words[end - 1] == "word.particle":
            end -= 1
        if (
            "plainly" in link
            and link.end < end <= link.end + _MOST_WORDS_IN_AN_ANSWER
            and message.quote(link.end, end).islower()
        ):
            yield Name(link.end, end, Evidence.NAMED)


def _enquired_about(message: Message) -> Iterator[Name]:
    """The words between "information about" and "restaurant"."""
    for place in message.all("cue.place"):
        start = place.start
        while start and _is_plain_word(message, start - 1) and not message.before(start, "link.about"):
            start -= 1
        is_one = not message.quote(place.start, place.end).endswith("s")
        if is_one and message.before(start, "link.about") and any(map(message.is_strange, range(start, place.start))):
            yield Name(start, place.start if "generic" in place else place.end, Evidence.LOCATED)


def _is_plain_word(message: Message, index: int) -> bool:
    phrase = message.owner[index]
    is_free = phrase.kind in _IN_NAMES - {"value.number"} if phrase else message.words[index] != "word.filler"
    return is_free and message.tokens[index].shape == "word" and not message.claimed[index]


def _evidence(message: Message, start: int, end: int, talk: bool, *, alone: bool) -> Evidence:
    called = message.before(start, "link.called")
    names_a_person = called and message.before(called.start, "link.somebody")
    if names_a_person:
        return Evidence.NONE
    if called or message.after(end, "link.is_called"):
        return Evidence.NAMED
    asked = "restaurant" in message.context.asked
    capital = any(is_capital(message, index) for index in range(start, end))
    capital |= asked and start > 0 and message.is_strange(start) and message.quote(start, end).istitle()
    after = message.after(end, "link.is_at")
    if after and (capital or (message.quote(start, end)[0].isupper() and not message.is_ordinary(start))):
        return Evidence.LOCATED
    at, other = message.before(start, "link.at"), message.before(start, "link.no_name")
    if (
        not message.context.listed
        and message.context.stage != "opening"
        and alone
        and _stands_alone(message, start, end)
    ):
        return Evidence.HINTED
    if other and "maybe" in other and capital and (asked or talk) and _outweighs_a_town(message, start, end, other):
        return Evidence.HINTED
    if (other and not (at and at.start < other.start)) or message.after(end, "link.is_no_name"):
        return Evidence.NONE
    if _is_area(message, start, end):
        wanted_now = asked or (talk and message.context.stage == "opening")
        opens = message.after(start, "link.area_opens")
        if asked and opens and "weak" in opens:  # East Ocean
            return Evidence.GUESS
        return Evidence.HINTED if wanted_now and at else Evidence.NONE
    if (at or (after and not message.is_ordinary(end - 1))) and (talk or asked):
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
    opens = start == message.clause_of[start].start
    shaped = _is_shaped(message, start, end)
    tries = message.has("cue.propose") and alone and message.unknown() == message.unknown(range(start, end))
    if capital and not context.by_staff and ((asked and start == 0) or (hint and expected)):
        return Evidence.HINTED
    if firm and (capital or shaped) and not context.by_staff and (talk or context.stage != "opening" or tries):
        return Evidence.HINTED if capital else Evidence.GUESS
    named = capital or message.quote(start, end).istitle()
    if (
        named
        and talk
        and not context.listed
        and hint
        and not message.has("cue.elsewhere")
        and (capital or shaped or "subject" in hint)
    ):
        return Evidence.GUESS  # with nothing listed, a request must be for somewhere
    if message.has("cue.aside", "cue.elsewhere", "cue.ask", "cue.enquire") and not (asked and (hint or capital)):
        return Evidence.NONE
    if asked:
        plain_answer = (alone and hint) or (not message.has(*_FIELDS) and (alone or hint))
        return Evidence.GUESS if plain_answer or firm or capital or shaped or opens else Evidence.NONE
    fits = firm or (shaped and (opens or hint)) or (not context.listed and (start == 0 or (hint and capital)))
    corrects = context.stage != "opening" and (located or (hint and (shaped or message.has("value.time"))))
    return Evidence.GUESS if fits and alone and (talk or corrects) else Evidence.NONE


def _stands_alone(message: Message, start: int, end: int) -> bool:
    """A capitalised name with nothing else in its sentence but a "maybe", as when a guest thinks of another place."""
    clause, name = message.clause_of[start], range(start, end)
    beside = (index for index in clause if index not in name)
    is_a_name = message.quote(start, end)[0].isupper() and any(
        message.is_strange(index) and not message.is_ordinary(index) for index in name
    )
    cues = {phrase.kind for phrase in message.within(clause) if phrase.start not in name}
    is_bare = not message.unknown(beside) and cues <= {"cue.propose", "cue.make_it", "act.yes", "act.no"}
    steered = message.before(start, "link.no_name") or message.after(end, "link.is_no_name")
    says_more = message.has(*_FIELDS) or message.unknown() > message.unknown(name)
    is_short = "restaurant" in message.context.asked or not says_more
    return is_a_name and is_bare and is_short and not steered and not _is_area(message, start, end)


def _outweighs_a_town(message: Message, start: int, end: int, link: Phrase) -> bool:
    """ "In Blue Fig" may be a town, unless it is shaped like a restaurant, or a town comes after it."""
    if _is_area(message, start, end) or message.after(end, "link.is_no_name"):
        return False
    town = message.after(end, "link.town")
    placed = town is not None and town.end < len(message.tokens) and message.is_strange(town.end)
    asked = "restaurant" in message.context.asked
    return _is_shaped(message, start, end) or (asked and (placed or "likely" in link))


def _is_shaped(message: Message, start: int, end: int) -> bool:
    kind_of_place = any(phrase.kind == "cue.place" for phrase in message.within(range(start, end)))
    possessive = message.quote(start, end).endswith(("'s", "’s"))
    return kind_of_place or possessive or script_of(message.tokens[start]) == "KATAKANA"


def _is_area(message: Message, start: int, end: int) -> bool:
    """Fort Worth and Culver City say where, not which restaurant."""
    opens = message.after(start, "link.area_opens")
    return bool((opens and end == opens.end + 1) or (end - start > 1 and message.before(end, "link.area_closes")))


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
