"""Words in a poll's or a group's thread that were not understood. If they may have been meant, buttons are offered."""

from collections.abc import Sequence

from core.book.notes import allergies_in
from core.book.polls import Poll
from core.dialogue import team_commands as t
from core.dialogue.commands import Command
from core.dialogue.scene import Scene
from core.dialogue.shared_bookings import about_shared_booking
from core.guardrails.rules import MAX_LENGTH
from core.reading.message import Message
from core.reading.poll_cues import has, may_be_an_order
from core.reading.reading import Reading
from core.reading.votes import days_named, may_be_a_vote, read_vote


def not_understood(readings: Sequence[Reading], scene: Scene) -> list[Command]:
    poll, dinner = scene.poll, scene.invited_to
    is_here = poll or (dinner and dinner.place == scene.message.place)
    if not is_here or scene.runs.battle:
        return []
    message = Message(scene.message.text[:MAX_LENGTH], scene.context())
    asks_to_come = message.holds("vote.may_i") and not (readings[0].dates or readings[0].times or scene.top)
    if not asks_to_come and any(_is_other_business(reading, scene) for reading in readings):
        return []
    if poll:
        allergies = () if scene.here else allergies_in(readings[0].notes)
        kept = [t.CastVote(poll.code, diet=allergies)] if allergies else []
        return [*_in_a_poll(message, readings[0], scene, poll), *kept]
    if not dinner or "<@" in message.text or about_shared_booking(readings[0], scene):
        return []
    vote = read_vote(message, (dinner.day,))
    if vote and vote.answers.get(dinner.day) == ("yes" if dinner.member(scene.user) else "no"):
        return []  # that is how things stand
    return [t.OfferGroupButtons(dinner.code)] if vote or may_be_a_vote(message, (dinner.day,)) else []


def _in_a_poll(message: Message, reading: Reading, scene: Scene, poll: Poll) -> list[Command]:
    organises, to_a_colleague = scene.user == poll.organiser, "<@" in message.text and not scene.message.addressed
    if organises and has(message, "hand_over") and not to_a_colleague:
        return [t.OfferPoll(poll.code, scene.message.mentions)]
    if to_a_colleague or (scene.here and scene.hearing == "always"):
        return []
    if organises and (may_be_an_order(message) or has(message, "tie")):
        return [t.OfferPollButtons(poll.code, as_organiser=True)]
    if may_be_a_vote(message, poll.days):
        return [t.OfferPollButtons(poll.code, names_a_day=bool(days_named(message, poll.days)))]
    is_courtesy = reading.acts & {"thanks", "greeting"} or (reading.stated and reading.intent == "help")
    return [t.OfferPollButtons(poll.code, organises)] if scene.hearing == "always" and not is_courtesy else []


def _is_other_business(reading: Reading, scene: Scene) -> bool:
    """Something that the bot would answer well in any thread."""
    if scene.hearing == "bystander":
        return False
    about_a_booking = reading.intent in ("cancel", "modify", "lookup") and (scene.own or reading.intent == "lookup")
    wants_a_table = reading.party_size or (reading.stated and reading.intent in ("availability", "battle", "plan"))
    asks = any(question.topic for question in reading.questions) or reading.acts & {"person", "forget_me", "late"}
    return bool(about_a_booking or wants_a_table or asks or reading.code or reading.retractions or scene.top)
