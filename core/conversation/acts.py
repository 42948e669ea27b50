"""Typed words that do what a button does, on a booking that the conversation makes plain."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.booking import calls, focus, forget, group, ledger, reminders, waitlist
from core.booking.booking import Booking
from core.booking.draft import Draft
from core.booking.merge import added
from core.booking.request import advance
from core.conversation.scene import Scene
from core.planning.flow import proposal
from core.reading.reading import Reading
from core.runs.control import stop
from core.turn import Turn


def as_anybody(scene: Scene, reading: Reading) -> bool:
    """What a person may say about somebody else's booking. False, with nothing said, if this is none of it."""
    turn, acts = scene.turn, reading.acts
    near = [*scene.in_thread, *(scene.tied if turn.message.addressed else ())] if acts or reading.notes else []
    dinners = [booking for booking in near if booking.group]
    joined = list({booking.code: booking for booking in dinners if group.is_member(turn.user, booking)}.values())
    requests = [booking for booking in near if booking.call]
    if "in" in acts and dinners:
        group.count_in(turn, dinners[0], reading.notes)
    elif "out" in acts and dinners:
        group.count_out(turn, (joined or dinners)[0])
    elif "my_diet" in acts and dinners:
        group.offer_diets(turn, (joined or dinners)[0], "")
    elif "claim_call" in acts and (unphoned := [b for b in requests if b.status == "requested"]):
        calls.claim(turn, unphoned[0])
    elif acts & {"they_confirmed", "they_offered", "they_declined"}:
        mine = scene.here or (scene.own if turn.message.addressed else [])
        return _record(turn, [b for b in (*mine, *requests) if calls.may_record(turn, b)], reading)
    elif joined and _only_notes(reading) and not scene.draft and not scene.here and not reading.code:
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
    elif "late" in acts and (next_up := _expected(scene, reading)):
        reminders.running_late(turn, _with_allergies(turn, next_up[0], reading), reading.late_minutes)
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


def _answers_us(scene: Scene, reading: Reading) -> bool:
    """A yes or a no to something that the bot said unasked. An open read-back comes first."""
    turn, acts = scene.turn, reading.acts
    if not acts & {"yes", "no", "never_mind", "still_coming"} or (scene.draft and scene.draft.asking):
        return False
    plain = reading.complete and not reading.gives_details
    yes, no = plain and "yes" in acts, plain and bool(acts & {"no", "never_mind"})
    near = [b for b in scene.own if b.place == turn.place or b in scene.here or not turn.place.thread]
    offered = [b for b in (scene.own if turn.message.addressed else near) if waitlist.on_offer(turn, b)]
    if (yes or no) and offered:
        (waitlist.pass_on if no else waitlist.take)(turn, offered[0])
    elif (yes or no) and (asked := [b for b in near if b.call and b.call.volunteer]):
        calls.answer_volunteer(turn, asked[0], accept=not no)
    elif "still_coming" in acts and not (reading.party_size or reading.party_change) and _expected(scene, reading):
        reminders.still_coming(turn, _with_allergies(turn, _expected(scene, reading)[0], reading))
    elif yes and (reminded := [b for b in near if b.reminded and not b.still_coming]):
        reminders.still_coming(turn, reminded[0])
    else:
        return False
    return True


def _record(turn: Turn, bookings: Sequence[Booking], reading: Reading) -> bool:
    named = focus.matching(turn, list({b.code: b for b in bookings}.values()), Reading(code=reading.code))
    named = focus.matching(turn, named, Reading(restaurant=reading.restaurant)) or named
    open_ones = [booking for booking in named if booking.status == "requested"] or named
    if "they_declined" in reading.acts and "they_offered" not in reading.acts:
        act: Callable[[Turn, Booking], None] = calls.record_declined
    else:

        def act(turn: Turn, booking: Booking) -> None:
            calls.record_time(turn, booking, reading, agreed="they_confirmed" in reading.acts)

    if open_ones:
        _on_one(turn, open_ones, act)
    return bool(open_ones)


def _on_one(turn: Turn, bookings: Sequence[Booking], act: Callable[[Turn, Booking], None]) -> None:
    if len(bookings) == 1:
        act(turn, bookings[0])
    else:
        turn.flow = "modify"
        turn.answer(turn.say("talk.say_where"), private=True)


def _expected(scene: Scene, reading: Reading) -> list[Booking]:
    """The bookings at which the writer is awaited, the likeliest first."""
    awaited = [b for b in scene.own if b.status in ("confirmed", "pending", "requested")]
    awaited = focus.matching(scene.turn, awaited, Reading(code=reading.code))
    if "late" in reading.acts:
        return awaited
    return sorted(awaited, key=lambda booking: booking not in scene.here)


def _with_allergies(turn: Turn, booking: Booking, reading: Reading) -> Booking:
    """An allergy is kept even when it is mentioned in passing."""
    allergies = tuple(note for note in reading.notes if note.kind == "allergy")
    if not allergies:
        return booking
    turn.asides.append(turn.say("call.mention_allergy" if booking.call else "new.allergy_noted"))
    return ledger.write(turn, replace(booking, notes=added(booking.notes, allergies)), "changed")


def _only_notes(reading: Reading) -> bool:
    asks_for_a_table = reading.stated and reading.intent == "new"
    return bool(reading.notes) and not (asks_for_a_table or reading.times or reading.party_size)
