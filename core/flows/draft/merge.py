"""Folds what a message says into a draft, field by field. The rules are asked later."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TypeVar

from core.book.actor import Actor
from core.book.book import Book
from core.book.events import Request
from core.book.rules import FURTHEST_DAYS, is_open, time_fault, within_reach
from core.book.venue import DAY, Venue
from core.dialogue.frames import Change, Draft
from core.reading.reading import MEALS, Details, Field

D = TypeVar("D", bound=Draft)

MOST_VENUES = 4
_NEAR_HOURS = 2
SMALL_HOURS = 6 * 60
"""Before this, "Friday at 00:30" may mean the night that follows Friday."""


@dataclass(frozen=True)
class Merger:
    book: Book
    actor: Actor
    asked: tuple[Field, ...] = ()

    def merge(self, before: D, details: Details) -> D:
        draft, details = before, _with_rival_moments(self._settle_either(before, details))
        details = _without_hints_in_passing(draft, details)
        for field in details.rejected:
            draft = with_field(draft, field, None)
        draft = replace(
            _with_party(self._with_restaurant(draft, details), details),
            name=details.guest_name or draft.name,
            meal=details.meal or draft.meal,
            span=details.span or draft.span,
            either=details.either,
            impossible=draft.impossible | details.impossible,
            denied=False,
        )
        draft = replace(draft, agreed=draft.agreed and before.restaurant in (None, draft.restaurant))
        if details.day_shift and draft.day and abs(details.day_shift) <= FURTHEST_DAYS:
            details = replace(details, dates=(draft.day + timedelta(details.day_shift),))
        draft, details = _with_wish(draft, details)
        details = self._without_closed_days(draft, details)
        if len(details.dates) == 1 and ("date" not in details.unsure or details.dates[0] == draft.day):
            day = details.dates[0]
            span = draft.span if draft.span and draft.span[0] <= day <= draft.span[1] else None
            draft = replace(draft, day=day, day_options=(), span=span)
        elif details.dates:
            in_hand = (draft.day,) if draft.day and "date" in details.unsure else ()
            draft = replace(draft, day=None, day_options=tuple(dict.fromkeys((*in_hand, *details.dates))))
        elif details.span and not (draft.day and details.span[0] <= draft.day <= details.span[1]):
            draft = replace(draft, day=None, day_options=())
        return self._merge_time(before, draft, details)

    def _with_restaurant(self, draft: D, details: Details) -> D:
        """A doubtful name takes nobody away from a listed venue without a question.

        With none listed, a guess in small letters stays among the options, so that the next name replaces it unasked.
        """
        directory = self.book.directory
        named = [each.restaurant for each in (details, *details.rivals) if each.restaurant]
        if not named or isinstance(draft, Change):
            return draft
        if "restaurant" in details.unsure and not draft.restaurant_options and named[0] != draft.restaurant:
            named += [draft.restaurant] if draft.restaurant else [v.name for v in directory.venues[:MOST_VENUES]]
        if len(options := tuple(dict.fromkeys(named))) > 1:
            return replace(draft, restaurant=None, restaurant_options=options)
        is_slight = "restaurant" in details.unsure and not draft.restaurant and named[0].islower()
        # Words that were kept as a note may turn out to have been this name.
        notes = tuple(note for note in draft.notes if note.kind != "other" or note.text not in named[0])
        return replace(draft, restaurant=named[0], restaurant_options=options if is_slight else (), notes=notes)

    def _without_closed_days(self, draft: Draft, details: Details) -> Details:
        """Nobody is asked to choose a day on which the doors are shut. If one day is left, it is still asked about."""
        venue = self.book.directory.find(draft.restaurant)
        if not venue or len(details.dates) < 2 or (details.wish and details.wish.any_day) or self.actor.is_staff:
            return details
        days = tuple(day for day in details.dates if not within_reach(self.book, day) or is_open(self.book, venue, day))
        is_cut = days and days != details.dates
        return replace(details, dates=days, unsure=details.unsure | {"date"}) if is_cut and not draft.day else details

    def _settle_either(self, draft: Draft, details: Details) -> Details:
        """A number that could be a party or an hour. If it truly could be both, it is left as `either` alone."""
        either = details.either
        if either is None:
            return details
        venue = self.book.directory.find(draft.restaurant)
        is_party = is_hour = False
        if either.instead_of is not None:  # "not 7, 8" is whichever is 7 now
            is_party = draft.party_size in (either.instead_of, either.party_size)
            is_hour = draft.minute is not None and draft.minute // 60 % 12 == either.instead_of % 12
        elif venue and {"time", "party_size"} <= set(self.asked):
            is_party = either.party_size <= venue.largest_party
            is_hour = any(self._is_bookable(venue, draft, minute) for minute in either.times)
            if is_party and is_hour:
                return replace(details, party_size=None, times=())
        elif draft.minute is not None and draft.party_size and details.party_size:
            hours_away = min(abs(minute - draft.minute) for minute in either.times) // 60
            is_hour = hours_away + 1 < abs(either.party_size - draft.party_size) and hours_away <= _NEAR_HOURS
            if is_hour and draft.minute not in either.times:  # "8", at 19:30 for three
                return replace(details, party_size=None, times=())
        if is_party == is_hour:
            return replace(details, either=None)
        size, times = (either.party_size, ()) if is_party else (None, either.times)
        return replace(details, party_size=size, times=times, either=None)

    def _merge_time(self, before: D, draft: D, details: Details) -> D:
        moved = (draft.restaurant, draft.day, draft.party_size) != (before.restaurant, before.day, before.party_size)
        anchor = draft.full_at[1] if draft.full_at and draft.minute is None else draft.minute
        if details.wish and details.wish.any_time and not details.times:
            return replace(draft, minute=None, time_options=(), full_at=None)
        if details.times and "time" in details.unsure:
            return self._with_doubtful_time(draft, details)
        if details.times:
            options = details.times if details.time_choice or anchor is None else _nearest_first(details.times, anchor)
        elif len(draft.time_options) == 1:  # a doubtful time, which only its own answer settles
            return draft
        elif details.time_shift and anchor is not None:
            options = (max(anchor + details.time_shift, 0),)
        elif draft.time_options and (moved or details.meal):
            options = draft.time_options
        elif anchor is not None and details.meal and anchor not in MEALS[details.meal] and anchor >= SMALL_HOURS:
            return replace(draft, minute=None, full_at=None)
        elif anchor is not None and moved and (draft.minute is None or anchor < SMALL_HOURS) and not details.rejected:
            options = (anchor,)  # a time that was full may be free for another day or party
        else:
            return draft if draft.day == before.day and not details.rejected else replace(draft, full_at=None)
        live = self._live_times(draft, options, own_choice=details.time_choice)
        if len(live) > 1 and live == before.time_options and details.times and len({m % DAY for m in live}) == 1:
            live = live[:1]  # asked which night, the guest said the same again
        if len(live) > 1:
            return replace(draft, minute=None, time_options=live, full_at=None)
        return replace(draft, minute=live[0], time_options=(), full_at=None)

    def _with_doubtful_time(self, draft: D, details: Details) -> D:
        """It is offered beside the time in hand. One that could not be booked was surely about something else."""
        venue = self.book.directory.find(draft.restaurant)
        live = self._live_times(draft, details.times, own_choice=details.time_choice)
        live = tuple(minute for minute in live if self._is_bookable(venue, draft, minute))
        if not live or draft.minute in live:
            return draft
        in_hand = () if draft.minute is None else (draft.minute,)
        return replace(draft, minute=None, time_options=(*in_hand, *live), full_at=None)

    def _live_times(self, draft: Draft, options: tuple[int, ...], *, own_choice: bool) -> tuple[int, ...]:
        """The readings of a time that could be booked; if none could, the likeliest, so that it is refused by name."""
        book, venue = self.book, self.book.directory.find(draft.restaurant)
        if draft.day and within_reach(book, draft.day):
            options += tuple(minute + DAY for minute in options if minute < SMALL_HOURS)
            now = book.now.astimezone(book.zone_of(draft.restaurant))
            if draft.day == now.date() and now.hour * 60 < SMALL_HOURS:  # "tonight" has not ended yet
                options = tuple(minute - DAY for minute in options if minute >= DAY) + options
        elif draft.day:
            return options[:1]
        options = tuple(dict.fromkeys(options))
        live = tuple(minute for minute in options if self._is_bookable(venue, draft, minute))
        # "Saturday at 00:30" is Friday's last table, where Saturday closes early.
        live = live or tuple(m - DAY for m in options if m >= DAY and self._is_bookable(venue, draft, m - DAY))
        if not live:
            # One that has merely passed is a better guess at what was meant than one at which the doors are shut.
            return (next((m for m in options if not time_fault(book, self.actor, venue, None, m)), options[0]),)
        if draft.day == book.today(draft.restaurant) and len({minute % DAY for minute in live}) == 1 and draft.meal:
            return live[:1]  # "1am tonight", said after midnight, is within the hour
        if draft.meal:
            live = tuple(minute for minute in live if minute in MEALS[draft.meal]) or live
        if own_choice or venue:
            return live
        anywhere = book.directory.venues if draft.restaurant is None else ()
        return tuple(m for m in live if any(self._is_bookable(each, draft, m) for each in anywhere)) or live[:1]

    def _is_bookable(self, venue: Venue | None, draft: Draft, minute: int) -> bool:
        return time_fault(self.book, self.actor, venue, draft.day, minute) is None


def with_field(draft: D, field: Field, source: Request | None) -> D:
    """The draft with one field as it is in `source`, or empty."""
    source = source or Request()
    match field:
        case "restaurant" if not isinstance(draft, Change):
            return replace(draft, restaurant=source.restaurant)
        case "date":
            return replace(draft, day=source.day)
        case "time":
            return replace(draft, minute=source.minute, time_options=())
        case "party_size":
            return replace(draft, party_size=source.party_size)
    return draft


def _nearest_first(times: tuple[int, ...], anchor: int) -> tuple[int, ...]:
    """With 22:00 in hand, "10:30" is in the evening too."""
    return tuple(sorted(times, key=lambda minute: abs(minute - anchor) > _NEAR_HOURS * 60))


def _with_wish(draft: D, details: Details) -> tuple[D, Details]:
    """A wish stands until it is granted, or the guest names a time in its place. A window's ends are no times."""
    if not details.wish:
        if details.times and draft.wish:
            day_is_open = draft.wish.any_day and not details.dates
            draft = replace(draft, wish=replace(draft.wish, windows=(), any_time=False) if day_is_open else None)
        return draft, details
    is_any_meal = details.wish.any_day and details.meal and draft.minute is None and not details.times
    wish = replace(details.wish, any_time=True) if is_any_meal else details.wish  # "the next day that you do lunch"
    draft = replace(draft, wish=wish, day=None if wish.any_day and details.span else draft.day)
    return draft, replace(details, times=()) if wish.windows else details


def _without_hints_in_passing(draft: Draft, details: Details) -> Details:
    """A week, a meal or a window fits on no button, so a doubtful one leaves the value in hand alone."""
    if "date" in details.unsure and draft.day:
        details = replace(details, span=None)
    if details.unsure & {"date", "time"} and draft.minute is not None:
        details = replace(details, meal=None, wish=None if "time" in details.unsure else details.wish)
    return details


def _with_rival_moments(details: Details) -> Details:
    dates = tuple(day for rival in details.rivals for day in rival.dates)
    times = tuple(minute for rival in details.rivals for minute in rival.times)
    return replace(
        details,
        dates=tuple(dict.fromkeys(details.dates + dates)),
        times=details.times + times,
        time_choice=details.time_choice or bool(times),
    )


def _with_party(draft: D, details: Details) -> D:
    if not (sizes := tuple(dict.fromkeys(filter(None, (_party_size(draft, d) for d in (details, *details.rivals)))))):
        return replace(draft, party_size=None) if details.party_change and draft.party_size else draft
    if "party_size" in details.unsure and sizes != (draft.party_size,):
        options = dict.fromkeys(filter(None, (draft.party_size, *sizes)))
        return replace(draft, party_size=None, party_options=tuple(options))
    if len(sizes) > 1:
        return replace(draft, party_size=None, party_options=sizes)
    return replace(draft, party_size=sizes[0], party_options=())


def _party_size(draft: Draft, details: Details) -> int | None:
    if details.party_change and draft.party_size and not details.party_size:
        return max(draft.party_size + details.party_change, 0)
    return details.party_size
