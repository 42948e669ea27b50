"""Answers "where has room for 8 on Friday?" with each venue's free times."""

from core.book.actor import Actor
from core.book.book import Book
from core.book.events import Request
from core.book.floor import Floor
from core.book.rules import check_fields, within_reach
from core.book.venue import Venue
from core.dialogue.frames import Draft
from core.reading.reading import MEALS

MOST_TIMES = 3


def free_at_each_venue(book: Book, actor: Actor, draft: Draft, usual_time: int) -> dict[str, list[int]]:
    """Those nearest to the draft's time, or that time alone where it is free. Empty until day and party are known."""
    if not draft.day or not draft.party_size or not within_reach(book, draft.day) or draft.restaurant_options:
        return {}
    return {venue.name: _free(book, actor, venue, draft, usual_time) for venue in book.directory.venues}


def _free(book: Book, actor: Actor, venue: Venue, draft: Draft, usual_time: int) -> list[int]:
    assert draft.day and draft.party_size
    day, size = draft.day, draft.party_size

    def passes(minute: int | None) -> bool:
        return not check_fields(book, actor, Request(venue.name, day, minute, size))

    asked = draft.time_options if draft.minute is None else (draft.minute,)
    if exact := [minute for minute in asked if passes(minute)]:
        return exact
    if not passes(None):
        return []
    near = asked[0] if asked else 12 * 60 if draft.meal in ("morning", "lunch") else usual_time
    times = [m for m in Floor.load(book.tx, venue, day).free_times(size) if not draft.meal or m in MEALS[draft.meal]]
    return sorted(sorted(times, key=lambda minute: abs(minute - near))[:MOST_TIMES])
