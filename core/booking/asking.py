"""The card that says what was refused and asks for what is missing."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import islice

from core.book import events
from core.book.floor import Floor
from core.book.rules import is_open
from core.book.venue import DAY, Venue
from core.booking import draft as drafts
from core.booking.draft import Draft
from core.booking.merge import MEALS, Refusal
from core.catalogue import clock_time
from core.flows.turn import Turn
from core.messages import Button, Card
from core.reading.reading import Field, Reading
from core.replies import cards
from core.replies.refusals import refusal_text

Offer = tuple[str, Reading]
"""A button's label, and what it says."""

MISSES_BEFORE_HELP = 2
USUAL_PARTY = 2
USUAL_TIME = 19 * 60
_ORDER: tuple[Field, ...] = ("restaurant", "date", "time", "party_size")


def ask(turn: Turn, draft: Draft, refusals: Sequence[Refusal] = (), reading: Reading | None = None) -> None:
    say, reading = turn.say, reading or Reading()
    troubled = {refusal.field for refusal in refusals} | reading.impossible
    asking = [field for field in _ORDER if field in draft.missing or field in troubled]
    sentences = [say(f"refused.impossible.{field}") for field in _ORDER if field in reading.impossible]
    reasons = [_reason(turn, refusal) for refusal in refusals]
    sentences += [say("refused.sorry", reason=reason) for reason in reasons[:1]] + reasons[1:]
    offers = _alternatives(turn, draft, refusals) or _readings(turn, draft)
    if offers and refusals and offers[0][1].times:
        sentences.append(say("ask.free_instead", options=say.any_of(label for label, _ in offers)))
    waitlist = any(refusal.reason == "full" for refusal in refusals) and may_wait(turn, draft)
    if waitlist:
        sentences.append(say("waitlist.invite"))
    if draft.code and troubled:
        sentences.append(say("change.stands"))
    if either := reading.either:
        offers = [
            (clock_time(either.times[0]), Reading(times=either.times)),
            (cards.party(say, either.party_size), Reading(party_size=either.party_size)),
        ]
        sentences.append(say("ask.either", options=say.any_of(label for label, _ in offers)))
    elif draft.misses >= MISSES_BEFORE_HELP:
        sentences.append(say("ask.example", example=say.listing(say(f"ask.examples.{field}") for field in asking)))
    else:
        sentences += _questions(turn, draft, asking)
    if not offers and (draft.misses >= MISSES_BEFORE_HELP or reading.span or asking[0] == "restaurant"):
        offers = _suggestions(turn, draft, asking[0], reading.span)
    if not draft.code and not draft.missing:
        offers.append((say("button.keep_as_was"), Reading(acts=frozenset({"yes"}))))
    if waitlist:
        offers.append((say("button.waitlist"), Reading(acts=frozenset({"waitlist"}))))
    show(turn, draft, Card(say.sentences(*sentences), facts=so_far(turn, draft)), asking, offers)


def show(turn: Turn, draft: Draft, card: Card, asking: Sequence[Field], offers: Sequence[Offer]) -> None:
    """Keep the draft, and answer with a button for each offer."""
    draft = drafts.keep(turn, draft, *asking, offers=tuple(reading for _, reading in offers))
    buttons = tuple(Button(f"pick:{draft.token}:{n}", label) for n, (label, _) in enumerate(offers, 1))
    turn.answer(Card(card.text, facts=card.facts, buttons=buttons))


def may_wait(turn: Turn, draft: Draft) -> bool:
    """A guest who holds a table would lose it by waiting for another, and one who phoned cannot be sent an offer."""
    current = turn.tx.bookings.get(draft.code) if draft.code else None
    return not draft.by_staff and (current is None or current.status == "waitlisted")


def so_far(turn: Turn, draft: Draft) -> cards.Facts:
    if draft.code:
        return cards.note_facts(turn.say, draft.notes)
    known = (
        draft.restaurant,
        draft.calendar_day and cards.day_text(turn.say, turn.now, draft.calendar_day),
        draft.minute is not None and clock_time(draft.minute),
        draft.party_size and cards.party(turn.say, draft.party_size),
    )
    shown = turn.say.listing(part for part in known if part)
    return (((turn.say("card.so_far"), shown),) if shown else ()) + cards.note_facts(turn.say, draft.notes)


def time_offer(turn: Turn, day: date, minute: int, *, name_day: bool) -> Offer:
    label = cards.moment(turn.say, turn.now, day, minute) if name_day else clock_time(minute)
    return label, Reading(dates=(day,), times=(minute,))


def _questions(turn: Turn, draft: Draft, asking: Sequence[Field]) -> list[str]:
    """One question for everything that is missing, after one for each choice between two readings."""
    say = turn.say
    choices = {"date": _day_offers(turn, draft.day_options), "time": _time_options(turn, draft)}
    questions = [say("ask.either", options=say.any_of(label for label, _ in o)) for o in choices.values() if o]
    if rest := [field for field in asking if not choices.get(field)]:
        parts = say.all_of(say(f"ask.part.{field}") for field in rest)
        questions.append(say(f"ask.one.{rest[0]}") if len(rest) == 1 else say("ask.several", parts=parts))
    return questions


def _reason(turn: Turn, refusal: Refusal) -> str:
    refused = events.Refusal(refusal.reason, refusal.draft.request)
    return refusal_text(turn.say, turn.book, turn.actor(refusal.draft.by_staff), refused)


def _alternatives(turn: Turn, draft: Draft, refusals: Sequence[Refusal]) -> list[Offer]:
    """Up to three free times near the refused one: on its day if there are any, else on the days after."""
    refused = next((r.draft for r in refusals if r.field in ("date", "time") and r.reason != "too_far"), None)
    venue = turn.directory.find(draft.restaurant)
    if not refused or not venue or not refused.day or any(refusal.field == "party_size" for refusal in refusals):
        return []
    first = max(refused.day, turn.book.today(venue.name))
    if refused.minute is None:
        return _day_offers(turn, list(islice(_open_days(turn, venue, first), 3)))
    size = draft.party_size or USUAL_PARTY
    day, minute = venue.sheet_of(first, refused.minute)
    if same_day := Floor.load(turn.tx, venue, day, without=draft.code).nearby(minute, size):
        return [time_offer(turn, day, other, name_day=day != refused.day) for other in same_day]
    later = (
        time_offer(turn, other_day, other, name_day=True)
        for other_day in _open_days(turn, venue, day + timedelta(days=1))
        for other in Floor.load(turn.tx, venue, other_day, without=draft.code).nearby(minute, size, most=1)
    )
    return list(islice(later, 3))


def _readings(turn: Turn, draft: Draft) -> list[Offer]:
    return _day_offers(turn, draft.day_options) or _time_options(turn, draft)


def _time_options(turn: Turn, draft: Draft) -> list[Offer]:
    if draft.day and any(minute >= DAY for minute in draft.time_options):
        return [time_offer(turn, draft.day, minute, name_day=True) for minute in sorted(draft.time_options)]
    return [(clock_time(minute), Reading(times=(minute,))) for minute in sorted(draft.time_options)]


def _suggestions(turn: Turn, draft: Draft, field: Field, span: tuple[date, date] | None) -> list[Offer]:
    venue = turn.directory.find(draft.restaurant)
    today = turn.book.today(draft.restaurant)
    match field:
        case "restaurant":
            return [(venue.name, Reading(restaurant=venue.name)) for venue in turn.directory.venues[:5]]
        case "date":
            first, last = span or (today, date.max)
            days = (day for day in _open_days(turn, venue, max(first, today)) if day <= last)
            return _day_offers(turn, list(islice(days, 7 if span else 4)))
        case "time":
            usual = MEALS[draft.meal].start + 2 * 60 if draft.meal else USUAL_TIME
            times = [usual - 60, usual, usual + 60]
            if venue and draft.day:
                floor = Floor.load(turn.tx, venue, draft.day, without=draft.code)
                times = floor.nearby(usual, draft.party_size or USUAL_PARTY)
            return [(clock_time(minute), Reading(times=(minute,))) for minute in times]
    sizes = range(1, min(venue.largest_party if venue else 5, 5) + 1)
    return [(cards.party(turn.say, size), Reading(party_size=size)) for size in sizes]


def _day_offers(turn: Turn, days: Sequence[date]) -> list[Offer]:
    return [(cards.day_text(turn.say, turn.now, day), Reading(dates=(day,))) for day in days]


def _open_days(turn: Turn, venue: Venue | None, first: date) -> Iterator[date]:
    for day in (first + timedelta(days=n) for n in range(10)):
        if venue is None or is_open(turn.book, venue, day):
            yield day
