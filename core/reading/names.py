"""Picks the restaurant from the stretches of words that could be names."""

from collections.abc import Iterator

from core.reading.literals import spelling
from core.reading.message import Message
from core.reading.name_doubts import is_no_restaurant
from core.reading.name_evidence import FIELDS, Evidence, Name, evidence_for, is_area
from core.reading.name_mentions import (
    as_a_mention,
    in_place_of_the_first,
    in_small_letters,
    is_choosing_a_place,
    is_in_hand,
    is_passed_up,
    put_forward,
)
from core.reading.name_runs import LONGEST_NAME, name_runs, take_name
from core.reading.questions import is_question
from core.reading.revisions import wanted
from core.reading.tokens import script_of

_QUOTES = {"「": "」", "『": "』", "【": "】", '"': '"'}
_SHORTEST_PART = 4
_LONGEST_IN_KANA = 7
_MOST_WORDS_IN_AN_ANSWER = 7
_IN_NAMES = frozenset({"value.number", "cue.place", "cue.elsewhere", "cue.dine", "act.stop"})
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
    if not is_spaced and asked == {"restaurant"}:
        return _unspaced_answer(message, words)
    if not is_spaced or not kinds <= _IN_NAMES or is_question(message, message.clauses[0]):
        return None
    if "value.number" in kinds and asked != {"restaurant"}:
        return None
    numbered = "value.number" in kinds and len(words) > 1 and len(little) <= 1
    ends_as_a_place = asked == {"restaurant"} and message.before(words[-1] + 1, "cue.place") and len(words) > 2
    ends_as_a_place = ends_as_a_place and not message.before(words[-1], "link.cuisine")
    steers |= bool(message.find("link.copula", message.clauses[0]))
    if message.find("link.is_picked", message.clauses[0][1:]):
        return None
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


def _unspaced_answer(message: Message, words: list[int]) -> str | None:
    """The kana that end 鳥よしです would otherwise be read as a word of their own."""
    tails = message.find("link.ends_an_answer", range(words[-1] + 1))
    tail = min((each for each in tails if each.end == words[-1] + 1), key=lambda each: each.start, default=None)
    if not tail or tail.start < 3 or not message.is_strange(0) or any(message.owner[: tail.start]):
        return None
    if message.find("link.hedges_an_answer", range(tail.start)):
        return None
    if script_of(message.tokens[0]) == "HIRAGANA" or _only_describes(message, Name(0, tail.start, Evidence.GUESS)):
        return None
    if [script_of(token) for token in message.tokens[tail.start - 2 : tail.start]] != ["HIRAGANA"] * 2:
        return None
    message.take(0, tail.end)
    return _part_of_listed(message, text := message.quote(0, tail.start)) or text


def unlisted_restaurant(message: Message, least: Evidence) -> str | None:
    talk = message.has(*_BOOKING_TALK) or sum(map(message.has, FIELDS)) > 1
    talk |= message.has("cue.want") and message.has("value.party", "value.member")
    talk |= message.context.seeks_a_table
    runs = list(name_runs(message))
    names = [
        *_quoted(message),
        *_called(message),
        *_named_first(message),
        *_enquired_about(message),
        *(_with_a_place(message, runs) if talk else ()),
        *(Name(*run, evidence_for(message, *run, talk, alone=len(runs) == 1)) for run in runs),
    ]
    is_about_a_table = talk or message.context.stage != "opening" or _gives_only_details(message, runs)
    is_about_a_table |= any("generic" in place for place in message.all("cue.place"))
    if message.context.looks_back or (is_choosing_a_place(message) and is_about_a_table):
        names = _with_mentions(message, names, least)
    names = [name for name in names if not is_passed_up(message, name.start, name.end)]
    names = [name for name in names if not is_no_restaurant(message, name)]
    names = [name for name in names if name.evidence >= Evidence.HINTED or len(message.quote(name.start, name.end)) > 1]
    # "Allergic to Sesame" must keep its allergen, however much that looks like a name.
    allergies = message.clauses_with("note.allergy")
    names = [name for name in names if message.clause_of[name.start] not in allergies or _is_located(message, name)]
    names = [name for name in names if name.evidence > Evidence.HINTED or not _is_a_wish(message, name)]
    names = [name for name in names if name.evidence == Evidence.NAMED or not _only_describes(message, name)]
    names = [name for name in names if not message.after(name.start, "link.the_rest")]  # 残りのランチ
    if message.find("link.any_restaurant", range(len(message.tokens))):  # so "going to Leeds" names a town
        names = [name for name in names if not message.before(name.start, "link.journey")]
    name = max(names, key=lambda each: _rank(message, each), default=None)
    if name is None or name.evidence < least:
        return None
    text = take_name(message, name.start, name.end)
    if message.before(name.start, "link.is_put_forward"):  # who suggested it is no note
        for index in filter(message.is_unknown, range(message.clause_of[name.start].start, name.start)):
            message.claim(index, index + 1)
            message.guessed = True
    if listed := _part_of_listed(message, text):
        return listed
    if name.evidence <= Evidence.OFFERED and is_in_hand(message, text):
        message.guessed = True
        return message.context.restaurant_in_hand
    answer = message.context.asked == {"restaurant"}
    doubtful = name.evidence <= Evidence.OFFERED or (text.islower() and bool(message.context.listed))
    message.guessed |= doubtful and not answer
    books_a_place = message.has("cue.book") and message.find("cue.place", range(name.start, name.end))
    if name.evidence <= Evidence.OFFERED and not answer and not books_a_place:
        message.unsure.add("restaurant")
    return text


def _with_a_place(message: Message, runs: list[tuple[int, int]]) -> Iterator[Name]:
    """A name in kana (みなと亭), a chain and its branch (鳥貴族の渋谷店), or an area and a name (銀座の天一で)."""
    for clause in message.clauses:
        for house in message.find("link.house", clause[2:_LONGEST_IN_KANA])[:1]:
            kana = range(clause.start, house.start)
            is_free = not any(phrase.kind.startswith(("value.", "act.")) for phrase in message.within(kana))
            if is_free and all(script_of(message.tokens[index]) == "HIRAGANA" for index in kana):
                yield Name(clause.start, house.end, Evidence.LOCATED)
    for start, end in runs:
        for link in message.find("link.of", range(start + 1, end - 1))[:1]:
            is_a_branch = message.before(end, "link.branch") and not is_area(message, start, link.start)
            is_there = is_area(message, start, link.start) and message.after(end, "link.hosts")
            if is_a_branch or (is_there and not _only_describes(message, Name(link.end, end, Evidence.NONE))):
                yield Name(start, end, Evidence.HINTED if is_a_branch else Evidence.OFFERED)


def _gives_only_details(message: Message, runs: list[tuple[int, int]]) -> bool:
    """As "Saturday night, Kinara" does."""
    is_bare = len(runs) == 1 and message.unknown() == message.unknown(range(*runs[0]))
    return is_bare and message.has(*FIELDS) and not message.has("cue.ask", "cue.elsewhere")


def _with_mentions(message: Message, names: list[Name], least: Evidence) -> list[Name]:
    """A name that is only mentioned waits for the last pass, so that it takes no words from a note or a number."""
    context = message.context
    if not context.restaurant_in_hand:
        names = [*in_small_letters(message), *names]
    else:
        names = [in_place_of_the_first(message, n) if max(n.evidence, Evidence.GUESS) >= least else n for n in names]
    names = [*put_forward(message), *names]
    return [
        as_a_mention(message, name)
        if least == Evidence.GUESS or name.evidence >= least or message.before(name.start, "link.asks_about")
        else name
        for name in names
    ]


def pass_over_areas(message: Message) -> None:
    """The "in Soho" of "7pm, in Soho" is no sign of idle talk, though the reader makes nothing of it."""
    for start, end in list(name_runs(message)):
        if message.before(start, "link.within") and message.quote(start, end)[0].isupper():
            message.claim(start, end)
            message.guessed = True


def _rank(message: Message, name: Name) -> tuple[Evidence, bool, bool, bool]:
    """Of two with the same evidence, a new name goes first, then one after "at" or "try", then one with a capital."""
    hint = message.before(name.start, "link.maybe_at")
    is_chosen = bool(message.before(name.start, "link.at") or (hint and "firm" in hint))
    text = message.quote(name.start, name.end)
    return name.evidence, not is_in_hand(message, text), is_chosen, not text.islower()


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
    anywhere = message.after(name.start + (message.words[name.start] == "word.particle"), "link.anywhere")
    if anywhere and (
        anywhere.end >= name.end or ("side" in anywhere and message.words[anywhere.end] == "word.particle")
    ):
        return True
    cuisine = message.after(name.start, "link.cuisine")
    if cuisine and message.after(cuisine.end, "link.within"):  # "an Italian in Soho"
        return True
    cuisine = (cuisine and cuisine.end < name.end and message.after(cuisine.end, "link.cuisine")) or cuisine
    place = cuisine and cuisine.end < name.end and message.after(cuisine.end, "cue.place")
    return cuisine is not None and (place.end if place and "generic" in place else cuisine.end) >= name.end


def _is_located(message: Message, name: Name) -> bool:
    quoted = name.evidence == Evidence.NAMED and name.end < len(message.tokens)
    return bool(message.before(name.start, "link.at") or message.after(name.end + quoted, "link.is_at"))


def _quoted(message: Message) -> Iterator[Name]:
    opened, closer = 0, None
    for index, token in enumerate(message.tokens):
        if token.key == closer:
            inside, closer = range(opened, index), None
            named = any(message.is_unknown(i) for i in inside) or token.key != '"'
            in_a_note = message.find("link.inscription", range(len(message.tokens))) or any(
                phrase.kind.startswith("note.") or (token.key == "】" and phrase.kind in _BOOKING_TALK)  # a heading
                for phrase in message.within(inside)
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
        while end < len(message.tokens) and _is_plain_word(message, end) and not message.after(end, "link.within"):
            end += 1
        while end > link.end and message.words[end - 1] == "word.particle":
            end -= 1
        if (
            "plainly" in link
            and link.end < end <= link.end + _MOST_WORDS_IN_AN_ANSWER
            and message.quote(link.end, end).islower()
        ):
            yield Name(link.end, end, Evidence.NAMED)


def _named_first(message: Message) -> Iterator[Name]:
    """What stands before っていうお店, back to a の or the start of its clause, is the name, kana and all."""
    for link in message.find("link.is_called_a_shop", range(len(message.tokens))):
        before = range(message.clause_of[link.start].start, link.start)
        words = range(max((of.end for of in message.find("link.of", before[:-2])), default=before.start), link.start)
        is_free = not any(message.owner[index] or message.claimed[index] for index in words)
        if 1 < len(words) <= _LONGEST_IN_KANA and is_free and script_of(message.tokens[words.start]) != "HIRAGANA":
            message.claim(link.start, link.end)
            yield Name(words.start, words.stop, Evidence.NAMED)


def _enquired_about(message: Message) -> Iterator[Name]:
    """The words between "information about" and "restaurant"."""
    for place in message.all("cue.place"):
        start = place.start
        while start and _is_plain_word(message, start - 1) and not message.before(start, "link.about"):
            start -= 1
        is_one = not message.quote(place.start, place.end).endswith("s")
        if is_one and message.before(start, "link.about") and any(map(message.is_strange, range(start, place.start))):
            yield Name(start, place.start if "generic" in place else place.end, Evidence.LOCATED)
        elif "generic" not in place and message.before(start, "link.about") and message.is_strange(place.end):
            yield Name(start, place.end + 1, Evidence.OFFERED)  # "looking for cafe luna"


def _is_plain_word(message: Message, index: int) -> bool:
    if any(message.after(index, f"link.{kind}_a_name") for kind in ("opens", "closes")) and not message.claimed[index]:
        return True
    phrase = message.owner[index]
    is_free = phrase.kind in _IN_NAMES and "party" not in phrase if phrase else message.words[index] != "word.filler"
    return is_free and message.tokens[index].shape == "word" and not message.claimed[index]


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
