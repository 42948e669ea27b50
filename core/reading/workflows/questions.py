"""A model's word on questions about the venue: their topics, and what a sum is to be made of."""

import re
from dataclasses import replace
from decimal import Decimal

from core.reading.context import Context
from core.reading.reading import Question, Reading, Terms
from core.reading.topics import holds, speaks_of
from core.reading.workflows.briefing import offers_in, topics_in
from core.reading.workflows.claim import Claim
from core.reading.workflows.opinion import Opinion

_OTHER_NAMES = {"menu": "menu", "menus": "menu", "price": "price", "total": "price"}
_WITH_TERMS = re.compile(r"(total|price|duration)\b:? ?(.+)")
_COUNT = re.compile(r" ?[×x*] ?([1-9]\d?)\b")
_PAYERS = re.compile(r"[/÷] ?([1-9]\d?)\b")
_AMOUNT = r" ?[$£€¥]?([1-9][\d,]{0,8}(?:\.\d\d?)?)"
_BUDGET, _PAID = re.compile(f"[<≤]=?{_AMOUNT}"), re.compile(f"-{_AMOUNT}")


def with_questions(reading: Reading, opinion: Opinion) -> Reading:
    asks = opinion.all("ask") if opinion.thorough or reading.has_question_mark else []
    asks += _rooms_asked_after(opinion)
    asked = [_question(claim, opinion) for claim in asks]
    topics = [question.topic for question in asked]
    answered = [opinion.words(claim) for claim, topic in zip(asks, topics, strict=True) if topic]
    unread = (each for each in reading.unread if each.kind != "question" or not any(each.text in w for w in answered))
    reading = replace(reading, unread=tuple(unread))
    known = [each for each in reading.questions if each.topic and (each.topic in topics or each.words not in topics)]
    is_as_known = (each.topic in (k.topic for k in known) and each == Question(each.topic, "") for each in asked)
    if news := [each for each, is_known in zip(asked, is_as_known, strict=True) if each.topic and not is_known]:
        known = [each for each in known if each.topic not in (new.topic for new in news)]
        # Beside a question that has an answer, the guest must be told which one has none.
        return replace(reading, questions=(*known, *news, *(each for each in asked if not each.topic)))
    is_unanswered = None in topics and len(asked) > len(reading.questions)
    return replace(reading, questions=(*reading.questions, Question(None, ""))) if is_unanswered else reading


def _rooms_asked_after(opinion: Opinion) -> list[Claim]:
    """ "Have you a room to ourselves?" orders it. With no day yet there is no read-back that could say yes."""
    context, original = opinion.evidence.context, opinion.evidence.original
    if not opinion.flawless or opinion.briefing.tables or opinion.all("date", "ask"):
        return []
    rooms = (claim for claim in opinion.all("order") if claim.value in context.areas)
    return [claim for claim in rooms if original.text[claim.hull.end - 1 : claim.hull.end + 1].strip(" ")[-1] in "?？"]


def _question(claim: Claim, opinion: Opinion) -> Question:
    context, words, value = opinion.evidence.context, opinion.words(claim), claim.value.casefold().rstrip("?？")
    topics = _OTHER_NAMES | {topic.casefold(): topic for topic in (*offers_in(context), *topics_in(context))}
    if value not in topics and (found := _WITH_TERMS.fullmatch(value)):
        return Question(topics[found[1]], "", terms=_terms(found[2], context))
    topic = topics.get(_topic(value, words, context))
    is_a_fact = any(topic in (*venue.topics, *venue.menus) for venue in context.listed)
    is_near = claim.value.endswith(("?", "？"))
    if is_near and not is_a_fact and topic in ("menu", "changes"):  # a list of menus does not say what is on them
        topic = None
    return Question(topic, "" if topic else words, is_near=is_a_fact and is_near)


def _topic(value: str, words: str, context: Context) -> str:
    """The topics that a model is shown may have had no room for the service charge, and "size" is that of a room."""
    is_open = not value or (value in ("total", "price") and not holds(words, "link.a_total"))
    if is_open and "service_charge" in topics_in(context) and speaks_of(words, "service_charge"):
        return "service_charge"
    if value == "hours" and speaks_of(words, "duration"):
        return "duration"
    rooms = [area.casefold() for area in context.areas]
    asks_more = holds(words, "link.weather") or speaks_of(words, "price")
    if value in rooms and value not in map(str.casefold, topics_in(context)) and asks_more:
        return ""  # of a room, only its size and its season are known
    return next((room for room in rooms if room in words.casefold()), "seating") if value == "size" else value


def _terms(text: str, context: Context) -> Terms:
    """Only the venue's own names count. Its prices are never a model's to give."""
    names = {name for venue in context.listed for name in (*venue.menus, *venue.topics)}
    items = []
    for name in sorted(names, key=lambda name: (-len(name), name)):
        before, found, after = text.partition(name.casefold())
        if found:
            count = _COUNT.match(after)
            items.append((name, int(count[1]) if count else None))
            text = f"{before} {after[count.end() if count else 0 :]}"
    payers = _PAYERS.search(text)
    return Terms(tuple(items), int(payers[1]) if payers else None, _amount(_PAID, text), _amount(_BUDGET, text))


def _amount(pattern: re.Pattern[str], text: str) -> Decimal | None:
    return Decimal(found[1].replace(",", "")) if (found := pattern.search(text)) else None
