"""Why the book said no, in words."""

from datetime import timedelta

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Reason, Refusal, Request
from core.book.rules import furthest_days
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
    key = "refused.never_open" if reason == "closed_hour" and not request.day else f"refused.{reason}"
    return say(
        _WORDING.get(reason, key),
        restaurant=request.restaurant,
        day=cards.day_text(say, book.now, request.day) if request.day else "",
        time=clock_time(request.minute or 0),
        party=cards.party(say, request.party_size or 0),
        largest=cards.party(say, venue.largest_party if venue else 0),
        hours=cards.hours_text(say, venue, request.day.weekday() if request.day else None) if venue else "",
        notice=venue.min_notice_minutes if venue else 0,
        count=venue.max_bookings_per_guest if venue else 0,
        furthest=say.day(book.today(request.restaurant) + timedelta(furthest_days(venue, actor)), year=True),
        code=booking.code if booking else "",
        status=say(f"status.{booking.status}") if booking else "",
        others=say.all_of(refusal.others),
        name=(call.caller_name or call.volunteer_name) if call else "",
    )
