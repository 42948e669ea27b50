"""How long a table is the party's, and whether that is as long as they want."""

from datetime import timedelta

from core.book.venue import Venue
from core.catalogue import clock_time
from core.dialogue.commands import AskVenue
from core.flows.table_in_hand import table_in_hand
from core.flows.turn import Turn
from core.reading.times import resolve_time
from core.reading.topics import holds, phrases_in


def about_the_stay(turn: Turn, venue: Venue, command: AskVenue) -> str:
    table, menus = table_in_hand(turn, venue, command)
    minutes = venue.stay(table.party_size or 2, menus) // timedelta(minutes=1)
    if table.minute is None:
        return turn.say("question.duration", minutes=minutes)
    ends = turn.say("question.ends", minutes=minutes, end=clock_time(table.minute + minutes))
    wanted = _stay_wanted(turn.message.text, table.minute)
    if not wanted or wanted == minutes:
        return ends
    return turn.say.sentences(ends, turn.say("question.leave_sooner" if wanted < minutes else "question.stay_longer"))


def _stay_wanted(text: str, start: int) -> int | None:
    """In minutes, for "until half nine", "out by eight" or "stay three hours"."""
    if not (holds(text, "link.stays_on") or any("leaving" in link for link in phrases_in(text, "link.is_for_later"))):
        return None
    if length := max((p.get("hours") * 60 + p.get("minutes") for p in phrases_in(text, "link.stays_on")), default=0):
        return length
    last = max(phrases_in(text, "value.time"), key=lambda phrase: (phrase.end, -phrase.start), default=None)
    return min((end - start for end in (resolve_time(last.slots) if last else ()) if end > start), default=None)
