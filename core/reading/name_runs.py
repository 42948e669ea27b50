"""Finds where a name could start and end among the words that the grammar does not know."""

from collections.abc import Iterator

from core.reading.capitals import is_capital, is_initial, is_lettered, is_title_case, shaped_by_capitals
from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.tokens import script_of

LONGEST_NAME = 60
_MOST_WORDS = 7
_INNER_MARKS = frozenset("&'.-・+/")
_LARGEST_LIKELY_PARTY = 12
_POINTERS = ("at", "called", "chooses")


def name_runs(message: Message) -> Iterator[tuple[int, int]]:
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
        if any(_is_name_word(message, each) for each in range(start, end)):
            start, end = shaped_by_capitals(message, *_widened(message, start, end))
            start, end = _with_everyday_words(message, start, _up_to_a_kind_of_place(message, start, end))
            start = _after_whoever_suggested_it(message, start, end)
            end -= _is_an_afterthought(message, start, end)
            index = max(index, end)
            words = sum(token.shape == "word" for token in message.tokens[start:end])
            if words <= _MOST_WORDS and len(message.quote(start, end)) <= LONGEST_NAME:
                yield start, end


def _after_whoever_suggested_it(message: Message, start: int, end: int) -> int:
    """The name in "Sarah recommended Blue Fig" begins after the verb."""
    verbs = (verb for verb in message.find("link.is_put_forward", range(start + 1, end)) if verb.end < end)
    return next((verb.end for verb in verbs if message.quote(verb.start, verb.end).islower()), start)


def _is_an_afterthought(message: Message, start: int, end: int) -> bool:
    """The last word of "Sushi Hana honestly"."""
    is_small = message.quote(end - 1, end).islower() and message.is_ordinary(end - 1)
    return end - start > 1 and is_small and is_capital(message, end - 2) and not message.before(end, "cue.place")


def _up_to_a_kind_of_place(message: Message, start: int, end: int) -> int:
    """With no capitals to mark its end, "tram stop cafe" runs on over one everyday word."""
    place = message.after(end + 1, "cue.place") if end + 1 < len(message.tokens) else None
    if not place or "generic" in place or not message.quote(start, place.end).islower() or message.claimed[end]:
        return end
    between = message.owner[end]
    is_everyday = between.kind.startswith("act.") if between else message.words[end] == "word.plain"
    return place.end if is_everyday and not message.after(end, "link.within") else end


def _with_everyday_words(message: Message, start: int, end: int) -> tuple[int, int]:
    """With no capitals to go by, "at the good yarn" and "try the old bank" would each lose a word."""
    if not message.quote(start, end).islower():
        return start, end
    lead = message.before(start, "link.opens_a_name")
    first = lead.start if lead and not message.claimed[lead.start] else start
    tail = message.after(end, "link.closes_a_name")
    last = tail.end if tail and not message.claimed[end] and not message.after(end, "link.anywhere") else end
    is_pointed_at = any(message.before(first, f"link.{kind}") for kind in _POINTERS)
    is_picked = message.after(last, "link.is_picked") and not message.before(first, "link.no_name")
    return (first, last) if is_pointed_at or is_picked else (start, end)


def _is_name_word(message: Message, index: int) -> bool:
    """A name needs one of these: an unknown word, or a known one whose capital and place both say so."""
    if message.tokens[index].shape == "digits":
        return False
    if (message.owner[index] is None and message.words[index] is None) or is_lettered(message, index):
        return True
    if not is_capital(message, index):
        return False
    if (
        index == 0
        or _is_numbered(message, index)
        or message.after(index + 1, "link.is_at")
        or any(message.before(index, link) for link in ("link.at", "link.called"))
    ):
        return True
    return index + 1 < len(message.tokens) and is_capital(message, index + 1) and not is_title_case(message, index)


def _is_numbered(message: Message, index: int) -> bool:
    """Cafe 212."""
    phrase = message.owner[index + 1] if index + 1 < len(message.tokens) else None
    return bool(phrase and phrase.kind == "value.number" and _is_borrowed(message, phrase))


def _may_name(message: Message, index: int) -> bool:
    token, phrase = message.tokens[index], message.owner[index]
    if message.claimed[index] or token.shape == "mark" or token.key.startswith("http") or "@" in token.key:
        return False
    if _is_hyphened(message, index) or is_lettered(message, index) or (index and is_lettered(message, index - 1)):
        return True
    if phrase is None and message.words[index] == "word.plain" and message.quote(index, index + 1).istitle():
        return is_capital(message, index) or (index + 1 < len(message.tokens) and is_capital(message, index + 1))
    if phrase is None:
        return message.words[index] is None or is_capital(message, index) or _is_compounded(message, index)
    if phrase.kind == "cue.place":
        return "generic" not in phrase or is_capital(message, index)
    if phrase.kind in ("value.time", "value.date", "value.number"):
        is_its_figure = "ordinal" in phrase and message.words[index] != "word.particle"
        return (index == phrase.end - 1 or is_its_figure) and _is_borrowed(message, phrase)
    if phrase.kind in ("value.meal", "value.member", "value.other") or not phrase.kind.startswith("value."):
        return is_capital(message, index) and "allergy" not in phrase.kind and phrase.end - phrase.start <= 2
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
    """A number or a weekday that is part of a name: "at Seven Hills", "Pho 24", "TGI Fridays"."""
    last = phrase.end - 1
    ahead = message.owner[phrase.end] if phrase.end < len(message.tokens) else None
    named = message.is_strange(phrase.end) or (ahead is not None and ahead.kind == "cue.place")
    leads = named and is_capital(message, phrase.end) and not message.context.by_staff
    if phrase.kind == "value.number":
        if message.tokens[last].shape == "word":
            return is_capital(message, last) and (leads or "party" not in phrase)
        trails = last > 0 and "party" not in phrase and message.quote(last - 1, last)[0].isupper()
        trails &= last > 0 and (message.is_strange(last - 1) or bool(message.before(last, "cue.place")))
        odd = (
            phrase.get("n") > _LARGEST_LIKELY_PARTY or message.touches(last) or message.after(phrase.end, "link.onward")
        )
        odd = odd or message.after(phrase.end, "link.follows_a_name")
        is_no_party = bool(odd or (message.context.party_in_hand and _ends_sentence(message, phrase)))
        return (leads and "party" not in phrase) or (trails and is_no_party and not message.context.by_staff)
    if "ordinal" in phrase:
        return leads and bool(message.before(phrase.start, "link.at"))
    if phrase.slots.keys() == {"hour"}:
        return leads and (is_capital(message, last) or message.count("value.time") > 1)
    if phrase.slots.keys() != {"weekday"} or phrase.start != last:
        return False
    plural = message.tokens[last].key.endswith("days")
    located = message.before(last, "link.at")
    return (leads and bool(plural or located)) or (
        plural and message.is_strange(last - 1) and bool(message.before(last - 1, "link.at"))
    )


def _ends_sentence(message: Message, phrase: Phrase) -> bool:
    return phrase.end == len(message.tokens) or message.tokens[phrase.end].key in ".!?"


def _may_join(message: Message, index: int) -> bool:
    token = message.tokens[index]
    if message.after(index, "link.unsaid"):
        return False
    if _is_loose_kana(message, index):
        return not _parts(message, index)
    if message.claimed[index] or message.owner[index]:
        return False
    if token.key == ".":
        return index > 0 and is_initial(message, index - 1)
    if token.key == "-":
        return message.touches(index)
    if message.quote(index, index + 1).istitle() and index + 1 < len(message.tokens):
        return is_capital(message, index + 1) and not is_title_case(message, index)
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


def _is_last_particle(message: Message, index: int) -> bool:
    """The に of みはるに予約, but not its は: more letters follow that, and they begin no other word."""
    if not (link := message.after(index, "link.parts")):
        return False
    more = _is_loose_kana(message, link.end) and message.touches(link.end) and not message.owner[link.end]
    return not more or bool(message.after(link.end, "word.filler"))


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
        if message.owner[end] or message.after(end, "word.filler") or _is_last_particle(message, end):
            break
        end += 1
    if start == 1 and message.words[0] == "word.particle" and is_capital(message, start):
        start = 0
    return start, end


def take_name(message: Message, start: int, end: int) -> str:
    dining = message.has("cue.place", "cue.dine") or "restaurant" in message.context.asked
    for phrase in dict.fromkeys(filter(None, message.owner[start:end])):
        if phrase.kind != "cue.elsewhere" or "soft" in phrase or dining:  # The Flight Deck
            message.drop(phrase)
    message.claim(start, end)
    tail = next((link for link in message.find("link.is_called", range(start + 1, end)) if link.end == end), None)
    return message.quote(start, tail.start if tail else end)  # the ってとこ of やまびこってとこ
