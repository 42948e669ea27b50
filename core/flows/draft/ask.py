"""The card that says what was refused and asks for what is missing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from core.book.booking import Booking
from core.book.events import Refusal
from core.book.floor import Floor
from core.book.rules import is_open, within_reach
from core.book.venue import DAY, Venue
from core.book.waitlist import may_wait
from core.catalogue import Catalogue, clock_time
from core.dialogue.commands import AskAgain, JoinWaitlist, SetDetails
from core.dialogue.conversation import Option
from core.dialogue.frames import Draft
from core.flows.draft.drop_downs import drop_downs
from core.flows.draft.free_summary import free_summary
from core.flows.draft.large_party import what_else_would_do
from core.flows.draft.which_place import free_at_each_venue
from core.flows.draft.wishes import wishes_of
from core.flows.turn import Prompt, Turn
from core.messages import Card, Tone
from core.reading.reading import MEALS, Details, Field
from core.replies import cards
from core.replies.refusals import refusal_text

MISSES_BEFORE_HELP = 2
MOST_PLACE_BUTTONS = 15
_ANOTHER_MEAL = 3 * 60
"""Minutes. Whoever asks for lunch would rather have it on another day than have dinner."""
USUAL_PARTY = 2
USUAL_TIME = 19 * 60
_ORDER: tuple[Field, ...] = ("restaurant", "date", "time", "party_size")


def ask_for_the_rest(turn: Turn, draft: Draft, refusals: Mapping[Field, Refusal], current: Booking | None) -> Prompt:
    say, actor = turn.say, turn.actor(draft.as_staff)
    troubled = refusals.keys() | draft.impossible
    asking = tuple(field for field in _ORDER if field in draft.missing or field in troubled)
    asking = tuple(field for field in asking if not draft.wish or field not in draft.wish.settles) or asking
    sentences = [say(f"refused.impossible.{field}") for field in _ORDER if field in draft.impossible]
    reasons = [refusal_text(say, turn.book, actor, refusal) for refusal in refusals.values()]
    sentences += [say("refused.sorry", reason=reason) for reason in reasons[:1]] + reasons[1:]
    sentences += (_when_it_opens(turn, draft, each) for each in refusals.values() if each.reason == "too_far")
    too_many = next((refusal for refusal in refusals.values() if refusal.reason == "too_large"), None)
    advice, split = what_else_would_do(turn, draft, too_many) if too_many and not draft.as_staff else ("", [])
    sentences.append(advice)
    if (options := _alternatives(turn, draft, refusals, current)) and _offers_times(options):
        sentences.append(say("ask.free_instead", options=say.any_of(option.label for option in options)))
    can_wait = any(refusal.reason == "full" for refusal in refusals.values()) and may_wait(actor, current)
    if can_wait:
        sentences.append(say("waitlist.invite"))
    if current and troubled:
        sentences.append(say("change.stands"))
    options = options or split or next(filter(None, _choices(turn, draft, asking).values()), [])
    is_stuck = turn.stack[-1].misses >= MISSES_BEFORE_HELP
    if either := draft.either:
        options = [
            offer(clock_time(either.times[0]), Details(times=either.times)),
            offer(cards.party(say, either.party_size), Details(party_size=either.party_size)),
        ]
        sentences.append(say("ask.either", options=say.any_of(option.label for option in options)))
    elif is_stuck:
        sentences.append(say("ask.example", example=say.listing(say(f"ask.examples.{field}") for field in asking)))
    elif asking[0] == "restaurant" and (free := free_at_each_venue(turn.book, actor, draft, USUAL_TIME)):
        places, options = _places(turn, draft, free)
        sentences.append("\n".join((*places, say("ask.one.restaurant"))))
    else:
        sentences += ("" if troubled else _what_is_free(turn, draft, current), *_questions(turn, draft, asking))
    if not options and (is_stuck or (draft.span and "date" in asking) or asking[0] == "restaurant"):
        options = _suggestions(turn, draft, "date" if draft.span and "date" in asking else asking[0], current)
    if not options and not refusals and _is_asked_again(turn, draft, asking):
        options = turn.stack[-1].alternatives
    if not current and not draft.missing:
        options.append(Option(say("button.keep_as_was"), (AskAgain(),)))
    if can_wait:
        options.append(Option(say("button.waitlist"), (JoinWaitlist(),)))
    if not any(option.listed for option in options):
        options += drop_downs(turn, draft, asking, current)
    tone: Tone = "refusal" if troubled else "question"
    card = Card(say.sentences(*sentences), facts=so_far(turn, draft, current), tone=tone)
    return Prompt(replace(draft, either=None, impossible=frozenset()), card, asking, tuple(options))


def _what_is_free(turn: Turn, draft: Draft, current: Booking | None) -> str:
    """So that nobody has to guess a time, or is asked for that of a lunch which is not served."""
    venue = turn.directory.find(draft.restaurant)
    has_a_time = draft.minute is not None or draft.time_options
    if has_a_time or draft.as_staff or not (venue and draft.day and draft.party_size):
        return ""
    times = floor_on(turn, venue, draft.day, current).free_times(draft.party_size, wishes_of(turn, draft, current))
    times = [minute for minute in times if not draft.meal or minute in MEALS[draft.meal]]
    summary = free_summary(turn, venue, draft.day, times, draft.meal)
    day = cards.day_text(turn.say, turn.now, draft.day)
    return turn.say("free.that_day" if times else "free.not_that_day", day=day, times=summary)


def _when_it_opens(turn: Turn, draft: Draft, refusal: Refusal) -> str:
    venue, day = turn.directory.find(draft.restaurant), refusal.request.day
    if not (venue and venue.max_days_ahead and day and within_reach(turn.book, day)):
        return ""
    opens = day - timedelta(venue.max_days_ahead)
    return turn.say("refused.opens_on", day=turn.say.day(day), opens=cards.day_text(turn.say, turn.now, opens))


def _places(turn: Turn, draft: Draft, free: Mapping[str, list[int]]) -> tuple[list[str], list[Option]]:
    say = turn.say
    lines = [
        say("place.free", restaurant=name, times=say.listing(map(clock_time, times)))
        if times
        else say("place.full", restaurant=name)
        for name, times in sorted(free.items(), key=lambda each: not each[1])
    ]
    options = [
        offer(
            f"{name} {clock_time(minute)}" if minute != draft.minute else name,
            Details(restaurant=name, times=(minute,)),
        )
        for name, times in free.items()
        for minute in times
    ]
    return lines, options[:MOST_PLACE_BUTTONS]


def _is_asked_again(turn: Turn, draft: Draft, asking: tuple[Field, ...]) -> bool:
    """No value has changed since the last card, so what it offered is still on offer."""
    before = next((each for each in turn.scene.conversation.stack if each.token == turn.stack[-1].token), None)
    if before is None or not isinstance(before.frame, Draft):
        return False
    was = before.frame
    return (before.asking, was.request, was.span, was.meal) == (asking, draft.request, draft.span, draft.meal)


def offer(label: str, details: Details) -> Option:
    return Option(label, (SetDetails(details),), listed=True)


def time_offer(turn: Turn, day: date, minute: int, *, name_day: bool, also: Details | None = None) -> Option:
    label = cards.moment(turn.say, turn.now, day, minute) if name_day else clock_time(minute)
    return offer(label, replace(also or Details(), dates=(day,), times=(minute,)))


def so_far(turn: Turn, draft: Draft, current: Booking | None) -> cards.Facts:
    say = turn.say
    known = (
        draft.restaurant,
        draft.calendar_day and cards.day_text(say, turn.now, draft.calendar_day),
        draft.minute is not None and clock_time(draft.minute),
        draft.party_size and cards.party(say, draft.party_size),
        draft.name,
    )
    shown = "" if current else say.listing(part for part in known if part)
    notes = cards.note_facts(say, draft.notes) + cards.removed_facts(say, draft.removed, draft.notes)
    return (((say("card.so_far"), shown),) if shown else ()) + notes


def _questions(turn: Turn, draft: Draft, asking: Sequence[Field]) -> list[str]:
    """One question for everything that is missing, after one for each choice between two readings."""
    say = turn.say
    choices = _choices(turn, draft, asking)
    questions = [
        say("ask.either" if len(each) > 1 else "ask.this_one", options=say.any_of(option.label for option in each))
        for each in choices.values()
        if each
    ]
    is_offered = {field: bool(choices.get(field)) for field in asking} | {"time": bool(draft.time_options)}
    if rest := [field for field in asking if not is_offered[field]]:
        questions.append(question_for(say, rest))
    return questions


def question_for(say: Catalogue, fields: Sequence[Field]) -> str:
    parts = say.all_of(say(f"ask.part.{field}") for field in fields)
    return say("ask.several", parts=parts) if fields[1:] else say(f"ask.one.{fields[0]}")


def _choices(turn: Turn, draft: Draft, asking: Sequence[Field]) -> dict[Field, list[Option]]:
    every: dict[Field, list[Option]] = {
        "restaurant": [offer(name, Details(restaurant=name)) for name in draft.restaurant_options],
        "date": _day_options(turn, draft.day_options),
        "time": _time_options(turn, draft),
        "party_size": [offer(cards.party(turn.say, size), Details(party_size=size)) for size in draft.party_options],
    }
    if len(draft.day_options) == len(draft.time_options) == 1 and "date" in asking:  # one tap settles both
        every |= {"date": [time_offer(turn, draft.day_options[0], draft.time_options[0], name_day=True)], "time": []}
    return {field: options for field, options in every.items() if field in asking}


def _alternatives(turn: Turn, draft: Draft, refusals: Mapping[Field, Refusal], current: Booking | None) -> list[Option]:
    """Up to three free times near the refused one: on its day if there are any, else on the days after."""
    refusal, venue = refusals.get("date") or refusals.get("time"), turn.directory.find(draft.restaurant)
    if not refusal or refusal.reason == "too_far" or not refusal.request.day or not venue or "party_size" in refusals:
        return []
    first = max(refusal.request.day, turn.book.today(venue.name))
    if refusal.request.minute is None:
        return _day_options(turn, list(islice(_open_days(turn, venue, first), 3)))
    size, wishes = draft.party_size or USUAL_PARTY, wishes_of(turn, draft, current)
    day, minute = venue.sheet_of(first, refusal.request.minute)
    same_day = floor_on(turn, venue, day, current).nearby(minute, size, wishes=wishes)
    closest = min(same_day, key=lambda other: abs(other - minute), default=None)
    options = [
        replace(time_offer(turn, day, other, name_day=day != refusal.request.day), closest=other == closest)
        for other in same_day
    ]
    if closest is not None and (refusal.reason != "closed_hour" or abs(closest - minute) < _ANOTHER_MEAL):
        return options
    later = [
        (other_day, other)
        for other_day in _open_days(turn, venue, day + timedelta(days=1))
        for other in floor_on(turn, venue, other_day, current).nearby(minute, size, most=1, wishes=wishes)
    ]
    same_meal = [each for each in later if abs(each[1] - minute) < _ANOTHER_MEAL]
    offers = [time_offer(turn, *each, name_day=True) for each in same_meal or ([] if options else later)]
    return [*options[:1], *offers[:2]] if options and offers else options or offers[:3]


def floor_on(turn: Turn, venue: Venue, day: date, current: Booking | None) -> Floor:
    return Floor.besides(turn.tx, venue, day, current)


def _suggestions(turn: Turn, draft: Draft, field: Field, current: Booking | None) -> list[Option]:
    venue = turn.directory.find(draft.restaurant)
    today = turn.book.today(draft.restaurant)
    match field:
        case "restaurant":
            return [offer(venue.name, Details(restaurant=venue.name)) for venue in turn.directory.venues[:5]]
        case "date":
            first, last = draft.span or (today, date.max)
            days = (day for day in _open_days(turn, venue, max(first, today)) if day <= last)
            return _day_options(turn, list(islice(days, 7 if draft.span else 4)))
        case "time":
            usual = MEALS[draft.meal].start + 2 * 60 if draft.meal else USUAL_TIME
            times = [usual - 60, usual, usual + 60]
            if venue and draft.day:
                floor, size = floor_on(turn, venue, draft.day, current), draft.party_size or USUAL_PARTY
                times = floor.nearby(usual, size, wishes=wishes_of(turn, draft, current))
            return [offer(clock_time(minute), Details(times=(minute,))) for minute in times]
    sizes = range(1, min(venue.largest_party if venue else 5, 5) + 1)
    return [offer(cards.party(turn.say, size), Details(party_size=size)) for size in sizes]


def _day_options(turn: Turn, days: Sequence[date]) -> list[Option]:
    return [offer(cards.day_text(turn.say, turn.now, day), Details(dates=(day,))) for day in days]


def _time_options(turn: Turn, draft: Draft) -> list[Option]:
    if draft.day and any(minute >= DAY for minute in draft.time_options):
        return [time_offer(turn, draft.day, minute, name_day=True) for minute in sorted(draft.time_options)]
    return [offer(clock_time(minute), Details(times=(minute,))) for minute in sorted(draft.time_options)]


def _open_days(turn: Turn, venue: Venue | None, first: date) -> Iterator[date]:
    for day in (first + timedelta(days=n) for n in range(10)):
        if venue is None or is_open(turn.book, venue, day):
            yield day


def _offers_times(options: Sequence[Option]) -> bool:
    return any(isinstance(command, SetDetails) and command.details.times for command in options[0].commands)
