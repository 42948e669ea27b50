"""Sends a message that has been read to its flow."""

from dataclasses import replace

from core.booking import existing, questions, request
from core.booking.draft import Draft
from core.booking.free_times import list_free
from core.conversation import acts, answers
from core.conversation.scene import Scene
from core.flows.battle import flow as battle
from core.flows.plan import flow as planning
from core.flows.turn import Turn
from core.reading.reading import Reading


def respond(scene: Scene, reading: Reading) -> None:
    turn, draft = scene.turn, scene.draft
    if acts.as_owner(scene, reading):
        return
    if reading.intent == "off_topic" and not reading.has_allergy and not reading.acts - {"yes", "no"}:
        if not (draft and turn.message.addressed):
            _off_topic(turn)
            return
        turn.flow = "off_topic"
        if reading.stated:
            turn.asides.append(turn.say("talk.off_topic"))
        reading = Reading(stated=reading.stated)
    if _side_matters(scene, reading):
        return
    if reading.intent == "availability" and not reading.times and (not draft or draft.purpose in ("new", "modify")):
        turn.flow, turn.private = "availability", bool(draft and draft.private)
        list_free(turn, draft if draft and draft.asking != ("booking",) else Draft(turn.user, turn.place), reading)
    elif draft and answers.is_about(scene, draft, reading):
        answers.respond(scene, draft, reading)
    else:
        _begin(scene, reading)


def _side_matters(scene: Scene, reading: Reading) -> bool:
    """Answer questions and pleasantries. True if there is nothing else in the message, and the draft is as it was."""
    turn, draft = scene.turn, scene.draft
    restaurant = reading.restaurant or scene.restaurant
    asks = bool(reading.questions) or reading.intent == "question"
    if "person" in reading.acts:
        turn.asides.append(questions.fetch_person(turn, restaurant))
    elif asks and reading.intent not in ("battle", "plan"):
        turn.asides += questions.answers(turn, reading, restaurant)
    only_asks = reading.intent in ("question", "help") and not reading.acts & {"yes", "no", "never_mind", "waitlist"}
    if not only_asks or reading.has_allergy or (draft and reading.choice):
        return False
    if not turn.asides:
        pleasantry = next((act for act in ("thanks", "greeting", "late", "open_group") if act in reading.acts), None)
        if draft and not pleasantry and not reading.stated:
            return False
        if draft and pleasantry == "greeting":
            return not turn.message.addressed  # "hi Ben"
        if not turn.message.addressed and not draft and pleasantry != "thanks" and not reading.stated:
            return True
        turn.asides.append(turn.say(f"talk.{pleasantry or 'help'}"))
    turn.flow = "question" if asks else "help"
    if draft and draft.asking:
        answers.respond(scene, draft, Reading(stated=True))
    else:
        turn.answer("")
    return True


def _begin(scene: Scene, reading: Reading) -> None:
    turn = scene.turn
    match _purpose(scene, reading):
        case "battle":
            battle.start(turn, reading.subject)
        case "plan":
            planning.start(turn, reading.subject)
        case "lookup":
            existing.list_own(turn, reading)
        case "modify" | "cancel" as purpose:
            turn.flow = purpose
            if scene.draft and scene.draft.purpose == "new" and not scene.draft.missing:
                turn.asides.append(turn.say("talk.set_aside"))
            staff = bool(scene.draft and scene.draft.by_staff and scene.draft.code)
            code = reading.code or (scene.draft.code if scene.draft and not reading.which_dates else None)
            existing.begin(turn, Draft(turn.user, turn.place, purpose, by_staff=staff), replace(reading, code=code))
        case "new":
            turn.flow = "new"
            request.advance(turn, Draft(turn.user, turn.place), reading)
        case _ if turn.message.addressed or turn.asides or "never_mind" in reading.acts:
            turn.flow = "help"
            turn.answer("" if turn.asides else turn.say("talk.nothing_open"))
        case _ if reading.acts & {"yes", "no"} and reading.complete and "thanks" in reading.acts:
            turn.flow = "help"
            turn.answer(turn.say("talk.thanks"))


def _purpose(scene: Scene, reading: Reading) -> str | None:
    """With no draft to belong to, details that state no intent are about the booking in hand, or are a new one."""
    if reading.stated and reading.intent not in ("help", "question", "off_topic"):
        if reading.intent == "modify" and not scene.own and not reading.code and not reading.names_booking:
            return "new" if reading.gives_details else "modify"
        return "new" if reading.intent == "availability" else reading.intent
    if reading.code:
        return "modify" if reading.gives_details else "lookup"
    if not reading.gives_details and "waitlist" not in reading.acts:
        return None
    only_a_day = reading.intent != "modify" and not replace(reading, dates=(), span=None).gives_details
    if not scene.turn.message.addressed and (only_a_day or not reading.complete) and not reading.has_allergy:
        return None  # "can't wait for Friday"
    whole = sum(map(bool, (reading.dates, reading.times, reading.party_size))) == 3 or reading.restaurant
    only_notes = not replace(reading, notes=()).gives_details and bool(reading.notes)
    if (scene.here and not whole) or (scene.own and (only_notes or reading.intent == "modify")):
        return "modify"
    return "new"


def _off_topic(turn: Turn) -> None:
    if turn.message.addressed:
        turn.flow = "off_topic"
        turn.answer(turn.say("talk.off_topic"))
