"""A day, a time or a party that is only mentioned in passing gives way to the request's own, or is asked about."""

from collections.abc import Collection
from typing import Literal

from core.reading.chart import Phrase
from core.reading.dates import fits, resolve_date
from core.reading.message import Message
from core.reading.reading import Field
from core.reading.revisions import is_refused
from core.reading.statements import asks, content, has_a_verb, stretches

Role = Literal[
    "request",  # "table on Friday", or "Friday" by itself
    "plain",  # "I'm back on Friday": a statement, but with nothing else to be about
    "occasion",  # "it's her birthday on Friday", which is most often the day of the table too
    "remark",  # "I get paid on Friday"
]
_KINDS: dict[Field, tuple[str, ...]] = {
    "date": ("value.date", "value.span", "value.soon"),
    "time": ("value.time", "value.soon"),
    "party_size": ("value.party", "value.member"),
}
_OF_A_MEAL = frozenset({"value.party", "value.member", "value.meal", "value.venue"})
_STEERING = frozenset({"cue.book", "cue.free", "cue.want"})


def set_aside_later_moments(message: Message) -> None:
    """ "We must leave by nine" and "I'll confirm tomorrow" say when something else happens."""
    for phrase in message.all("value.date", "value.time", "value.number"):
        links = message.find("link.is_for_later", message.clause_of[phrase.start])
        if found := [link for link in links if link.start <= phrase.start <= link.end + 1]:
            is_their_leaving = "leaving" in found[0] and phrase.kind == "value.time"
            message.recast(phrase, "value.passing", **({**phrase.slots, "leaving": 1} if is_their_leaving else {}))
            message.guessed = True


def _set_aside_settled_bounds(message: Message) -> None:
    """After "Not before 7. Let's say 8", the time is 8, and the bot has nothing to pick."""
    times = message.all("value.time")
    bounds = [phrase for phrase in times if phrase.slots.keys() & {"at_most", "below", "at_least"}]
    if not bounds or times[-1] in bounds or message.holds("link.ranks"):
        return
    is_proposed = message.clause_of[times[-1].start] in message.clauses_with("cue.propose")
    if is_proposed and any(bounds[-1].start < each.start <= times[-1].start for each in message.sentences()):
        _set_aside(message, times[:-1])


def weigh_passing_values(message: Message, restaurant: str | None, picking: Collection[Phrase]) -> None:
    """`picking` are the phrases that name a booking, which any clause may do."""
    if message.context.by_staff or message.context.poll_days:
        return
    _set_aside_settled_bounds(message)
    roles: dict[Phrase, Role] = {}
    for stretch in stretches(message):
        values = [phrase for phrase in _values(message, stretch) if phrase not in picking]
        values = [phrase for phrase in values if not is_refused(message, phrase)]
        role = _role(message, stretch, restaurant) if values else "request"
        if values and _tells_of_the_past(message, stretch, role):
            _set_aside(message, values, are_past=True)
        else:
            roles |= {phrase: _own_role(message, phrase) or role for phrase in values}
    for field, kinds in _KINDS.items():
        _weigh(message, field, {phrase: role for phrase, role in roles.items() if phrase.kind in kinds})


def _values(message: Message, stretch: range) -> list[Phrase]:
    return [phrase for phrase in message.within(stretch) if any(phrase.kind in kinds for kinds in _KINDS.values())]


def _role(message: Message, stretch: range, restaurant: str | None) -> Role:
    names_the_place = restaurant is not None and restaurant in message.quote(stretch.start, stretch.stop)
    if not names_the_place and _is_of_something_else(message, stretch):
        return "remark"
    if names_the_place or asks(message, stretch) or not has_a_verb(message, stretch):
        return "request"
    values = _values(message, stretch)
    if any(is_refused(message, phrase) for phrase in values):
        return "request"
    counts = any(phrase.kind == "value.party" for phrase in values)
    if counts and any(phrase.kind in ("value.date", "value.time") for phrase in values):
        return "plain"
    if message.find("note.occasion", stretch):
        return "occasion"
    return "remark" if content(message, stretch) else "plain"


def _is_of_something_else(message: Message, stretch: range) -> bool:
    """ "Rain on Thursday?" and "thanks for the Friday tickets", in a sentence before the one that asks for a table."""
    cues = message.all("cue.table", "cue.dine", "cue.place")
    cues = cues or [cue for cue in message.all("cue.book") if cue.start >= stretch.stop]
    sentence = next(each for each in message.sentences() if stretch.start in each) if cues else stretch
    if not cues or cues[0].start < sentence.stop or message.context.stage != "opening":
        return False
    kinds = {phrase.kind for phrase in message.within(sentence)}
    if kinds & _OF_A_MEAL or message.find("note.occasion", sentence) or message.find("link.a_meal", sentence):
        return False
    first = _values(message, stretch)[0].start
    has_a_subject = any(i < first and message.tokens[i].shape == "word" for i in content(message, stretch))
    return bool(message.find("cue.elsewhere", stretch)) or (has_a_subject and not kinds & _STEERING)


def _own_role(message: Message, phrase: Phrase) -> Role | None:
    if _is_festive(message, phrase):
        return "occasion"
    return "request" if _counts_the_writer(message, phrase) else None


def _weigh(message: Message, field: Field, roles: dict[Phrase, Role]) -> None:
    passing = [phrase for phrase, role in roles.items() if role in ("remark", "occasion")]
    passing = [phrase for phrase in passing if _gives_a_value(phrase) or phrase.get("people") > 1]
    wanted = [phrase for phrase, role in roles.items() if role == "request" and _gives_a_value(phrase)]
    if not passing:
        return
    if wanted:
        outweighed = [p for p in passing if p.kind != "value.member" and not _bears_on(message, p, wanted[-1])]
        if any(_may_be_counted_from(message, phrase, wanted[-1]) for phrase in outweighed):
            message.unsure.add(field)
        _set_aside(message, outweighed)
    elif not any(role == "plain" and _gives_a_value(phrase) for phrase, role in roles.items()):
        is_in_hand = message.context.stage != "opening" and field not in message.context.asked
        if is_in_hand or all(roles[phrase] == "remark" for phrase in passing):
            message.unsure.add(field)


def _gives_a_value(phrase: Phrase) -> bool:
    return phrase.kind != "value.member" or bool(phrase.slots.keys() & {"me", "with", "group"})


def _counts_the_writer(message: Message, phrase: Phrase) -> bool:
    """ "Four of us" and "with my wife" are the party, whatever is said of them."""
    is_a_count = phrase.kind in _KINDS["party_size"]
    answers = phrase.kind == "value.party" and "party_size" in message.context.asked
    says_so = answers or phrase.slots.keys() & {"me", "with", "party"}
    return is_a_count and bool(says_so or message.find("link.ourselves", range(phrase.start, phrase.end)))


def _tells_of_the_past(message: Message, stretch: range, role: Role) -> bool:
    """ "We came last Friday with six" gives no value at all. "Yesterday" by itself is left to be refused."""
    links = [link for link in message.find("link.long_ago", stretch) if not message.claimed[link.start]]
    if role == "request":
        return bool(links and message.find("link.was_booked", stretch)) and len(message.clauses) > 1
    has_passed = bool(links) or any(map(_has_passed, message.within(stretch)))
    return has_passed and (role == "remark" or len(message.clauses) > 1 or message.context.stage != "opening")


def _has_passed(phrase: Phrase) -> bool:
    return phrase.kind in _KINDS["date"] and ("last" in phrase or min(phrase.get("days"), phrase.get("week")) < 0)


def _bears_on(message: Message, passing: Phrase, wanted: Phrase) -> bool:
    """It corrects the request, is added to it, or says which Friday is meant."""
    if passing.kind == "value.party" and message.after(wanted.end, "link.together_with"):
        return True
    if any(message.after(index, "link.correction") for index in range(wanted.end, passing.start)):
        return True
    if passing.kind != "value.date" or not _may_be_counted_from(message, passing, wanted):
        return False
    context = message.context
    return any(fits(day, wanted.slots) for day in resolve_date(passing.slots, context.now.date(), context.date_order))


def _may_be_counted_from(message: Message, passing: Phrase, wanted: Phrase) -> bool:
    """After "she lands on 3 April", "the Sunday" and "the 4th" may not be the coming ones."""
    is_bare = wanted.slots.keys() - {"morning", "lunch", "evening"} in ({"weekday"}, {"day"})
    is_far = passing.slots.keys() & {"month", "easter", "first", "week", "weeks", "months", "month_shift", "next"}
    return is_bare and bool(is_far or ("day" in passing and "weekday" in wanted)) and not _is_festive(message, passing)


def _is_festive(message: Message, phrase: Phrase) -> bool:
    """The Easter of "our Easter lunch" is an occasion, wherever it stands."""
    return phrase.kind == "value.date" and bool(message.after(phrase.start, "link.festive_meal"))


def _set_aside(message: Message, phrases: list[Phrase], *, are_past: bool = False) -> None:
    """Their words stay with their clause, which may become a note."""
    for phrase in phrases:
        message.recast(phrase, "value.passing", past=are_past or _has_passed(phrase))
        message.guessed = True
