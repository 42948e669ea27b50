"""Words about a poll or a hand-over. Each function gives an empty list if the message is about something else."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from core.book.groups import seats_of
from core.book.notes import PERSONAL, allergies_in
from core.book.polls import Poll
from core.dialogue import commands as c
from core.dialogue import team_commands as t
from core.dialogue.absentees import somebody_out, voters_out
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.commands import Command
from core.dialogue.frames import NewBooking
from core.dialogue.open_question import on_one_of
from core.dialogue.scene import Scene
from core.dialogue.team_doubts import not_understood
from core.dialogue.team_frames import PollBooking, PollDays
from core.guardrails.rules import MAX_LENGTH
from core.reading.message import Message
from core.reading.poll_cues import has
from core.reading.poll_talk import Proposal, TeamReading, read_request, read_team_talk
from core.reading.reading import Details, Reading
from core.reading.votes import Vote, day_picked

_SENTENCE = re.compile(r"[^.!。！\n]+")


def team_requests(readings: Sequence[Reading], scene: Scene) -> list[Command]:
    reading = readings[0]
    if isinstance(scene.frame, PollDays) and (commands := _days_for_the_poll(reading, scene, scene.frame)):
        return commands
    if commands := _answer_to_invitation(reading, scene):
        return commands
    if scene.poll and (commands := _casting_vote(reading, scene, scene.poll)):
        return commands
    if scene.poll and (commands := _order_beside_an_absence(scene, scene.poll)):
        return commands
    if isinstance(reading, TeamReading) and (commands := _on_its_topic(reading, scene)):
        return commands
    if (commands := somebody_out(reading, scene)) or scene.is_busy:
        return commands
    is_free = len(readings) == 1 and not scene.top and not scene.here
    if scene.poll and is_free and (commands := _beside_the_poll(reading, scene, scene.poll)):
        return commands
    return not_understood(readings, scene)


def edited_vote(scene: Scene) -> list[Command]:
    """Editing one's latest answer replaces it. An edit to anything older must not undo what came after."""
    poll, message = scene.poll, scene.message
    if not poll or poll.ballot(scene.user).message not in ("", message.edits) or scene.user == poll.organiser:
        return []
    reading = read_team_talk(Message(message.text[:MAX_LENGTH], scene.context()))
    return [t.CastVote(poll.code, reading.vote, reading.own_notes)] if reading and reading.vote != Vote() else []


def _on_its_topic(reading: TeamReading, scene: Scene) -> list[Command]:
    poll = scene.poll
    match reading.topic:
        case "hand_over":
            return _hand_over(reading, scene)
        case "open" if scene.hearing == "always" or (scene.hearing == "owner" and reading.firm):
            days = reading.proposal.days
            if "open_group" in reading.acts and days and scene.matching(BookingFilter(dates=days)):
                return []
            is_booked = scene.matching(BookingFilter(dates=days), scene.here) if len(days) < 2 else []
            if is_booked and reading.counts_heads and not scene.top:
                return _who(reading, scene)
            return _start(reading.proposal, scene)
        case "who":
            return _who(reading, scene)
        case "diets" if scene.hearing == "always":  # or else it is put to the colleagues
            return _who(reading, scene)
        case "standings" if poll and (scene.hearing == "always" or scene.user == poll.organiser):
            return [t.ShowPoll(poll.code)]
    if poll and reading.vote.goes_along and scene.user != poll.organiser:
        return [t.CastVote(poll.code, reading.vote, reading.own_notes)]
    if poll and (commands := _order(reading, scene, poll)):
        return commands
    if reading.vote == Vote() or (poll and reading.topic == "book"):
        return []
    if not poll:
        return _rsvp(reading, scene)
    if scene.here and not reading.vote.firm:
        return []
    questions = tuple(question for question in reading.questions if question.topic and scene.hearing == "always")
    asked = [c.AskVenue(questions, poll.restaurant)] if questions else []
    return [t.CastVote(poll.code, reading.vote, reading.own_notes), *asked]


def _casting_vote(reading: Reading, scene: Scene, poll: Poll) -> list[Command]:
    """Once voting is over, called a tie or said to be decided, the day that the organiser names is the one to book."""
    if scene.user != poll.organiser or scene.is_busy or scene.hearing == "to_somebody_else":
        return []
    proposal = Proposal(details=Details(times=reading.times))
    if isinstance(reading, TeamReading) and reading.topic != "vote":
        proposal = reading.proposal
        if reading.topic != "book" or "another" in reading.hints or not set(proposal.days) <= set(poll.days):
            return []
    elif reading.party_size or (reading.stated and reading.intent != "new"):
        return []
    message = Message(scene.message.text[:MAX_LENGTH], scene.context())
    if poll.state != "closed" and not has(message, "tie") and not has(message, "decides"):
        return []
    best = poll.winners(message.context.now.date())  # "the earlier one" is one of these
    day = (day_picked(message, best) if len(best) > 1 else None) or day_picked(message, poll.days)
    return [t.BookWinner(poll.code, replace(proposal, days=(day,)))] if day else []


def _order_beside_an_absence(scene: Scene, poll: Poll) -> list[Command]:
    """ "Book the 15th. Fay can't come": she comes off first."""
    sentences = _SENTENCE.findall(scene.message.text[:MAX_LENGTH]) if scene.user == poll.organiser else []
    for order, absence in permutations(sentences) if len(sentences) == 2 else ():
        reading = read_team_talk(Message(order, scene.context()))
        if reading and (commands := _order(reading, scene, poll)) and (out := voters_out(absence, scene, poll)):
            return [*out, *commands]
    return []


def _start(proposal: Proposal, scene: Scene) -> list[Command]:
    """A poll takes the place of a booking that is being drafted, and keeps what was said for that."""
    draft = scene.frame
    if not isinstance(draft, NewBooking) or isinstance(draft, PollBooking) or draft.by_staff:
        return [t.StartPoll(proposal)]
    times = draft.time_options if draft.minute is None else (draft.minute,)
    days = draft.day_options or ((draft.day,) if draft.day else ())
    earlier = Proposal(
        days=days,
        spans=(draft.span,) if draft.span and not days else (),
        details=Details(restaurant=draft.restaurant, times=times, meal=draft.meal),
        notes=draft.notes,
    )
    for exchange in scene.transcript.exchanges[-1:]:  # a draft holds one day of a list
        said = read_request(exchange.text[:MAX_LENGTH], scene.context())
        earlier = replace(said, details=Details(), notes=()).after(earlier)
    return [c.Discard(quietly=True), t.StartPoll(proposal.after(earlier))]


def _rsvp(reading: TeamReading, scene: Scene) -> list[Command]:
    """An answer changes a real table here, so it must speak of coming, unless the bot has asked."""
    dinner, vote, notes = scene.invited_to, reading.vote, reading.own_notes
    if dinner is None:
        return []
    answer, is_member = vote.answers.get(dinner.day), bool(dinner.member(scene.user))
    was_asked = scene.invitation is not None and scene.invitation.to == "seat" and scene.invitation_card == "seen"
    if answer == "no" and (was_asked or vote.attends):
        noted = [c.AddOwnNotes(dinner.code, allergies_in(notes))] if allergies_in(notes) else []
        return [*noted, t.LeaveGroup(dinner.code)]
    brings_somebody = answer in (None, "yes") and vote.guests is not None
    if brings_somebody and not is_member and not answer and (vote.bare_plus or not vote.guests):
        return []  # "+1" is also how people agree with a colleague
    if brings_somebody or (answer == "yes" and (vote.attends or was_asked)):
        before = max(seats_of(dinner, scene.user) - 1, 0)
        return [t.JoinGroup(dinner.code, notes, None if vote.guests is None else vote.guests_after(before))]
    return []


def _who(reading: TeamReading, scene: Scene) -> list[Command]:
    about_diets = reading.topic == "diets"
    if scene.poll:
        return [t.ShowPoll(scene.poll.code, about_diets)]
    own, joined = (scene.own, scene.joined) if scene.message.addressed else ((), ())
    dinners = [b for b in scene.in_thread if b.group] or [b for b in (*own, *joined) if b.group]
    dinners = scene.matching(BookingFilter(dates=reading.dates), dinners) or dinners
    if dinners:
        return [t.ListGroup(dinners[0].code, about_diets)]
    if about_diets:
        return [] if scene.top else [c.ShowNotes(booking.code) for booking in (scene.here or own)[:1]]
    if not scene.here or scene.top or not scene.message.place.thread:
        return []
    # Nobody has been asked yet, and only to wonder who is coming invites nobody.
    return [t.OpenGroup(scene.here[0].code) if reading.topic == "open" else t.ListGroup(scene.here[0].code)]


def _order(reading: TeamReading, scene: Scene, poll: Poll) -> list[Command]:
    """Somebody else's "let's go with the 18th" is an opinion. Their "book the winner" is told whose call it is."""
    proposal = reading.proposal
    if scene.user != poll.organiser and not reading.firm:
        return []
    match reading.topic:
        case "book":
            is_another_table = not set(proposal.days) <= set(poll.days) or "another" in reading.hints
            return [] if is_another_table and not reading.firm else [t.BookWinner(poll.code, proposal)]
        case "close":
            return [t.ClosePoll(poll.code)]
        case "drop":
            return [t.DropPoll(poll.code)]
        case "add" | "remove" | "correct":
            return [t.AmendPoll(poll.code, proposal)]
    return []


def _beside_the_poll(reading: Reading, scene: Scene, poll: Poll) -> list[Command]:
    """Anybody's diet, and the organiser's word on the time or the restaurant."""
    if scene.hearing == "to_somebody_else" or reading.dates or reading.party_size:
        return []
    theirs = poll.ballot(scene.user).diet
    if taken_back := [each for each in reading.retractions if each.note in theirs]:
        rest = tuple(each.rest for each in taken_back if each.rest)
        removed = tuple(each.note for each in taken_back if each.note)
        return [t.RemovePollDiet(poll.code, removed, (*rest, *reading.notes))]
    is_heard = scene.hearing == "always" or bool(poll.ballot(scene.user).answers)
    diet = tuple(note for note in reading.notes if note.kind in (PERSONAL if is_heard else ("allergy",)))
    commands: list[Command] = [t.CastVote(poll.code, diet=diet)] if diet else []
    if scene.user != poll.organiser:
        return commands
    if reading.stated and reading.intent == "cancel" and reading.complete and not scene.own:
        return [t.DropPoll(poll.code)] if scene.hearing == "always" and not reading.names_booking else []
    is_meant = scene.hearing == "always" or (reading.complete and not reading.has_question_mark)
    wishes = tuple(note for note in reading.notes if note not in diet and scene.hearing == "always")
    doubtful = reading.restaurant if "restaurant" in reading.unsure else None
    details = Details(restaurant=None if doubtful else reading.restaurant, times=reading.times, meal=reading.meal)
    is_about_the_dinner = reading.intent in ("new", "modify") or not reading.stated
    if is_meant and is_about_the_dinner and (details.gives_values or wishes or doubtful):
        commands.append(t.AmendPoll(poll.code, Proposal(details=details, notes=wishes, doubtful_name=doubtful)))
    return commands


def _days_for_the_poll(reading: Reading, scene: Scene, frame: PollDays) -> list[Command]:
    if reading.acts & {"no", "never_mind"} and not reading.gives_values:
        return [c.Discard()]
    if reading.stated and reading.intent in ("cancel", "lookup", "battle", "plan"):
        return []
    more = read_request(scene.message.text[:MAX_LENGTH], scene.context())
    if not (more.days or more.spans or more.impossible or more.details.times):
        return []
    return [t.StartPoll(more.after(frame.proposal))]


def _hand_over(reading: TeamReading, scene: Scene) -> list[Command]:
    people, poll = scene.message.mentions, scene.poll
    if poll and poll.organiser == scene.user and (reading.firm or not (scene.here or reading.code)):
        return [t.OfferPoll(poll.code, people)]
    if scene.hearing == "bystander" or isinstance(scene.frame, PollBooking):
        return []
    if reading.code:
        return [t.OfferBooking(reading.code, people)]
    named = scene.matching(BookingFilter(dates=reading.dates)) if reading.dates else []
    if bookings := named or scene.here or (scene.own if scene.message.addressed else ()):
        return on_one_of(bookings, [t.OfferBooking("", people)])
    return [c.Say("no_bookings")] if scene.message.addressed else []


def _answer_to_invitation(reading: Reading, scene: Scene) -> list[Command]:
    """A bare yes or no, unless the writer has a question of their own open."""
    invitation, topic = scene.invitation, reading.topic if isinstance(reading, TeamReading) else None
    if not invitation or "<@" in reading.text or scene.is_busy:
        return []
    is_bare = reading.complete and not reading.gives_values
    yes = topic == "accept" or ("yes" in reading.acts and is_bare)
    no = topic == "decline" or (bool(reading.acts & {"no", "never_mind"}) and is_bare)
    if topic == "vote" and invitation.to == "seat":
        return []  # it may name guests too
    if yes == no or scene.invitation_card != "seen":
        return []
    if invitation.to == "seat":
        return [t.JoinGroup(invitation.code, reading.notes) if yes else t.LeaveGroup(invitation.code)]
    own_notes = [c.AddOwnNotes(invitation.code, reading.notes)] if reading.notes and invitation.to == "booking" else []
    return [t.AnswerHandOver(invitation.code, accept=yes), *(own_notes if yes else ())]
