"""Finds questions about the venue, and matches their topics to the facts that it lists."""

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.reading import Question
from core.reading.topics import topics_in

_ASKING = ("cue.ask", "cue.enquire")
_REQUESTS = ("cue.book", "cue.cancel", "cue.change", "cue.free", "cue.lookup", "cue.table")
_SPARE_WORDS = 1
_SPARE_WORDS_TO_A_VENUE = 4


def read_questions(message: Message, restaurant: str | None) -> tuple[Question, ...]:
    venues = [venue for venue in message.context.listed if venue.name == restaurant] or message.context.listed
    keys = list(dict.fromkeys(key for venue in venues for key in venue.topics))
    found: dict[range, list[tuple[Phrase, str]]] = {}
    for phrase, topic in topics_in(message, keys):
        found.setdefault(message.clause_of[phrase.start], []).append((phrase, topic))
    asking = message.clauses_with(*_ASKING)
    questions = [
        question
        for clause in message.clauses
        for question in _questions(message, clause, found.get(clause, []), clause in asking)
    ]
    for sentence in message.sentences() if not questions and asks_something(message) else ():
        if message.find("link.what_if_we_cancel", sentence):
            questions = [Question("changes", "")]
            message.guessed = True
            message.take(sentence.start, sentence.stop)
    return tuple({question.topic or question.words: question for question in questions}.values())


def asks_something(message: Message) -> bool:
    return message.has(*_ASKING) or has_a_question_mark(message)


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
    counts = (*message.find("link.bottles", clause), *message.find("link.split_among", clause))
    counted = {index for each in counts for index in range(each.start, each.end)}
    spare = message.unknown(index for index in clause if index not in in_topic | counted)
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
