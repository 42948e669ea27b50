"""The day's sheet. It is read on a phone, so what cannot wait comes first, and each booking is listed once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from core.book import guests
from core.book.booking import Booking
from core.book.floor import Closure
from core.book.rules import within_reach
from core.book.service import door_queue
from core.book.sittings import service_day, sittings
from core.book.venue import Venue
from core.catalogue import Catalogue, clock_time
from core.dialogue.buttons import button
from core.dialogue.host_commands import HostAction, Period, ShowSheet
from core.flows.host.closing import closure_text
from core.flows.host.evening_picture import evening_picture
from core.flows.host.forms import booking_buttons
from core.flows.host.service import next_steps
from core.flows.turn import Turn
from core.messages import MOST_OPTIONS, Button, Card, Choice, Section
from core.replies import cards, host_lines
from core.replies.misfits import misfit_text
from core.replies.staff import guest_text, staff_button, to_do

MOST_BUTTONS = 14
"""With the booking form's button and two lists, that fills one Discord message."""
MOST_HOME_CARDS = 20
NEXT_WITHIN = timedelta(hours=1)
_MINUTE = timedelta(minutes=1)
_URGENT = ("overdue", "next", "door")


@dataclass(frozen=True)
class Day:
    """A day's bookings, or one service's, without those that were called off."""

    venue: Venue
    day: date
    bookings: list[Booking]

    @classmethod
    def load(cls, turn: Turn, venue: Venue, period: Period) -> "Day | None":
        day = period.first or service_day(venue, turn.now)
        if not within_reach(turn.book, day):
            turn.answer(turn.say("refused.impossible.date"))
            return None
        first, last = sittings(venue, day)[period.meal] if period.meal else (0, float("inf"))
        everything = turn.tx.bookings.on_days(venue.names, day, day)
        return cls(
            venue,
            day,
            [b for b in everything if b.status not in ("cancelled", "declined") and first <= b.minute <= last],
        )

    @property
    def counted(self) -> list[Booking]:
        return [booking for booking in self.bookings if booking.status not in ("no_show", "waitlisted")]

    def title(self, turn: Turn) -> str:
        return f"{self.venue.name} · {cards.day_text(turn.say, turn.now, self.day)}"

    def by_sitting(self, bookings: Sequence[Booking]) -> dict[str, list[Booking]]:
        return {
            name: [b for b in bookings if first <= b.minute <= last]
            for name, (first, last) in sittings(self.venue, self.day).items()
        }

    def groups(self, now: datetime) -> dict[str, list[Booking]]:
        """By their headings under `sheet.group` in the catalogues, in order."""
        rest = list(self.bookings)

        def take(some: Sequence[Booking]) -> list[Booking]:
            codes = {booking.code for booking in some}
            rest[:] = (booking for booking in rest if booking.code not in codes)
            return list(some)

        groups = {}
        if self.day == service_day(self.venue, now):
            overdue = [b for b in rest if b.expected and b.starts_at < now < b.ends_at]
            groups["overdue"] = take(overdue + [b for b in rest if b.status == "seated" and b.ends_at < now])
            groups["next"] = take([b for b in rest if b.expected and now <= b.starts_at <= now + NEXT_WITHIN])
            groups["door"] = take(door_queue(rest))
            groups["seated"] = take([b for b in rest if b.status == "seated"])
            unmarked = take([b for b in rest if b.expected and b.ends_at <= now])
            over = take([b for b in rest if not b.live])
        else:
            unmarked, over = [], []
        waitlist = take(sorted((b for b in rest if b.status == "waitlisted"), key=lambda b: b.queue_number))
        return groups | self.by_sitting(rest) | {"waitlist": waitlist, "unmarked": unmarked, "over": over}


def show_sheet(turn: Turn, venue: Venue, command: ShowSheet) -> None:
    if not (day := Day.load(turn, venue, command.period)):
        return
    say, groups, closure = turn.say, day.groups(turn.now), Closure.load(turn.tx, venue, day.day)
    known = guests.records(turn.book, venue, [booking for booking in day.bookings if booking.live])
    listed = {
        key: Section(
            say("sheet.heading", name=say(f"sheet.group.{key}"), totals=_totals(say, bookings)),
            "\n".join(_entry(turn, booking, known.get(booking.code), key) for booking in bookings),
        )
        for key, bookings in groups.items()
    }
    unread = (
        f"{clock_time(b.minute)} {guest_text(say, b)}: {say.listing(n.signed for n in b.allergies)}"
        for b in day.counted
        if b.unread_allergy and b.live
    )
    misfits = (f"{b.code}: {fault}" for b in day.bookings if (fault := misfit_text(say, turn.directory, b)))
    sections = (
        *(section for key, section in listed.items() if key in _URGENT),
        Section(say("sheet.free_now"), say.listing(_free_now(turn, day, closure)) if groups.get("seated") else ""),
        Section(say("sheet.unread"), "\n".join(unread)),
        Section(say("sheet.misfits"), "\n".join(misfits)),
        *(section for key, section in listed.items() if key not in _URGENT),
    )
    buttons, choices = _taps(turn, day, groups)
    turn.answer(
        Card(
            say.sentences(
                say("sheet.summary", totals=_totals(say, day.counted)), closure_text(say, venue, day.day, closure)
            ),
            title=day.title(turn),
            sections=tuple(section for section in sections if section.text),
            buttons=(*buttons, *booking_buttons(turn, venue)),
            choices=choices,
            picture=evening_picture(turn, venue, day.day, day.counted, closure, day.title(turn)),
        )
    )


def tonight(turn: Turn) -> list[Card]:
    """For a member of staff's own page: each party that needs something, with its buttons."""
    found, say = [], turn.say
    for day in filter(None, (Day.load(turn, venue, Period()) for venue in turn.directory.staffed_by(turn.user))):
        groups, names = day.groups(turn.now), host_lines.button_names(say, day.bookings)
        summary = say("sheet.summary", totals=_totals(say, day.counted))
        found.append(Card(summary, title=day.title(turn), buttons=booking_buttons(turn, day.venue)))
        parties = [(key, b) for key, bookings in groups.items() for b in bookings if b.live and key != "waitlist"]
        known = guests.records(turn.book, day.venue, [booking for _, booking in parties[:MOST_HOME_CARDS]])
        for key, booking in parties[:MOST_HOME_CARDS]:
            buttons = (*next_steps(turn, booking, names[booking.code]), *_decisions(say, booking, names))
            title = say(f"sheet.group.{key}") if booking is groups[key][0] else ""
            found.append(Card(_entry(turn, booking, known[booking.code], key), title=title, buttons=buttons))
        if parties[MOST_HOME_CARDS:]:
            found.append(Card(say("sheet.more", count=len(parties) - MOST_HOME_CARDS)))
    return found


def _totals(say: Catalogue, bookings: Sequence[Booking]) -> str:
    return say("sheet.totals", count=len(bookings), covers=sum(booking.party_size for booking in bookings))


def _entry(turn: Turn, booking: Booking, record: guests.Record | None, group: str) -> str:
    say, line = turn.say, host_lines.headline(turn.say, booking)
    if record is None:
        return f"{line} · {say(f'status.{booking.status}')}"
    remarks: tuple[str, ...] = ()
    if group == "door":
        line = f"{guest_text(say, booking)} · {booking.code}"
        waited = say("sheet.waited", count=(turn.now - booking.created_at) // _MINUTE, time=clock_time(booking.minute))
        remarks = (waited, booking.phone)
    elif group == "overdue" and booking.status == "seated":
        remarks = (say("sheet.overstay", count=(turn.now - booking.ends_at) // _MINUTE),)
    elif group == "overdue":
        remarks = (say("sheet.not_here", count=(turn.now - booking.starts_at) // _MINUTE), booking.phone)
    elif booking.status == "seated" and group != "seated":
        remarks = (say("status.seated"),)
    return host_lines.entry(say, line, booking, record, *remarks)


def _free_now(turn: Turn, day: Day, closure: Closure) -> Iterator[str]:
    """Tables at which nobody sits or is due within the hour, with their seats and how long they stay free."""
    say, layout = turn.say, day.venue.layout
    for table in day.venue.tables:
        on_it = [b for b in day.counted if b.live and layout.named(b.tables) & layout.named([table.name])]
        here = [b for b in on_it if b.status == "seated" or b.starts_at - NEXT_WITHIN < turn.now < b.ends_at]
        seats = table.seats - sum(b.party_size for b in here) if table.shared or not here else 0
        if seats > 0 and table.in_season(day.day) and table.name not in closure.tables:
            later = next((b for b in on_it if b.starts_at > turn.now and b not in here and not table.shared), None)
            key = "sheet.free_until" if later else "sheet.free"
            yield say(key, table=table.name, seats=seats, time=clock_time(later.minute if later else 0))


def _decisions(say: Catalogue, booking: Booking, names: dict[str, str]) -> list[Button]:
    return [staff_button(say, booking, verb, names[booking.code]) for verb in to_do(booking)]


def _taps(turn: Turn, day: Day, groups: dict[str, list[Booking]]) -> tuple[list[Button], tuple[Choice, ...]]:
    """On a busy night, buttons go to decisions and to those who are due about now. Lists reach the others."""
    say, names = turn.say, host_lines.button_names(turn.say, day.bookings)

    def steps(*keys: str) -> list[list[Button]]:
        parties = sorted((b for key in keys for b in groups.get(key, ())), key=lambda b: abs(b.starts_at - turn.now))
        return [next_steps(turn, booking, names[booking.code]) for booking in parties]

    decisions = [decision for booking in day.counted for decision in _decisions(say, booking, names)]
    every = [step for each in steps(*_URGENT, "seated") for step in each]
    buttons = every + decisions
    if buttons[MOST_BUTTONS:]:
        first_steps = [step for each in steps(*_URGENT) for step in each[:1]]
        buttons = (first_steps[: max(MOST_BUTTONS - len(decisions), MOST_BUTTONS // 2)] + decisions)[:MOST_BUTTONS]
    live = (booking for bookings in groups.values() for booking in bookings if booking.live)
    opening = [button(HostAction(b.code, "show", b.terms), f"{clock_time(b.minute)} {names[b.code]}") for b in live]
    lists = (
        (say("sheet.pick_step"), [step for step in every if step not in buttons]),
        (say("sheet.pick_open"), opening),
    )
    return buttons, tuple(Choice(label, tuple(some[:MOST_OPTIONS])) for label, some in lists if some)
