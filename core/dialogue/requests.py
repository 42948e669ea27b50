"""A message that starts something: a booking, a change, a cancellation, a note or a look-up."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import PERSONAL, Note, added, allergies_in, wishes_in, without
from core.dialogue import commands as c
from core.dialogue.booking_filter import BookingFilter, is_at
from core.dialogue.colleagues import asks_after_a_colleagues, colleagues_allergy
from core.dialogue.commands import Command, Purpose
from core.dialogue.edits import details_in, edits, notes_in, only_allergies
from core.dialogue.frames import NewBooking
from core.dialogue.open_question import for_booking, for_bookings
from core.dialogue.recall import needs_mentioned, recalled, said_before
from core.dialogue.scene import Scene
from core.dialogue.series_requests import cancel_several, change_several, series_in_hand
from core.reading.reading import MEALS, Details, Reading, picked
from core.reading.topics import foods_in, holds

_VALUES = ("value.date", "value.time", "value.party")


def request(reading: Reading, scene: Scene) -> list[Command]:
    if reading.stated and reading.intent == "cancel":
        return _cancel(reading, scene)
    if "never_mind" in reading.acts and scene.here and not (scene.top or reading.gives_details or reading.retractions):
        return [c.StartCancel(scene.here[0].code)] if scene.hearing == "always" else []  # the rest is only the reason
    if reading.intent == "lookup" and _was_never_booked(reading, scene):
        return [c.Say("none_like_that"), *new_booking(replace(reading, intent="new"), scene, None)]
    if asks_after_a_colleagues(reading, scene):
        return [c.Say("colleagues_card"), *_allergies_beside(reading, scene)]
    if reading.intent == "lookup" or (reading.code and not reading.stated and not edits(reading, scene)):
        taken_back = _note(replace(reading, notes=(), unread=()), scene) if reading.takes_back else []
        return [c.ListBookings(BookingFilter.of(reading)), *taken_back, *_allergies_beside(reading, scene)]
    if reading.intent == "availability" and not reading.times and not _is_a_what_if(reading, scene):
        earlier = recalled(reading, said_before(scene), scene)
        known = [c.SetDetails(earlier)] if earlier != Details() else []
        return [c.StartBooking(), *known, c.ShowFreeTimes(reading.details), *edits(reading.without_details(), scene)]
    if "waitlist" in reading.acts and not reading.gives_details and [bool(b.call) for b in scene.here] == [True]:
        return [c.Say("all_set", scene.here[0].code)]  # on the restaurant's own list, it is still a request
    is_only_a_day = replace(reading.details, dates=()) == Details() and reading.dates and not reading.notes
    if "no" in reading.acts and is_only_a_day and (kept := scene.matching(BookingFilter(dates=reading.dates))):
        return [c.Say("all_set", kept[0].code)]  # "don't cancel Friday"
    if pointed_at := colleagues_allergy(reading, scene):
        return [pointed_at, *(request(replace(reading, notes=()), scene) if reading.gives_values else [])]
    if commands := change_several(reading, scene):
        return commands
    if _tries_again(reading, scene):
        return [c.StartBooking(), c.TryAgain(), *edits(replace(reading, restaurant=None), scene)]
    if _is_new(reading, scene):
        expects_one = (
            reading.stated and reading.intent == "modify" and not (scene.own or scene.turned_down or scene.top)
        )
        corrects_itself = "instead" in reading.hints and reading.is_whole_request and not reading.names_booking
        warning = [c.Say("none_to_change")] if expects_one and not corrects_itself else []
        return [*warning, *new_booking(reading, scene, Request.of(scene.here[0]) if scene.here else None)]
    if (reading.stated and reading.intent == "modify") or details_in(reading).gives_values:
        return _change(reading, scene)
    return _note(reading, scene)


def new_booking(reading: Reading, scene: Scene, beside: Request | None) -> list[Command]:
    """`beside` is the table that was last spoken of, from which "another" and "the same" take what they leave out."""
    draft = scene.draft if isinstance(scene.draft, NewBooking) and not scene.draft.as_staff else None
    beside = draft.request if draft else beside
    said = said_before(scene)
    carried = recalled(reading, said, scene)
    if beside:
        another, hints = "another" in reading.hints, reading.hints
        if "as_last_time" in hints:  # "the same again", of the table in hand
            hints |= {"same_time", "same_party"}
        says_when = reading.meal or replace(reading.details, party_size=None).gives_values
        if another and reading.party_size and not says_when:
            hints |= {"same_time"}  # "and a second table for the other six"
        same_day = (
            beside.day and ("same_day" in hints or another or reading.day_shift) and not (reading.dates or reading.span)
        )
        if beside.day and reading.span and not reading.dates and {"same_time", "same_party"} & hints:
            reading = _on_the_same_weekday(reading, beside.day)
        carried = Details(
            restaurant=beside.restaurant if another or hints & {"same_day", "same_time", "same_party"} else None,
            dates=(beside.day,) if beside.day and same_day else (),
            times=(beside.minute,) if beside.minute is not None and "same_time" in hints else (),
            party_size=beside.party_size if "same_party" in hints else None,
            guest_name=name if (name := scene.context().guest_name) not in ("", scene.message.name) else None,
        )
    usual: list[Command] = [c.RepeatLastVisit()] if "as_last_time" in reading.hints and not beside else []
    kinds = {note.kind for note in reading.notes}
    if needs := tuple(note for note in needs_mentioned(said, scene) if note.kind not in kinds):
        usual.append(c.AddNotes(needs))
    if reading.restaurant and not (draft or "another" in reading.hints):
        replaces = "instead" in reading.hints
        usual.insert(0, c.CarryOver(replaces or reading.hints >= {"same_day", "same_time"}, replaces))
    only_a_time = bool(reading.times) and not (reading.dates or reading.party_size or reading.restaurant or beside)
    # A model has filled it all in from the turns before.
    is_recalled = reading.is_whole_request and not (beside or any(holds(reading.text, kind) for kind in _VALUES))
    start = c.StartBooking(
        maybe_instead=draft is not None and "another" not in reading.hints,
        after_all=("revives" in reading.hints or only_a_time or is_recalled) and not draft,
    )
    return [start, *([c.SetDetails(carried)] if carried != Details() else []), *edits(reading, scene), *usual]


def _was_never_booked(reading: Reading, scene: Scene) -> bool:
    """They ask after a table with its day, time and party, and have none at all."""
    is_whole = reading.dates and reading.times and reading.party_size and not reading.code
    return bool(is_whole) and not (scene.own or scene.joined or scene.top)


def _tries_again(reading: Reading, scene: Scene) -> bool:
    """ "Try the next day", once a restaurant has said no."""
    ended = scene.turned_down
    if not ended or scene.draft or reading.code or reading.names_booking or "restaurant" in reading.rejected:
        return False
    is_another_time = reading.dates or reading.day_shift or reading.times or reading.time_shift
    return bool(is_another_time) and is_at(scene.directory, ended, reading.restaurant or ended.restaurant)


def _on_the_same_weekday(reading: Reading, day: date) -> Reading:
    """ "The same again next week"."""
    first, last = reading.span or (day, day)
    same = first + timedelta((day.weekday() - first.weekday()) % 7)
    is_one_week = same <= last < same + timedelta(7)
    return replace(reading, dates=(same,), span=None) if is_one_week and same != day and not reading.wish else reading


def _is_a_what_if(reading: Reading, scene: Scene) -> bool:
    """ "Would there be room at 8 instead?" and "could you fit six?" are about the table that they have."""
    if reading.intent != "availability" or not scene.here or "another" in reading.hints or reading.span:
        return False
    booking = scene.here[0]
    other_time = bool(reading.times) and booking.minute not in reading.times
    other_party = reading.party_size not in (None, booking.party_size)
    is_that_table = set(reading.dates) <= {booking.day} and not (other_time and other_party)
    return is_that_table and bool(reading.times or (other_party and not reading.dates))


def _is_new(reading: Reading, scene: Scene) -> bool:
    """Details that state no intent are about the booking in hand, if there is one and they are not a whole request."""
    details = details_in(reading)
    if reading.stated and reading.intent in ("new", "availability"):
        # "Could we have a table by the window?", where they have one, asks for no second.
        if _is_a_what_if(reading, scene):
            return False
        adds_to_it = notes_in(reading, scene) or details.guest_name
        is_a_wish = scene.here and adds_to_it and not replace(details, guest_name=None).gives_values
        return not is_a_wish or "another" in reading.hints
    if reading.code or reading.takes_back or (reading.names_booking and reading.intent == "modify"):
        return False
    if not scene.own or (scene.turned_down and details.restaurant):
        for_a_table = details.gives_values or bool(details.meal) or "waitlist" in reading.acts
        return for_a_table or (bool(reading.notes) and not scene.joined)
    if "another" in reading.hints and details.day_shift and not reading.stated:  # "the week after too"
        return True
    if reading.intent == "modify" or not details.gives_values:
        return False
    if (
        reading.is_whole_request
        or (reading.repeat and reading.times and reading.party_size)
        or ("another" in reading.hints and bool(details.dates or details.times))
    ):
        return True
    if _picked_by_day(reading, scene):
        return False
    elsewhere = details.restaurant and not scene.matching(BookingFilter(restaurant=details.restaurant), scene.here)
    only_a_name = not replace(details, guest_name=None).gives_values
    return not only_a_name and (not scene.here or bool(elsewhere))


def _allergies_beside(reading: Reading, scene: Scene) -> list[Command]:
    """Those in a look-up go on the open draft, on a booking, or else on a new draft. A new wish is offered too."""
    has_a_table = scene.here or scene.draft
    wishes = without(reading.notes, scene.context().notes) if has_a_table and not reading.complete else ()
    noted = [note for booking in scene.own for note in allergies_in(booking.all_notes)]
    notes = (note for note in added(allergies_in(reading.notes), wishes) if not _only_refers(note, noted))
    allergies = replace(reading, notes=tuple(notes), unread=())
    if not allergies.notes:
        return []
    if isinstance(scene.draft, NewBooking):
        return [c.AddNotes(allergies.notes)]
    return _note(allergies, scene) or [c.StartBooking(), c.AddNotes(allergies.notes)]


def _only_refers(note: Note, noted: Sequence[Note]) -> bool:
    """ "With the allergy" gives none. The word before のアレルギー may be a food, unless it names whoever wrote one."""
    text = note.text.casefold()
    names = (each.author_name.casefold() for each in noted if each.author)
    is_theirs = any(f"{name}{title}のアレルギー" in text for name in names for title in ("", "さん"))
    return bool(noted) and (is_theirs or holds(text, "link.whose_allergy")) and not foods_in(text)


def _picked_by_day(reading: Reading, scene: Scene) -> list[Booking]:
    """The Thursday of "Thursday is only 2 people" says which booking, as they have one then and say more."""
    says_more = replace(reading, dates=()).gives_details or reading.takes_back or notes_in(reading, scene)
    names_a_day = reading.dates and not reading.which_dates and "new_day" not in reading.hints
    return scene.matching(BookingFilter(dates=reading.dates)) if names_a_day and says_more else []


def _picked_by_place(reading: Reading, scene: Scene) -> list[Booking]:
    """ "The last one" of a series, or "the first one" of those that were made in this thread."""
    in_thread = sorted((each for each in scene.own if each.place == scene.message.place), key=lambda b: b.starts_at)
    has_no_other_way = in_thread[1:] and not (reading.dates or reading.which_dates or reading.times or reading.code)
    series, place = series_in_hand(scene) or (in_thread if has_no_other_way else []), reading.choice
    return [] if reading.wish else list(picked(series, place))


def _picked_by_meal(reading: Reading, scene: Scene) -> list[Booking]:
    """ "The lunch", where the booking in hand is a dinner."""
    found = [booking for booking in scene.own if reading.meal and booking.minute in MEALS[reading.meal]]
    return [] if any(booking in found for booking in scene.here) or series_in_hand(scene) else found


def _in_its_week(reading: Reading, day: date) -> tuple[date, ...]:
    """The reader could not know whose week a bare weekday is in."""
    if not reading.bare_weekday:
        return reading.dates
    return tuple(day + timedelta(each.weekday() - day.weekday()) for each in reading.dates[:1])


def _change(reading: Reading, scene: Scene) -> list[Command]:
    which = BookingFilter(restaurant=reading.restaurant, dates=reading.which_dates, times=reading.which_times)
    if found := _picked_by_place(reading, scene):
        reading = replace(reading, dates=_in_its_week(reading, found[0].day))
    elif found := _picked_by_day(reading, scene):
        reading = replace(reading, dates=(), meal=reading.meal if reading.times else None)
    elif reading.gives_values and not (which or reading.times) and len(found := _picked_by_meal(reading, scene)) == 1:
        reading = replace(reading, meal=None)
    elif which:
        found = scene.matching(which) or (list(scene.own) if len(scene.own) == 1 and not reading.which_dates else [])
    else:
        found = _holding_notes(reading, scene) or scene.here or list(scene.own)
    meant = scene.matching(BookingFilter(reading.code)) if reading.code else found
    if reading.code and meant and scene.here and meant[0] not in scene.here and scene.here[0].day in reading.dates:
        days = _in_its_week(reading, meant[0].day)  # the reader went by the booking in hand
        reading = replace(reading, dates=days) if days[0] >= scene.today(meant[0].restaurant) else reading
    changes = edits(reading, scene, "")
    start = c.StartChange("", tentative=scene.hearing == "owner" and not reading.stated)
    then = changes if changes and only_allergies(changes) else [start, *changes]
    if not reading.stated and not changes and found:
        return []
    only_values = Details(times=reading.times, party_size=reading.party_size)
    says_no_more = changes == [c.SetDetails(only_values)] and scene.hearing == "always" and len(meant) == 1
    if says_no_more and scene.leaves_as_it_is(reading, meant[0]):  # one in and one out, or "so it was at five"
        return [c.Say("all_set", meant[0].code)]
    return _on_one("modify", found, then, reading, scene)


def _cancel(reading: Reading, scene: Scene) -> list[Command]:
    if commands := cancel_several(reading, scene):
        return commands
    which, notes = BookingFilter.of(reading), notes_in(reading, scene)
    in_its_thread = scene.here if scene.message.place.thread and "every" not in reading.hints else []
    meant = _picked_by_place(reading, scene) or _picked_by_meal(reading, scene) or in_its_thread or list(scene.own)
    found = scene.matching(which) if which else meant
    if not found and which.dates and which.restaurant and not scene.directory.find(which.restaurant):
        found = scene.matching(replace(which, restaurant=None), series_in_hand(scene))  # it is where they are instead
    allergies = [c.AddOwnNotes("", allergies_in(notes))] if allergies_in(notes) else []
    return _on_one("cancel", found, [*allergies, c.StartCancel("", wishes_in(notes))], reading, scene)


def _note(reading: Reading, scene: Scene) -> list[Command]:
    """A message that only adds notes or takes them back."""
    changes = edits(reading.without_details(), scene, "")
    if not changes or not (scene.own or scene.joined or reading.code):
        return []
    personal = any(note.kind in PERSONAL for note in reading.notes)
    candidates = [*scene.own, *(scene.joined if personal else ())]
    named = scene.matching(BookingFilter(dates=reading.dates), candidates) if reading.dates else []
    everywhere = candidates if "every" in reading.hints else []
    found = _holding_notes(reading, scene) or everywhere or named or scene.here or candidates
    if not found and not reading.code:
        return []
    series = series_in_hand(scene)
    if only_allergies(changes) and not (named or reading.code) and all(booking in series for booking in found):
        return for_bookings(tuple(changes), series)
    if scene.hearing == "owner" and not reading.stated and not reading.retractions and not only_allergies(changes):
        changes.insert(0, c.StartChange("", tentative=True))
    return _on_one("note", found, changes, reading, scene)


def _holding_notes(reading: Reading, scene: Scene) -> list[Booking]:
    unwanted = {retraction.note for retraction in reading.retractions}
    holding = [booking for booking in scene.own if unwanted & set(booking.notes)]
    return [booking for booking in holding if booking in scene.here] or holding


def _on_one(
    purpose: Purpose, found: Sequence[Booking], then: list[Command], reading: Reading, scene: Scene
) -> list[Command]:
    if reading.code:
        return for_booking(tuple(then), reading.code)
    if len(found) == 1 or (found and "every" in reading.hints):
        return for_bookings(tuple(then), found)
    if not found and not scene.own:
        return [c.Say("colleagues_table" if scene.others_here else "no_bookings")]
    return [c.AskWhichBooking(purpose, tuple(b.code for b in found or scene.own), tuple(then), matched=bool(found))]
