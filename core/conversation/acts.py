"""Typed words that do what a button does, on a booking that the conversation makes plain."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.book.booking import Booking
from core.book.notes import added
from core.booking import allergies, calls, existing, focus, forget, group, reminders, waitlist
from core.booking.draft import Draft
from core.booking.request import advance
from core.conversation.scene import Scene
from core.flows.plan.flow import proposal
from core.flows.runs.control import stop
from core.flows.turn import Turn
from core.reading.reading import Reading


def as_anybody(scene: Scene, reading: Reading) -> bool:
    """What a person may say about somebody else's booking. False, with nothing said, if this is none of it."""
    turn, acts = scene.turn, reading.acts
    if not (acts or reading.notes or reading.intent == "cancel"):
        return False
    near = [*scene.in_thread, *(scene.tied if turn.message.addressed else ())]
    dinners = [booking for booking in near if booking.group]
    joined = list({booking.code: booking for booking in dinners if group.is_member(turn.user, booking)}.values())
    requests = [booking for booking in near if booking.call]
    if "in" in acts and dinners:
        group.count_in(turn, dinners[0], reading.notes)
    elif dinners and ("out" in acts or (joined and _cannot_come(scene, reading, joined[0]))):
        group.count_out(turn, (joined or dinners)[0])
    elif "my_diet" in acts and dinners:
        group.offer_diets(turn, (joined or dinners)[0], "")
    elif "claim_call" in acts and (unphoned := [b for b in requests if b.status == "requested"]):
        calls.claim(turn, unphoned[0])
    elif acts & {"they_confirmed", "they_offered", "they_declined"}:
        mine = scene.here or (scene.own if turn.message.addressed else [])
        return _record(turn, [b for b in (*mine, *requests) if calls.may_record(turn, b)], reading)
    elif joined and _only_notes(reading) and not scene.draft and not scene.here and not reading.code:
        for booking in scene.own if turn.place != joined[0].place else ():
            allergies.attach(turn, booking, reading.notes)
        group.add_diet(turn, joined, reading.notes)
    else:
        return False
    return True


def as_owner(scene: Scene, reading: Reading) -> bool:
    """False, with nothing said, if the message is none of these."""
    turn, acts = scene.turn, reading.acts
    if "forget_me" in acts and scene.draft and scene.draft.purpose == "forget":
        forget.erase(turn, scene.draft)
    elif "forget_me" in acts:
        forget.read_back(turn)
    elif "stop" in acts and stop(turn, None):
        pass
    elif "book_this" in acts and not scene.draft and (known := proposal(turn, None)):
        book_plan(turn, known)
    elif "late" in acts and (reading.complete or turn.message.addressed) and (next_up := _expected(scene, reading)):
        reminders.running_late(turn, next_up[0], reading.late_minutes)
    elif "open_group" in acts and not scene.draft and scene.own:
        _on_one(turn, focus.matching(turn, scene.here or scene.own, Reading(code=reading.code)), group.open_to_thread)
    elif "claim_call" in acts and (unphoned := [b for b in scene.own if b.status == "requested"]):
        _on_one(turn, unphoned, calls.claim)
    else:
        return _answers_us(scene, reading)
    return True


def book_plan(turn: Turn, known: Reading) -> None:
    turn.flow = "new"
    advance(turn, Draft(turn.user, turn.place), known)


def keep_allergies(scene: Scene, reading: Reading) -> Scene:
    """Whatever else a message does, an allergy in it goes on the booking in hand.

    A request or a change carries its own notes, and in somebody else's dinner thread it is a member's diet.
    """
    turn, draft = scene.turn, scene.draft
    sidetracks = reading.acts - {"greeting", "thanks", "waitlist"}
    carried = reading.intent in ("new", "modify", "availability", "battle", "plan") and not sidetracks
    if not reading.has_allergy or carried or (draft and draft.purpose in ("new", "modify")):
        return scene
    if any(booking.group and booking.owner != turn.user for booking in scene.in_thread):
        return scene
    meant = focus.matching(turn, scene.own, Reading(code=reading.code)) if reading.code else scene.here or scene.own
    for booking in meant:
        allergies.attach(turn, booking, reading.notes)
    return Scene(turn)


def _answers_us(scene: Scene, reading: Reading) -> bool:
    """A yes or a no to something that the bot asked of its own accord. A later question of a draft comes first."""
    turn, acts, draft = scene.turn, reading.acts, scene.draft
    if not acts & {"yes", "no", "never_mind", "still_coming"} or (draft and draft.asking and not draft.interrupted):
        return False
    others = (b for b in scene.own if b not in scene.here and (b.place == turn.place or not turn.place.thread))
    near = [*scene.here, *others]
    no = reading.complete and not reading.gives_details and bool(acts & {"no", "never_mind"})

    def agrees_to(booking: Booking) -> bool:
        same = focus.matching(turn, [booking], reading) and reading.party_size in (None, booking.party_size)
        alters = reading.party_change or reading.time_shift or reading.rejected
        return "yes" in acts and (reading.complete or bool(reading.notes)) and bool(same) and not alters

    offered = [b for b in (scene.own if turn.message.addressed else near) if b.on_offer(turn.now)]
    reminded = [booking for booking in near if booking.reminded and not booking.still_coming]
    asked = [booking for booking in near if booking.call and booking.call.volunteer]
    if offered and (no or agrees_to(offered[0])):
        noted = replace(offered[0], notes=added(offered[0].notes, reading.notes))
        (waitlist.pass_on if no else waitlist.take)(turn, noted)
    elif asked and (no or agrees_to(asked[0])):
        calls.answer_volunteer(turn, asked[0], accept=not no)
    elif "still_coming" in acts and not (reading.party_size or reading.party_change) and _expected(scene, reading):
        reminders.still_coming(turn, _expected(scene, reading)[0])
    elif reminded and agrees_to(reminded[0]):
        reminders.still_coming(turn, reminded[0])
    elif reminded and no and "no" in acts:
        turn.flow = "cancel"
        existing.read_back_cancel(turn, Draft(turn.user, turn.place, "cancel"), reminded[0])
    else:
        return False
    return True


def _cannot_come(scene: Scene, reading: Reading, dinner: Booking) -> bool:
    """From a member, "I can't make it" is about the dinner, unless it could be about a booking of their own."""
    about_it = not reading.names_booking and not reading.code and focus.matching(scene.turn, [dinner], reading)
    in_its_thread = dinner.place == scene.turn.place and not scene.here
    return reading.intent == "cancel" and bool(about_it) and not scene.draft and (in_its_thread or not scene.own)


def _record(turn: Turn, bookings: Sequence[Booking], reading: Reading) -> bool:
    """A table that stands confirmed is not undone by a stray "they're full": that takes a change or a cancellation."""
    described = Reading(code=reading.code, restaurant=reading.restaurant)
    named = focus.matching(turn, list({b.code: b for b in bookings}.values()), described)
    open_ones = [booking for booking in named if booking.status == "requested"]
    if "they_declined" in reading.acts and "they_offered" not in reading.acts:
        act: Callable[[Turn, Booking], None] = calls.record_declined
    else:

        def act(turn: Turn, booking: Booking) -> None:
            calls.record_time(turn, booking, reading, agreed="they_confirmed" in reading.acts)

    if open_ones:
        _on_one(turn, open_ones, act)
    elif bookings and turn.message.addressed:
        turn.flow = "modify"
        turn.answer(turn.say("call.nothing_open"))
    return bool(bookings)


def _on_one(turn: Turn, bookings: Sequence[Booking], act: Callable[[Turn, Booking], None]) -> None:
    if len(bookings) == 1:
        act(turn, bookings[0])
    else:
        turn.flow = "modify"
        turn.answer(turn.say("talk.say_where"), private=True)


def _expected(scene: Scene, reading: Reading) -> list[Booking]:
    """The bookings at which the writer is awaited, the likeliest first."""
    awaited = [b for b in scene.own if b.status in ("confirmed", "pending", "requested")]
    awaited = focus.matching(scene.turn, awaited, Reading(code=reading.code, dates=reading.dates))
    today = [booking for booking in awaited if booking.day == scene.turn.book.today(booking.restaurant)]
    first = today if "late" in reading.acts and today else scene.here
    return sorted(awaited, key=lambda booking: booking not in first)


def _only_notes(reading: Reading) -> bool:
    asks_for_a_table = reading.stated and reading.intent == "new"
    return bool(reading.notes) and not (asks_for_a_table or reading.times or reading.party_size)
