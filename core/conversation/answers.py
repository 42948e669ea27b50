"""A message from somebody who has a draft open: an answer, a correction, a yes or a no."""

from dataclasses import replace

from core.book.booking import Booking
from core.book.notes import allergies_in
from core.booking import calls, existing, focus, forget, request
from core.booking import draft as drafts
from core.booking.draft import Draft
from core.booking.merge import merge
from core.conversation.scene import Scene
from core.flows.host import closing
from core.flows.turn import Turn
from core.guardrails.consent import consent
from core.reading.reading import Reading


def is_about(scene: Scene, draft: Draft, reading: Reading) -> bool:
    """Whether the message belongs to the draft, or leaves it to start something else."""
    if reading.intent in ("lookup", "battle", "plan") and not (reading.acts & {"yes", "no"} or reading.notes):
        return draft.asking == ("booking",) and bool(reading.code)
    if draft.asking == ("booking",):
        return not reading.stated or reading.intent == draft.purpose or reading.intent in ("help", "off_topic")
    if reading.code and reading.code != draft.code:
        return False
    fresh = reading.intent == "new" and reading.stated and "yes" not in reading.acts
    if draft.by_staff and fresh and reading.dates and reading.party_size and not scene.turn.private:
        return False  # not a `/host` command, but a table for themselves
    match draft.purpose:
        case "new" if reading.intent in ("modify", "cancel") and reading.stated and not draft.by_staff:
            return not _names_a_booking(scene, draft, reading)
        case "new":
            return True
        case "modify":
            whole = bool(reading.dates and reading.party_size)
            return not (fresh and whole) and (reading.intent != "cancel" or bool(reading.acts & {"no", "never_mind"}))
        case "cancel" if _other_booking(scene, draft, reading):
            return True
        case "cancel" if reading.intent == "cancel":
            booking = scene.turn.tx.bookings.get(draft.code or "")
            return booking is not None and bool(focus.matching(scene.turn, [booking], reading))
        case "call_time":
            return reading.intent != "cancel" and not fresh
    return not fresh and not (reading.stated and reading.intent in ("modify", "cancel", "availability"))


def respond(scene: Scene, draft: Draft, reading: Reading) -> None:
    turn = scene.turn
    turn.flow = turn.flow or draft.flow
    turn.private |= draft.private
    if reading.choice and not reading.gives_details and reading.choice <= len(draft.offers):
        reading = draft.offers[reading.choice - 1]
    elif "yes" in reading.acts and not reading.gives_details and (only := _only_offer(draft)):
        reading = only
    acts = reading.acts
    gives_up = "never_mind" in acts or (reading.intent == "cancel" and draft.purpose == "new" and "no" not in acts)
    if gives_up and (reading.intent == "cancel" or not reading.gives_details):
        discard(turn, draft)
    elif other := _other_booking(scene, draft, reading):
        existing.begin(turn, draft, Reading(code=other.code))
    elif draft.purpose in ("new", "modify") and draft.asking != ("booking",):
        _work_on(turn, draft, reading)
    elif "no" in acts and not reading.gives_details:
        discard(turn, draft)
    elif draft.asking == ("booking",):
        existing.choose(turn, draft, reading)
    elif draft.purpose == "call_time":
        _take_time(turn, draft, reading)
    elif draft.purpose == "cancel" and reading.gives_details and reading.intent != "cancel" and "yes" not in acts:
        turn.flow = "host" if draft.by_staff else "modify"  # "no, make it Sunday instead"
        request.advance(turn, replace(draft, purpose="modify"), reading)
    else:
        asks = turn.message.text.rstrip().endswith(("?", "？"))
        repeats_it = draft.purpose == "cancel" and reading.intent == "cancel" and reading.complete and not asks
        settle(turn, draft, agreed=repeats_it or (_agrees(reading) and not reading.mild))


def settle(turn: Turn, draft: Draft, *, agreed: bool) -> None:
    """Carry out what was read back; or, without the owner's plain yes to it, read it back again."""
    shown = draft.token if draft.asking == ("confirm",) else None
    agreed = consent(turn.user, draft.user, shown, draft.token if agreed else None).passed
    booking = turn.tx.bookings.get(draft.code) if draft.code else None
    if draft.purpose == "closure":
        closing.close(turn, draft, confirmed=agreed, ask_anyway=True)
    elif draft.by_staff and turn.directory.find(draft.restaurant) not in turn.directory.staffed_by(turn.user):
        drafts.drop(turn, draft)
        turn.answer(turn.say("host.staff_only"))
    elif draft.purpose == "forget":
        forget.erase(turn, draft) if agreed else forget.read_back(turn)
    elif draft.purpose == "cancel" and booking:
        (existing.cancel if agreed else existing.read_back_cancel)(turn, draft, booking)
    elif agreed:
        request.commit(turn, draft)
    else:
        request.advance(turn, draft, Reading())


def discard(turn: Turn, draft: Draft) -> None:
    drafts.drop(turn, draft)
    others = draft.purpose == "new" and not draft.by_staff and focus.own(turn)
    text = turn.say(f"talk.dropped.{draft.purpose}")
    if draft.code and allergies_in(draft.notes):
        text = turn.say.sentences(text, turn.say("change.allergy_stays"))
    turn.answer(turn.say.sentences(text, turn.say("talk.others_stand", count=len(others)) if others else ""))


def _work_on(turn: Turn, draft: Draft, reading: Reading) -> None:
    merged = merge(turn, draft, reading)
    changes = merged.substance != draft.substance or bool(merged.day_options or merged.time_options)
    changes = changes or bool(reading.impossible) or "waitlist" in reading.acts
    says_more = changes or reading.gives_details or reading.meal or reading.questions or reading.acts - {"no"}
    turned_away = draft.full_at is not None and draft.minute is None
    if not changes and _agrees(reading) and draft.asking == ("confirm",):
        settle(turn, draft, agreed=True)
    elif not changes and "no" in reading.acts and draft.asking == ("confirm",) and draft.purpose == "new":
        drafts.keep(turn, draft)
        turn.answer(turn.say("talk.what_then"))
    elif not changes and "no" in reading.acts and (draft.purpose == "modify" or not draft.asking or turned_away):
        discard(turn, draft)
    elif says_more or reading.stated:
        request.advance(turn, replace(draft, misses=0), reading)
    else:
        turn.asides.append(turn.say("talk.no_problem" if "no" in reading.acts else "talk.missed"))
        request.advance(turn, replace(draft, misses=draft.misses + 1), reading)


def _take_time(turn: Turn, draft: Draft, reading: Reading) -> None:
    booking = turn.tx.bookings.get(draft.code or "")
    if not booking or not booking.live or not calls.may_record(turn, booking):
        discard(turn, draft)
    elif reading.times or reading.dates or reading.time_shift:
        drafts.drop(turn, draft)
        calls.record_time(turn, booking, reading, agreed=True)
    else:
        calls.ask_time(turn, booking)


def _agrees(reading: Reading) -> bool:
    """A yes with words after it that nobody understood may be a "yes, if"."""
    return "yes" in reading.acts and "no" not in reading.acts and reading.complete


def _only_offer(draft: Draft) -> Reading | None:
    """What a bare yes must mean, when the last card offered one thing."""
    return draft.offers[0] if len(draft.offers) == 1 and draft.offers[0].acts != {"yes"} else None


def _other_booking(scene: Scene, draft: Draft, reading: Reading) -> Booking | None:
    """ "No, Saturday" picks another booking, where the guest has one that day and does not speak of moving."""
    corrects = reading.intent != "modify" and (draft.purpose == "cancel" or reading.names_booking)
    if not draft.code or draft.by_staff or draft.purpose == "call_time" or not corrects or not reading.dates:
        return None
    found = focus.matching(scene.turn, scene.own, Reading(dates=reading.dates, times=reading.times))
    return found[0] if len(found) == 1 and found[0].code != draft.code else None


def _names_a_booking(scene: Scene, draft: Draft, reading: Reading) -> bool:
    """With a new draft open, "change it" and "cancel" mean the draft, unless the words point at a booking."""
    if reading.which_dates or reading.which_times:
        described = Reading(dates=reading.which_dates, times=reading.which_times)
        return bool(focus.matching(scene.turn, scene.own, described)) and draft.day not in reading.which_dates
    return reading.names_booking and bool(scene.own if draft.missing else scene.here)
