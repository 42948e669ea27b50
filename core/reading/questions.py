"""Finds questions about the venue, and matches their topics to the facts that it lists."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from core.reading.chart import Chart, Phrase
from core.reading.grammar import automaton, languages_in
from core.reading.message import Message
from core.reading.reading import Question
from core.reading.tokens import tokenise

_ASKING = ("cue.ask", "cue.enquire")
_REQUESTS = ("cue.book", "cue.cancel", "cue.change", "cue.free", "cue.lookup", "cue.table")
_CJK = re.compile("[ァ-ー一-龠]+")
_SHORTEST_TERM = 4
_MOST_TOUCHED = 3
_SPARE_WORDS = 1
_SPARE_WORDS_TO_A_VENUE = 4


def read_questions(message: Message, restaurant: str | None) -> tuple[Question, ...]:
    venues = [venue for venue in message.context.listed if venue.name == restaurant] or message.context.listed
    keys = list(dict.fromkeys(key for venue in venues for key in venue.topics))
    found: dict[range, list[tuple[Phrase, str]]] = {}
    for phrase, topic in _topics(message, keys):
        found.setdefault(message.clause_of[phrase.start], []).append((phrase, topic))
    asking = message.clauses_with(*_ASKING)
    questions = [
        question
        for clause in message.clauses
        for question in _questions(message, clause, found.get(clause, []), clause in asking)
    ]
    return tuple({question.topic or question.words: question for question in questions}.values())


def topics_touched(message: Message, facts: Mapping[str, str]) -> list[str]:
    """Those that the message names, then those whose answers share most of its words: a cake may be under corkage."""
    named = {topic for _, topic in _topics(message, list(facts))}
    terms = {token.key.removesuffix("s") for index, token in enumerate(message.tokens) if _is_a_thing(message, index)}
    terms |= {pair for run in _CJK.findall(message.text) for pair in map("".join, pairwise(run))}
    asks = message.has(*_ASKING) or has_a_question_mark(message)
    shared = {topic: sum(term in answer.casefold() for term in terms) * asks for topic, answer in facts.items()}
    touched = (topic for topic in facts if topic in named or shared[topic])
    return sorted(touched, key=lambda topic: (topic not in named, -shared[topic]))[:_MOST_TOUCHED]


def _is_a_thing(message: Message, index: int) -> bool:
    token = message.tokens[index]
    return token.shape == "word" and len(token.key) >= _SHORTEST_TERM and message.words[index] != "word.filler"


def has_a_question_mark(message: Message) -> bool:
    return any(token.key in ("?", "か") for token in message.tokens)


def is_question(message: Message, clause: range) -> bool:
    return any(message.tokens[index].key == "?" for index in clause[-3:])


def _questions(message: Message, clause: range, topics: list[tuple[Phrase, str]], asks: bool) -> list[Question]:
    if message.before(clause.stop, "link.is_a_reason") and not is_question(message, clause):
        return []
    phrases = list(message.within(clause))
    # A pool table is not a request for a table.
    request = any(
        p.kind in _REQUESTS and not (p.kind == "cue.table" and message.is_strange(p.start - 1)) for p in phrases
    )
    enquiry = next((phrase for phrase in phrases if phrase.kind == "cue.enquire"), None)
    topics = [(p, topic) for p, topic in topics if not _is_taken(message, p) and not (request and "weak" in p)]
    topics = [(p, topic) for p, topic in topics if "weak" not in p] or topics
    in_topic = {index for phrase, _ in topics for index in range(phrase.start, phrase.end)}
    spare = message.unknown(index for index in clause if index not in in_topic)
    to_venue = (enquiry and "venue" in enquiry) or message.has("value.venue") or message.context.stage != "opening"
    if spare > (_SPARE_WORDS_TO_A_VENUE if to_venue else _SPARE_WORDS + bool(enquiry)):
        return []
    topics = [(p, topic) for p, topic in topics if not (spare and "bare" in p)]
    if request and spare and not enquiry:
        return []
    if any(phrase.kind == "cue.aside" for phrase in phrases) and not enquiry:
        return []
    bare = not spare and not phrases and len(message.clauses) == 1 and not any(message.claimed)
    if topics and (asks or is_question(message, clause) or bare or any("asks" in p for p, _ in topics)):
        # "Is parking available?" is not after a free table.
        idle = () if any(p.kind.startswith("value.") or p.kind == "cue.table" for p in phrases) else ("cue.free",)
        for phrase in phrases:
            if phrase.start in in_topic or phrase.kind in ("value.member", "act.yes", "cue.negation", *idle):
                message.drop(phrase)
        message.guessed |= bool(spare)
        message.claim(clause.start, clause.stop)
        return [Question(topic, "" if "asks" in p else message.quote(p.start, p.end)) for p, topic in topics]
    strange = [index for index in clause if message.is_unknown(index)]
    if enquiry and strange and not request and not any(p.kind in ("value.party", "value.time") for p in phrases):
        message.guessed = True
        message.claim(clause.start, clause.stop)
        return [Question(None, message.quote(strange[0], strange[-1] + 1))]
    return []


def _is_taken(message: Message, topic: Phrase) -> bool:
    """The "kids" of "2 kids" and the "open" of "open it to the thread" are not topics."""
    owner = message.owner[topic.start]
    longer = owner is not None and owner.end - owner.start > topic.end - topic.start
    rival = owner is not None and longer and owner.kind not in (*_ASKING, "cue.idle") and "uncounted" not in owner
    return rival or (message.claimed[topic.start] and "noted" not in topic)


def _topics(message: Message, keys: list[str]) -> list[tuple[Phrase, str]]:
    """A key's own words come first; then any synonym of a topic that the key itself reads as."""
    typed = [token.key.removesuffix("s") or token.key for token in message.tokens]
    own: list[tuple[Phrase, str]] = []
    for key in keys:
        words = _meaning(key)[0]
        starts = (
            i for i, word in enumerate(typed) if words and word == words[0] and typed[i : i + len(words)] == words
        )
        own += ((Phrase("topic.listed", start, start + len(words), {}), key) for start in starts)
    taken = {index for phrase, _ in own for index in range(phrase.start, phrase.end)}
    synonyms = {topic: key for key in reversed(keys) for topic in _meaning(key)[1]}
    return own + [
        (phrase, synonyms.get(phrase.kind, phrase.kind.removeprefix("topic.")))
        for phrase in message.topics
        if taken.isdisjoint(range(phrase.start, phrase.end))
    ]


@lru_cache(maxsize=1024)
def _meaning(key: str) -> tuple[list[str], list[str]]:
    """The words of a fact's key, and the common topics that they name."""
    tokens = [token for token in tokenise(key) if token.shape != "mark"]
    chart = Chart(tokens, automaton(languages_in(tokens)[0]))
    topics = [kind for kinds in chart.starting for kind in kinds if kind.startswith("topic.") and kind != "topic.hours"]
    return [token.key.removesuffix("s") or token.key for token in tokens], topics
