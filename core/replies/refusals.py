"""Why the book said no, in words."""

from dataclasses import replace
from datetime import date, timedelta

from babel.dates import format_date

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Reason, Refusal, Request
from core.book.rules import furthest_days, largest_seatable
from core.book.venue import Table, Venue
from core.catalogue import Catalogue, clock_time
from core.replies import cards

_WORDING: dict[Reason, str] = {
    "seated": "change.seated",
    "delisted": "change.delisted",
    "already_waiting": "waitlist.already",
    "outdated": "talk.outdated",
    "group_closed": "group.closed",
    "already_in": "group.already_in",
    "not_in": "group.not_in",
    "owner_out": "group.owner_out",
    "no_call_needed": "call.not_needed",
    "call_taken": "call.taken",
    "wrong_status": "host.wrong_status",
    "not_yet": "host.not_yet",
    "table_in_use": "host.table_in_use",
    "table_gone": "host.table_gone",
    "nothing_unread": "host.nothing_unread",
}
"""Any other reason has its own name under `refused`."""


def refusal_text(say: Catalogue, book: Book, actor: Actor, refusal: Refusal, booking: Booking | None = None) -> str:
    """`booking` is the one that was acted on, if any."""
    reason = refusal.reason
    if reason == "not_allowed":
        return say("host.staff_only" if actor.is_staff else "talk.not_your_button")
    if reason == "over" and booking:
        return say.sentences(
            say("change.over") if booking.live else cards.standing(say, booking), say("change.too_late")
        )
    request = Request.of(booking) if booking and refusal.request == Request() else refusal.request
    venue, call = book.directory.find(request.restaurant), booking.call if booking else None
    if venue and (refusal.about or reason == "table_taken"):
        return _about_the_room(say, book, actor, venue, replace(refusal, request=request))
    days = venue.break_round(request.day) if venue and request.day and reason == "closed_day" else None
    if days and days[0] != days[1]:
        return say("refused.closed_days", restaurant=request.restaurant, days=cards.days_text(say, book.now, *days))
    key = "refused.never_open" if reason == "closed_hour" and not request.day else f"refused.{reason}"
    return say(
        _WORDING.get(reason, key),
        restaurant=request.restaurant,
        day=cards.day_text(say, book.now, request.day) if request.day else "",
        time=clock_time(request.minute or 0),
        party=cards.party(say, request.party_size or 0),
        largest=cards.party(say, largest_seatable(venue, None, None, staff=actor.is_staff) if venue else 0),
        grid=venue.slot_minutes if venue else 0,
        hours=cards.hours_text(say, venue, request.day) if venue else "",
        notice=venue.min_notice_minutes if venue else 0,
        count=venue.max_bookings_per_guest if venue else 0,
        furthest=say.day(book.today(request.restaurant) + timedelta(furthest_days(venue, actor)), year=True),
        code=booking.code if booking else "",
        status=say(f"status.{booking.status}") if booking else "",
        others=say.all_of(refusal.others),
        name=(call.caller_name or call.volunteer_name) if call else "",
    )


def _about_the_room(say: Catalogue, book: Book, actor: Actor, venue: Venue, refusal: Refusal) -> str:
    """A refusal that names areas, menus or tables."""
    reason, request, about = refusal.reason, refusal.request, refusal.about
    key: str = reason
    if reason.startswith("area_") and "" in about:  # they said where not to sit
        key = "elsewhere_full" if reason == "area_full" else "elsewhere_none"
    elif reason == "table_taken" and not refusal.others:
        key = "no_table_left"
    in_area = [table for table in venue.tables if table.area in about]
    if reason == "menu_too_few":
        least = max(menu.min_party for menu in venue.menus_named(about))
    else:
        least = min((table.min_seats for table in in_area if table.min_seats > (request.party_size or 0)), default=1)
    return say(
        f"refused.{key}",
        restaurant=venue.name,
        day=cards.day_text(say, book.now, request.day) if request.day else "",
        time=clock_time(request.minute or 0),
        party=cards.party(say, request.party_size or 0),
        names=say.all_of(about),
        area=say.any_of(about),
        season=seasons_text(say, in_area),
        least=least,
        largest=cards.party(say, largest_seatable(venue, None, None, about, staff=actor.is_staff)),
        seats=venue.layout.seats(venue.layout.named(about)),
        tables=say.listing(table.name for table in venue.tables),
        parties=say.all_of(_in_the_way(say, b) for b in map(book.tx.bookings.get, refusal.others) if b),
    )


def seasons_text(say: Catalogue, tables: list[Table]) -> str:
    seasons = dict.fromkeys(table.season for table in tables if table.season)
    return say.all_of(say("refused.season", first=_yearly(say, a), last=_yearly(say, b)) for a, b in seasons)


def _yearly(say: Catalogue, month_and_day: tuple[int, int]) -> str:
    return format_date(date(2000, *month_and_day), say("refused.month_and_day"), say.language)


def _in_the_way(say: Catalogue, booking: Booking) -> str:
    party, time = cards.party(say, booking.party_size), clock_time(booking.minute)
    return say("refused.in_the_way", name=booking.guest_name, code=booking.code, party=party, time=time).strip()
