"""What capital letters say about where a name starts and ends."""

from core.reading.message import Message

_NEARBY = 7
_MOST_LITTLE_CAPITALS = 2
_MOST_TOKENS = 14
_MOST_LETTERS = 2
_POINTERS = ("link.at", "link.called", "link.maybe_at")
_OPENERS = (*_POINTERS, "link.preamble", "link.capital", "link.no_name", "cue.book", "cue.want", "cue.negation")


def is_capital(message: Message, index: int) -> bool:
    """Capitalised by choice: not to start a sentence, and not in shouting."""
    typed = message.quote(index, index + 1)
    if not typed[0].isupper() or typed.isupper() or message.after(index, "link.capital"):
        return False
    if index == 0:
        return message.context.by_staff and message.owner[0] is None
    return message.tokens[index - 1].key not in ".!?\n:"


def is_lettered(message: Message, index: int) -> bool:
    """The letter of "K2": a capital with digits straight after it, where the two make no value."""
    if not message.touches(index + 1) or message.tokens[index + 1].shape != "digits" or message.touches(index):
        return False
    letters, figure = message.quote(index, index + 1), message.owner[index + 1]
    is_bare = figure is None or (figure.kind == "value.number" and figure.start == index + 1)
    return letters.isupper() and len(letters) <= _MOST_LETTERS and is_bare and not message.claimed[index]


def is_title_case(message: Message, index: int) -> bool:
    """Some people Capitalise Every Word, and then capitals say nothing."""
    nearby = range(max(index - _NEARBY, 0), min(index + _NEARBY, len(message.tokens)))
    little = [message.quote(each, each + 1) for each in nearby if message.words[each] == "word.filler"]
    return sum(map(str.istitle, little)) > _MOST_LITTLE_CAPITALS and not any(map(str.islower, little))


def shaped_by_capitals(message: Message, start: int, end: int) -> tuple[int, int]:
    """Where a guest has capitalised a name, the capitals outweigh what its words would otherwise mean."""
    if is_title_case(message, start) or not any(_is_upper(message, index) for index in range(start, end)):
        return start, end
    start = _reaching_back(message, _without_preamble(message, start, end))
    while end - start < _MOST_TOKENS and (further := _reaching_on(message, end)):
        end = further
    return start, end


def _without_preamble(message: Message, start: int, end: int) -> int:
    """The "visited" of "visited Blue Fig" is not part of it, though the "la" of "at la Bella" is."""
    if message.before(start, "link.at") or message.before(start, "link.called"):
        return start
    lead = message.after(start, "link.preamble")
    first = lead.end if lead and not is_capital(message, start) else start
    while first < end and message.quote(first, first + 1).islower():
        first += 1
    return first if first < end and is_capital(message, first) else start


def _reaching_back(message: Message, start: int) -> int:
    """Take in "Yes" and "Mr." before the words that looked like a name, as far as the word that points at it."""
    first = start
    while first > 0 and start - first < _MOST_TOKENS and not message.claimed[first - 1]:
        owner = message.owner[first - 1]
        if owner and owner.kind.startswith("value.") and not _is_name_like(message, first - 1):
            break
        if not (_is_upper(message, first - 1) or _is_glued(message, first - 1)):
            break
        first -= 1
    if first == 0:
        initials = message.tokens[1:] and message.tokens[1].key == "." and _is_glued(message, 1)
        answers = "restaurant" in message.context.asked and not any(message.after(0, link) for link in _OPENERS)
        return 0 if initials or answers else start  # Great China, but not Try Zuzu
    if not _is_upper(message, first, or_digits=True):
        return start
    pointed = any(message.before(first, link) for link in _POINTERS)
    return first if pointed or all(_is_glued(message, index) for index in range(first + 1, start + 1)) else start


def _reaching_on(message: Message, end: int) -> int | None:
    """The next part of "Pig in a Blanket", "B.k. Noodle House", "Cafe No. 5" or "Up 2u"."""
    in_a_name = _is_upper(message, end - 1, or_digits=True) or _is_glued(message, end - 1)
    if end >= len(message.tokens) or message.claimed[end] or not in_a_name:
        return None
    if (numbered := message.after(end, "link.numbered")) and _is_upper(message, end):
        return numbered.end
    if message.tokens[end].key == ".":
        goes_on = _is_free(message, end + 1) and (_is_upper(message, end + 1) or _is_glued(message, end + 1))
        return end + 2 if goes_on and is_initial(message, end - 1) else None
    if _is_free(message, end) and (_is_glued(message, end) or is_capital(message, end)):
        return end + 1
    bridge = message.after(end, "link.bridge")
    if not bridge or ("weak" in bridge and (message.has("cue.change") or not is_capital(message, end - 1))):
        return None
    return bridge.end + 1 if _is_free(message, bridge.end) and is_capital(message, bridge.end) else None


def _is_upper(message: Message, index: int, *, or_digits: bool = False) -> bool:
    typed = message.quote(index, index + 1)
    return typed[0].isupper() or (or_digits and typed.isdigit())


def _is_free(message: Message, index: int) -> bool:
    """Not a day, a time, a venue or anything else that was read for itself."""
    if index >= len(message.tokens) or message.claimed[index]:
        return False
    owner = message.owner[index]
    return not owner or not owner.kind.startswith(("value.", "note.")) or _is_glued_number(message, index)


def _is_name_like(message: Message, index: int) -> bool:
    """The Sunday of "at Sunday Roast House", and the 3 of "3g Kitchen"."""
    located = message.before(index, "link.at") or message.before(index, "link.called")
    owner = message.owner[index]
    one_word = owner is not None and owner.end == index + 1 and owner.kind != "value.venue"
    return _is_glued_number(message, index) or bool(
        located and one_word and is_capital(message, index + 1) and _is_upper(message, index)
    )


def _is_glued_number(message: Message, index: int) -> bool:
    owner = message.owner[index]
    bare = owner is not None and owner.kind == "value.number" and message.tokens[index].shape == "digits"
    return bare and message.touches(index + 1) and message.tokens[index + 1].shape == "word"


def is_initial(message: Message, index: int) -> bool:
    token = message.tokens[index]
    short = len(token.key) == 1 or bool(message.before(index + 1, "link.title"))
    return token.shape == "word" and short and (_is_upper(message, index) or message.touches(index))


def _is_glued(message: Message, index: int) -> bool:
    """Written as one with its neighbour: the dots and letters of "B.k.", or the parts of "In-n-out" and "3g"."""
    if not 0 <= index < len(message.tokens):
        return False
    token = message.tokens[index]
    if token.key == ".":
        return message.touches(index) and is_initial(message, index - 1)
    if token.shape != "word":
        return _is_glued_number(message, index)
    if index == 0:
        return False
    before = message.tokens[index - 1]
    gap = message.text[before.end : token.start]
    return gap == "-" or (not gap and (before.shape == "digits" or (before.key == "." and len(token.key) == 1)))
