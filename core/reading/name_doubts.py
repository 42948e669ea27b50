"""Rules out the words that stand where a restaurant's name could, but are plainly something else."""

import re

from core.reading.capitals import is_capital
from core.reading.message import Message
from core.reading.name_evidence import Evidence, Name, is_shaped
from core.reading.remarks import ABOUT_A_TABLE, DETAILS

_DRAWN_OUT = re.compile(r"([a-z])\1\1")
_POINTERS = ("link.at", "link.swaps_to", "link.asks_about", "link.picks", "link.tries", "link.goes_to")


def is_no_restaurant(message: Message, name: Name) -> bool:
    if name.evidence == Evidence.NAMED or message.tokens[name.start].shape == "glyph":
        return False
    if _is_another_place(message, name) or _is_a_kind(message, name):
        return True
    if name.evidence == Evidence.LOCATED or is_shaped(message, name.start, name.end):
        return False
    if _is_a_person(message, name) or _is_small_talk(message, name):
        return True
    return name.evidence <= Evidence.OFFERED and not _is_pointed_at(message, name) and _is_a_stray_word(message, name)


def _is_another_place(message: Message, name: Name) -> bool:
    """Where the guest is staying, or what "a restaurant" should be near."""
    if message.before(name.start, "link.is_somewhere"):
        return True
    if message.context.looks_back and _is_in_an_errand(message, name):
        return True
    sought = _any_restaurant(message)
    return sought is not None and name.end <= sought and not is_shaped(message, name.start, name.end)


def _is_in_an_errand(message: Message, name: Name) -> bool:
    sentence = next(each for each in message.sentences() if name.start in each)
    kinds = {phrase.kind for phrase in message.within(sentence) if not name.start <= phrase.start < name.end}
    return "cue.elsewhere" in kinds and not kinds & {*ABOUT_A_TABLE}


def _any_restaurant(message: Message) -> int | None:
    """Where the guest asks for no restaurant in particular."""
    links = message.find("link.any_restaurant", range(len(message.tokens)))
    starts = (link.start for link in links if message.before(link.start, "link.seeks"))
    return None if message.context.stage != "opening" else next(starts, None)


def _is_a_kind(message: Message, name: Name) -> bool:
    """After "a", the word before "restaurant" describes it, with or without a capital."""
    if message.after(name.end, "link.are_described"):
        return True
    article = message.before(name.start, "link.indefinite")
    is_a_chain = article and message.before(article.start, "link.at") and name.end - name.start > 1
    return bool(article and message.after(name.end, "link.is_described") and not is_a_chain)


def _is_a_person(message: Message, name: Name) -> bool:
    before = any(message.before(name.start, f"link.{kind}") for kind in ("names_a_person", "doctor"))
    return bool(before or message.after(name.end, "link.is_company") or message.after(name.start, "link.doctor"))


def _is_small_talk(message: Message, name: Name) -> bool:
    """A set phrase that was typed in capitals, "Mmmm", or "Wine sounds good"."""
    courtesies = message.find("link.courtesy", message.clause_of[name.start])
    if any(each.start <= name.start and name.end <= each.end for each in courtesies):
        return True
    is_a_noise = _DRAWN_OUT.search(message.quote(name.start, name.end).lower())
    return name.end - name.start == 1 and bool(is_a_noise or message.after(name.start, "link.is_everyday"))


def _is_pointed_at(message: Message, name: Name) -> bool:
    hint = message.before(name.start, "link.maybe_at")
    is_picked = (link := message.after(name.end, "link.is_picked")) and "weak" not in link
    return bool((hint and "firm" in hint) or is_picked) or any(message.before(name.start, kind) for kind in _POINTERS)


def _is_a_stray_word(message: Message, name: Name) -> bool:
    """To be unknown is not enough. A name has a capital of its own, or stands where an answer or a subject does."""
    start, end = name.start, name.end
    clause = message.clause_of[start]
    is_first = not any(message.is_unknown(index) or _is_said(message, index) for index in range(clause.start, start))
    if any(is_capital(message, index) for index in range(start, end)):
        return _is_in_passing(message, name) or (not is_first and _any_restaurant(message) is not None)
    is_closed = end == clause.stop or message.is_stop(end) or _is_a_detail(message, end)
    is_a_subject = any(message.after(end, f"link.{kind}") for kind in ("is_maybe_at", "is_picked", "is_spoken_of"))
    if not message.quote(start, end).islower():
        is_an_adverb = message.is_ordinary(end - 1) and message.unknown() > message.unknown(clause) and not is_a_subject
        return is_an_adverb or not (is_closed or is_a_subject)
    is_all_there_is = message.unknown(clause) == message.unknown(range(start, end))
    return not ((is_first and (is_closed or is_a_subject)) or (is_all_there_is and _follows_a_hint(message, start)))


def _is_in_passing(message: Message, name: Name) -> bool:
    """ "That's cold for Boston": a preposition, in a clause that asks for nothing and is no answer."""
    if not message.before(name.start, "link.preposition"):
        return False
    is_an_answer = "restaurant" in message.context.asked and not message.has(*DETAILS)
    kinds = {phrase.kind for phrase in message.within(message.clause_of[name.start])}
    says_more = message.unknown(message.clause_of[name.start]) > message.unknown(range(name.start, name.end))
    return says_more and not is_an_answer and not kinds & {*ABOUT_A_TABLE, "cue.book", "cue.propose", "cue.change"}


def _is_a_detail(message: Message, index: int) -> bool:
    """Not a bare number, before which a word is a mistyped "just" or "probably"."""
    phrase = message.owner[index]
    is_bare = phrase is not None and phrase.end == index + 1 and message.after(index, "value.number")
    return phrase is not None and phrase.kind.startswith("value.") and not is_bare


def _is_said(message: Message, index: int) -> bool:
    """The clause has a subject, or has begun to describe something."""
    is_an_article = message.words[index] == "word.particle"
    return not is_an_article and any(message.after(index, f"link.{kind}") for kind in ("subject", "indefinite"))


def _follows_a_hint(message: Message, start: int) -> bool:
    return bool(message.before(start, "link.maybe_at")) and not message.has("cue.negation", "cue.cancel")
