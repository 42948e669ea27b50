"""Finds the words of a message that nothing has explained, and says how likely they are to matter to a restaurant."""

from collections.abc import Iterator

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.questions import is_question
from core.reading.reading import Reading, Unread, UnreadKind

_VALUES = frozenset(
    f"value.{kind}"
    for kind in ("date", "time", "party", "change", "span", "soon", "shift", "venue", "code", "phone", "late", "choice")
)
_REQUESTS = frozenset(
    f"cue.{kind}" for kind in ("book", "cancel", "change", "make_it", "lookup", "free", "different", "none", "help")
)
_BOOKING_WORDS = frozenset(
    {"value.meal", *(f"cue.{k}" for k in ("table", "mine", "booking", "dine", "place", "check"))}
)
_NOTE_CUES = ("note.diet", "note.access", "note.seating", "note.occasion", "note.other")
_A_REMARK = 4
_SEARCH_TOPICS = ("topic.price", "topic.address", "topic.phone", "topic.hours")
"""Without a figure, "cheap" and "the location" only describe a restaurant that is being looked for."""


def read_unread(message: Message, reading: Reading, *, with_values: bool) -> tuple[Unread, ...]:
    """`with_values` is false where the day or the time in a message is not asked for, and so is unread too."""
    found: list[tuple[range, UnreadKind]] = []
    for clause in message.clauses:
        read = [is_read(message, reading, index, with_values=with_values) for index in clause]
        for stretch in _stretches(clause, read):
            words = _trimmed(message, stretch, beside_values=any(read))
            kind = _kind(message, words, clause, is_whole=not any(read)) if words else None
            if kind == "statement" and (_says_why(message, reading, words) or _is_small_talk(message, words)):
                kind = "chatter"
            if kind:
                if found and _runs_on(message, found[-1][0], words) and "question" not in (kind, found[-1][1]):
                    earlier, its_kind = found.pop()
                    words, kind = range(earlier.start, words.stop), min(kind, its_kind, key=_WEIGHT.index)
                found.append((words, kind))
    return tuple(Unread(message.quote_with_subject(words.start, words.stop), kind) for words, kind in found)


_WEIGHT: tuple[UnreadKind, ...] = ("wish", "statement", "chatter")


def is_read(message: Message, reading: Reading, index: int, *, with_values: bool = True) -> bool:
    phrase = message.owner[index]
    if message.claimed[index]:
        return True
    if phrase is None:
        return False
    if phrase.kind.startswith("act."):
        return phrase.kind.removeprefix("act.") in reading.acts
    counted = phrase.kind == "value.member" and bool(reading.party_size)
    counted &= not message.has("value.party") or ("with" in phrase and "uncounted" in phrase)  # "8, with the kids"
    return with_values and (phrase.kind in _VALUES or phrase.kind in _REQUESTS or counted)


def _stretches(clause: range, read: list[bool]) -> Iterator[range]:
    start = clause.start
    for index, is_done in zip((*clause, clause.stop), (*read, True), strict=True):
        if is_done:
            if index > start:
                yield range(start, index)
            start = index + 1


def _trimmed(message: Message, words: range, *, beside_values: bool) -> range:
    """Without "oh and" in front, nor the "for" and "a table" that belong to the values beside it."""
    start, end = words.start, words.stop
    while start < end:
        phrase = message.owner[start]
        if link := message.after(start, "link.courtesy") or message.after(start, "link.lead_in"):
            start = link.end
        elif message.tokens[start].shape == "mark" and not phrase:
            start += 1
        elif beside_values and phrase and phrase.kind in (*_BOOKING_WORDS, "cue.want", "cue.propose"):
            start = phrase.end
        elif start == words.start and (link := _stray_particle(message, start)):
            start = link.end
        else:
            break
    while start < end:
        last = message.tokens[end - 1]
        runs_into_more = end < len(message.tokens) and beside_values
        phrase = message.owner[end - 1]
        if last.shape == "mark" and not (last.key == ")" and "(" in message.quote(start, end)) and not phrase:
            end -= 1
        elif runs_into_more and (link := message.before(end, "link.lead_out")):
            end = link.start
        elif runs_into_more and phrase and phrase.kind in (*_BOOKING_WORDS, "cue.want", "cue.propose"):
            end = phrase.start
        else:
            break
    return range(start, max(start, end))


def _stray_particle(message: Message, index: int) -> Phrase | None:
    """The で that is left of 4名で, but not the も of もう."""
    link, word = message.after(index, "link.parts"), message.after(index, "word.filler")
    is_stray = link and message.touches(index) and not message.is_stop(index - 1) and not (word and word.end > link.end)
    return link if is_stray else None


def _kind(message: Message, words: range, clause: range, *, is_whole: bool) -> UnreadKind | None:
    """None for words that say nothing: politeness, and where to look for a restaurant."""
    idle = {
        index for kind in ("link.courtesy", "link.whereabouts") for p in message.find(kind, words) for index in _span(p)
    }
    idle |= _place_names(message, words)
    content = [index for index in words if index not in idle and message.is_unknown(index)]
    strange = message.unknown(index for index in content if message.is_strange(index))
    concerns_a_table = _concerns_a_table(message, words, idle)
    if not content and not concerns_a_table:
        return None
    asks = bool(message.find("link.wish", words) or message.find("link.request", words))
    if is_whole and not asks and (is_question(message, clause) or message.after(words.start, "link.question")):
        return "question"
    laughs = message.find("link.laughter", clause)
    if concerns_a_table and (asks or not laughs):
        return "wish"
    if laughs or message.find("cue.doubt", clause):
        return "chatter"
    if not is_whole:
        with_something = message.before(words.start, "link.with") or message.after(words.start, "link.with")
        is_worth_it = (strange >= 2 or (strange and with_something)) and not _is_a_name(message, content)
        return "statement" if is_worth_it else "chatter"
    if asks and strange:
        return "wish"
    said = sum(message.size(index) for index in words if index not in idle and message.tokens[index].shape != "mark")
    has_news = strange or any(phrase.kind == "value.member" for phrase in message.within(words))
    return "statement" if has_news and said > 1 and not _is_a_name(message, content) else "chatter"


def _says_why(message: Message, reading: Reading, words: range) -> bool:
    """The meeting for which a table is moved is answered by moving it, and is no news for the restaurant."""
    moves = message.context.stage != "opening" or message.has("cue.change")
    is_busy = message.find("cue.elsewhere", words) or message.find("link.busy", words)
    is_moved = reading.times or reading.time_shift or reading.dates or reading.day_shift
    is_corrected = is_moved or reading.party_size or reading.party_change or reading.takes_back or reading.rejected
    explains = is_corrected and is_reason(message, message.clause_of[words.start])
    has_a_moment = any(phrase.kind == "value.passing" and "leaving" not in phrase for phrase in message.within(words))
    return bool((explains and (moves or has_a_moment)) or (moves and is_busy and is_moved))


def _is_small_talk(message: Message, words: range) -> bool:
    """A few pleased words in answer to a card, or a memory of an earlier visit."""
    phrases = list(message.within(words))
    is_agreeable = message.find("act.yes", words) or message.after(words.start, "link.a_reaction")
    is_brief = sum(message.size(index) for index in words if message.tokens[index].shape != "mark") <= _A_REMARK
    says_more = message.find("link.wish", words) or any(phrase.kind == "value.member" for phrase in phrases)
    is_a_reply = "confirm" in message.context.asked and is_agreeable and is_brief and not says_more
    is_past = any(phrase.kind == "value.passing" and phrase.get("past") for phrase in phrases)
    return bool(is_a_reply or (is_past and message.find("link.a_visit", words)))


def is_reason(message: Message, clause: range) -> bool:
    is_followed_by_so = clause.stop < len(message.tokens) and message.after(clause.stop, "link.consequence")
    opens = message.find("link.gives_a_reason", clause[:3])
    return bool(is_followed_by_so or opens or message.before(clause.stop, "link.is_a_reason"))


def _is_a_name(message: Message, content: list[int]) -> bool:
    """A town, a restaurant or a person that is only named says nothing for the restaurant to read."""
    return all(message.quote(index, index + 1)[0].isupper() and message.is_strange(index) for index in content)


def _concerns_a_table(message: Message, words: range, idle: set[int]) -> bool:
    topics = (topic for topic in message.topics if topic.start in words and topic.start not in idle)
    return (
        any("weak" not in topic and topic.kind not in _SEARCH_TOPICS for topic in topics)
        or any("weak" not in cue for kind in _NOTE_CUES for cue in message.find(kind, words))
        or any(message.find(kind, words) for kind in ("link.money", "link.food", "link.for_the_table"))
    )


def _place_names(message: Message, words: range) -> set[int]:
    """The capitalised words after "in" or "near"."""
    names: set[int] = set()
    for index in words:
        follows = index - 1 in names or message.before(index, "link.whereabouts")
        if follows and (message.quote(index, index + 1)[0].isupper() or not message.context.listed):
            names.add(index)
    return names


def _runs_on(message: Message, first: range, second: range) -> bool:
    """Two clauses of one sentence, with nothing read between them, make one note."""
    between = range(first.stop, second.start)
    return not any(message.is_stop(index) or message.claimed[index] or message.owner[index] for index in between)


def _span(phrase: Phrase) -> range:
    return range(phrase.start, phrase.end)
