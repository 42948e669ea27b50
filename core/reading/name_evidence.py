"""How strongly the words around a stretch say that it is a restaurant's name."""

from dataclasses import dataclass
from enum import IntEnum

from core.reading.capitals import is_capital, is_lettered
from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.statements import asks, content, has_a_verb, stretches
from core.reading.tokens import script_of

FIELDS = ("value.date", "value.time", "value.party", "value.number", "value.member", "value.meal")
_STEERING = ("cue.propose", "cue.want", "cue.make_it", "cue.change", "cue.book", "cue.free", "cue.place")


class Evidence(IntEnum):
    NONE = 0
    GUESS = 1
    """Words left over where a name would fit."""
    OFFERED = 2
    """No surer than a guess, but put forward so plainly that no note or number may have its words."""
    HINTED = 3
    """Capitalised, and after a word such as "try"."""
    LOCATED = 4
    """After "at", or before を予約."""
    NAMED = 5
    """After "called", or in brackets."""


@dataclass(frozen=True)
class Name:
    start: int
    end: int
    evidence: Evidence


def evidence_for(message: Message, start: int, end: int, talk: bool, *, alone: bool) -> Evidence:
    evidence = _evidence_beside(message, start, end, talk, alone=alone)
    if evidence == Evidence.NAMED:
        return evidence
    if evidence and _is_in_a_remark(message, start, end):
        return Evidence.GUESS if message.quote(start, end)[0].isupper() else Evidence.NONE
    if message.context.listed and end - start == 2 and is_lettered(message, start):  # T3 may be a table
        return min(evidence, Evidence.OFFERED)
    return Evidence.OFFERED if evidence < Evidence.OFFERED and _is_offered(message, start, end, talk) else evidence


def _is_in_a_remark(message: Message, start: int, end: int) -> bool:
    """ "The kids are at camp" and "I work at Acme" say where somebody is, not where to eat."""
    if "restaurant" in message.context.asked or message.context.seeks_a_table or is_shaped(message, start, end):
        return False
    stretch = next(each for each in stretches(message) if start in each)
    before = range(stretch.start, start)
    if asks(message, stretch) or not has_a_verb(message, before):
        return False
    is_of_others = any(p.kind == "value.member" and "me" not in p for p in message.within(before))
    return bool(content(message, before) or (is_of_others and message.before(start - 1, "link.verb")))


def _is_offered(message: Message, start: int, end: int, talk: bool) -> bool:
    """It is proposed as the place for an occasion, or in place of the restaurant in hand."""
    if message.context.by_staff or not _may_be_a_place(message, start, end):
        return False
    clause, in_talk = message.clause_of[start], message.context.stage != "opening"
    occasions = message.find("note.occasion", clause)
    opens, is_proposed = start == clause.start, bool(message.before(start, "link.offers"))
    shaped = opens and is_shaped(message, start, end)
    if talk and occasions and (host := message.after(end, "link.hosts")):
        return is_proposed or shaped or "firm" in host
    if not in_talk:
        return talk and bool(message.after(end, "link.is_the_place")) and (opens or is_proposed or bool(occasions))
    if message.after(end, "link.town"):
        return is_proposed or shaped or (start == 0 and _is_placed(message, end) and not has_a_verb(message, clause))
    if message.after(end, "link.is_instead"):
        return is_proposed or opens
    follows_a_refusal = opens and start > 0 and message.after(message.clause_of[start - 1].start, "link.not")
    says_no_more = not message.unknown(range(end, clause.stop)) and not message.after(end, "link.verb")
    return bool(is_proposed or follows_a_refusal) and says_no_more


def _may_be_a_place(message: Message, start: int, end: int) -> bool:
    words = range(start, end)
    is_other = message.before(start, "link.no_name") or message.after(end, "link.is_no_name")
    is_other = is_other or message.after(end, "link.is_out") or message.before(end, "link.honorific")
    if is_other or is_area(message, start, end) or any(topic.start in words for topic in message.topics):
        return False
    if message.tokens[start].shape == "glyph":
        return end - start > 1 and script_of(message.tokens[end - 1]) != "HIRAGANA"
    opens_in_capitals = message.quote(start, end).istitle() and not message.is_ordinary(start)
    is_written_as_a_name = any(is_capital(message, index) for index in words) or opens_in_capitals
    return any(map(message.is_strange, words)) and (is_written_as_a_name or is_shaped(message, start, end))


def _evidence_beside(message: Message, start: int, end: int, talk: bool, *, alone: bool) -> Evidence:
    called = message.before(start, "link.called")
    names_a_person = called and message.before(called.start, "link.somebody")
    asked = "restaurant" in message.context.asked
    is_company = message.before(start, "link.in_company") and not is_shaped(message, start, end)
    if names_a_person or ((is_company or message.before(start, "link.for_somebody")) and not asked):
        return Evidence.NONE
    if called or message.after(end, "link.is_called"):
        return Evidence.NAMED
    capital = any(is_capital(message, index) or is_lettered(message, index) for index in range(start, end))
    capital |= asked and start > 0 and message.is_strange(start) and message.quote(start, end).istitle()
    after = message.after(end, "link.is_at")
    if after and (capital or (message.quote(start, end)[0].isupper() and not message.is_ordinary(start))):
        return Evidence.LOCATED
    at, other = message.before(start, "link.at"), message.before(start, "link.no_name")
    if not at and message.before(end, "link.is_served"):
        return Evidence.NONE
    if (
        not message.context.listed
        and message.context.stage != "opening"
        and alone
        and _stands_alone(message, start, end)
    ):
        return Evidence.OFFERED if _may_be_a_person(message, start, end) else Evidence.HINTED
    is_turned_down = message.context.seeks_a_table and message.context.stage != "opening"
    is_turned_down |= message.has("act.they_declined")
    if is_turned_down and alone and message.after(end, "link.is_chosen") and not message.quote(start, end).islower():
        return Evidence.HINTED
    if other and "maybe" in other and capital and (asked or talk) and _outweighs_a_town(message, start, end, other):
        return Evidence.HINTED
    if (other and not (at and at.start < other.start)) or message.after(end, "link.is_no_name"):
        return Evidence.NONE
    if is_area(message, start, end):
        wanted_now = asked or (talk and message.context.stage == "opening")
        opens = message.after(start, "link.area_opens")
        if asked and opens and "weak" in opens:  # East Ocean
            return Evidence.GUESS
        is_chosen = message.before(start, "link.chooses") or message.after(end, "link.is_praised")
        if is_chosen and message.before(end, "link.area_closes") and not message.context.listed:
            return Evidence.OFFERED  # "try Noodle City" may yet be a town
        wanted_now |= talk and not message.context.listed and not message.context.restaurant_in_hand
        return Evidence.HINTED if wanted_now and at else Evidence.NONE
    if (at or (after and not message.is_ordinary(end - 1))) and (talk or asked):
        return Evidence.LOCATED
    is_an_answer = asked and start == 0 and message.quote(start, end).istitle() and not message.has(*FIELDS)
    is_an_answer = is_an_answer and message.unknown(message.clause_of[start]) == 1
    if not capital and end - start == 1 and message.is_ordinary(start) and not is_an_answer:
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
    shaped = is_shaped(message, start, end)
    tries = message.has("cue.propose") and alone and message.unknown() == message.unknown(range(start, end))
    if capital and not context.by_staff and ((asked and start == 0) or (hint and expected)):
        says_more = message.unknown(message.clause_of[start]) > message.unknown(range(start, end))
        is_cued = message.has(*_STEERING) and not (says_more and context.restaurant_in_hand)
        steers = asked or firm or (is_cued and not message.before(start, "link.opinion"))
        return Evidence.HINTED if steers or shaped or _is_placed(message, end) else Evidence.OFFERED
    if firm and (capital or shaped) and not context.by_staff and (talk or context.stage != "opening" or tries):
        return Evidence.HINTED if capital else Evidence.GUESS
    named = capital or message.quote(start, end).istitle()
    if (
        named
        and (talk or (capital and shaped and message.has("cue.want")))
        and not context.listed
        and hint
        and not message.has("cue.elsewhere")
        and (capital or shaped or "subject" in hint)
    ):
        return Evidence.GUESS  # with nothing listed, a request must be for somewhere
    if message.has("cue.aside", "cue.elsewhere", "cue.ask", "cue.enquire") and not (asked and (hint or capital)):
        return Evidence.NONE
    if asked:
        plain_answer = (alone and hint) or (not message.has(*FIELDS) and (alone or hint))
        return Evidence.GUESS if plain_answer or firm or capital or shaped or opens else Evidence.NONE
    joint = message.after(0, "link.next_request")  # the "and" before a second request
    is_first = start == 0 or (joint is not None and joint.end == start and capital)
    fits = firm or (shaped and (opens or hint)) or (not context.listed and (is_first or (hint and capital)))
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
    steered = steered or message.before(start, "link.opinion")
    says_more = message.has(*FIELDS) or message.unknown() > message.unknown(name)
    is_short = "restaurant" in message.context.asked or not says_more
    return is_a_name and is_bare and is_short and not steered and not is_area(message, start, end)


def _may_be_a_person(message: Message, start: int, end: int) -> bool:
    """Guests also give their own name with no word about it, and that must not take the restaurant's place."""
    is_a_full_name = end - start == 2 == len(message.tokens) and not is_shaped(message, start, end)
    is_a_full_name = is_a_full_name and not message.before(end, "link.ends_like_a_place")
    return (
        bool(message.context.restaurant_in_hand) and is_a_full_name and all(map(message.is_strange, (start, start + 1)))
    )


def _outweighs_a_town(message: Message, start: int, end: int, link: Phrase) -> bool:
    """ "In Blue Fig" may be a town, unless it is shaped like a restaurant, or a town comes after it."""
    if is_area(message, start, end) or message.after(end, "link.is_no_name"):
        return False
    asked = "restaurant" in message.context.asked
    has_an_article = message.words[start] == "word.particle" and is_capital(message, start)  # in The Old Mill
    return (
        is_shaped(message, start, end) or has_an_article or (asked and (_is_placed(message, end) or "likely" in link))
    )


def _is_placed(message: Message, end: int) -> bool:
    """A town follows the name."""
    town = message.after(end, "link.town")
    return town is not None and town.end < len(message.tokens) and message.is_strange(town.end)


def is_shaped(message: Message, start: int, end: int) -> bool:
    kind_of_place = any(phrase.kind == "cue.place" for phrase in message.within(range(start, end)))
    possessive = message.quote(start, end).endswith(("'s", "’s"))
    return kind_of_place or possessive or script_of(message.tokens[start]) == "KATAKANA"


def is_area(message: Message, start: int, end: int) -> bool:
    """Fort Worth and Culver City say where, not which restaurant."""
    if (known := message.after(start, "link.area")) and known.end == end:
        return True
    opens = message.after(start, "link.area_opens")
    return bool((opens and end == opens.end + 1) or (end - start > 1 and message.before(end, "link.area_closes")))
