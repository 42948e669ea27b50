"""Staff write to a guest, and the guest's answer comes back."""

import re
from dataclasses import replace
from datetime import timedelta

from core.book import guests, ledger
from core.book.enquiries import Enquiry
from core.book.rules import FURTHEST_DAYS
from core.catalogue import catalogue
from core.dialogue import host_commands as h
from core.dialogue.conversation import Conversation, OpenQuestion, with_pushed
from core.dialogue.host.parser import reply_text
from core.flows.host.finding import on_days
from core.flows.telling import tell, tell_staff
from core.flows.turn import Turn
from core.messages import Card, Place, Reply, Route, alias
from core.replies import cards, host_lines
from core.replies.staff import can_be_written_to, guest_text, passed_on, reaches_staff

ANSWER_WITHIN = timedelta(days=3)
_LONGEST_NAME = 6
"""In words."""


def addressee(turn: Turn, key: str) -> Enquiry | None:
    """The guest of a booking, or somebody who has written to the staff, if that is at one of the writer's venues."""
    if booking := turn.book.find(turn.actor(as_staff=True), key):
        guest = Enquiry(key, booking.restaurant, booking.owner, booking.guest_name, booking.language, booking.place)
        return guest if can_be_written_to(booking) else None
    enquiry = turn.tx.records.get(Enquiry, key)
    venue = turn.directory.find(enquiry.venue) if enquiry else None
    return enquiry if venue and turn.user in venue.staff else None


def reply(turn: Turn, command: h.ReplyToGuest) -> None:
    say, text = turn.say, command.text or (turn.message.values or {}).get("text", "").strip()
    booking, guest = turn.book.find(turn.actor(as_staff=True), command.code), addressee(turn, command.code)
    if not guest:
        phone = say("host.reply.phone", phone=booking.phone) if booking and booking.phone else ""
        turn.answer(
            Card(say.sentences(say("host.tell_yourself" if booking else "host.reply.gone"), phone), tone="refusal")
        )
    elif not text:
        turn.answer(say("host.reply.how", who=booking.code if booking else f'"{guest.name}"'))
    else:
        _send(turn, guest, text)
        turn.answer(Card(f"{say('host.reply.sent', name=guest.name)}\n{text}", tone="done"))


def reply_by_name(turn: Turn, command: h.ReplyByName) -> None:
    """The longest name that the words begin with. Unless a colon follows it, the cut is a guess, and is read back."""
    words = command.words
    bookings = [
        booking for booking in on_days(turn, -1, FURTHEST_DAYS) if booking.live or booking.day <= turn.now.date()
    ]
    enquiries = [each for each in turn.tx.records.all(Enquiry) if addressee(turn, each.key)]
    for end in reversed([word.end() for word in re.finditer(r"[^\s:：,、]+", words)][:_LONGEST_NAME]):
        asked = [each for each in enquiries if guests.is_called(words[:end], each.name)]
        booked = guests.matching(guests.Who(words[:end]), bookings)
        if not (asked or booked):
            continue
        then = h.ReplyToGuest(asked[-1].key if asked else booked[0].code, reply_text(words[end:]))
        people = {each.user for each in asked} | {b.code if b.by_staff else b.owner for b in booked}
        if len(people) > 1 and not asked:
            turn.push(h.WhichGuest(tuple(booking.code for booking in booked[:10]), then))
        elif len(people) > 1:
            turn.answer(turn.say("host.reply.several", name=words[:end]))
        elif words[end : end + 1] in ":：" or not warning(turn, then):
            reply(turn, then)
        else:
            turn.push(h.Warned(then))
        return
    turn.answer(
        Card(f"{turn.say('host.find.none', words=words.split()[0])}\n{turn.say('usage.reply')}", tone="refusal")
    )


def reply_to_enquirer(turn: Turn, command: h.ForGuest) -> bool:
    """Somebody who has just asked a question is answered where they asked it. False if nobody of that name has."""
    asked = [
        e for e in turn.tx.records.all(Enquiry) if guests.is_called(command.who.text, e.name) and addressee(turn, e.key)
    ]
    if not isinstance(command.then, h.ReplyToGuest) or len({each.user for each in asked}) != 1:
        return False
    turn.push(h.Warned(replace(command.then, code=asked[-1].key)))
    return True


def warning(turn: Turn, command: h.ReplyToGuest) -> str:
    guest = addressee(turn, command.code)
    return f"{turn.say('host.reply.ask', name=guest.name)}\n{command.text}" if guest and command.text else ""


def pass_answer_on(turn: Turn, command: h.AnswerStaff) -> None:
    frame, say = turn.frame, turn.say
    assert isinstance(frame, h.StaffMessage), "only that is answered so"
    turn.enter("help")
    turn.pop()
    if not (venue := turn.directory.find(frame.venue)):
        turn.answer(say("person.nobody"))
        return
    notice = passed_on(venue, turn.actor(), "answer", command.words)
    if booking := turn.tx.bookings.get(frame.code):
        about = host_lines.dated(catalogue(venue.language), turn.now, booking)
        notice = replace(notice, card=replace(notice.card, footer=about))
    tell_staff(turn, notice)
    turn.answer(
        say("host.reply.passed_on" if reaches_staff(turn.book, venue) else "unheard.person", restaurant=venue.name)
    )


def _send(turn: Turn, guest: Enquiry, text: str) -> None:
    """It goes on top of whatever the guest had open, so that their next message answers it."""
    theirs, booking = catalogue(guest.language), turn.tx.bookings.get(guest.key)
    about = cards.line(theirs, turn.now, booking) if booking else ""
    words = f"{theirs('host.reply.from_staff', restaurant=guest.venue)}\n{text}"
    card = Card(words, footer=" · ".join(filter(None, (about, theirs("host.reply.answer_here")))))
    lost = Card(turn.say("host.reply.unheard", name=guest_text(turn.say, booking) if booking else guest.name))
    route = Route(
        (guest.user,), Reply(Place.direct(turn.user), lost, only_for=turn.user), code=booking.code if booking else ""
    )
    tell(turn, Reply(guest.place, card, ping=guest.user, about=(alias(guest.user),), route=route))
    if booking:
        ledger.write(turn.book, turn.actor(as_staff=True), booking, "replied")
    question = OpenQuestion(
        h.StaffMessage(guest.venue, booking.code if booking else ""), turn.now + ANSWER_WITHIN, token=guest.key
    )
    conversation = Conversation.load(turn.tx, guest.user, guest.place)
    stack = with_pushed(conversation.stack, question)
    # A conversation that has heard nothing counts as not stored, and would keep the question once it is answered.
    replace(conversation, stack=stack, heard=conversation.heard or turn.message.id).save(turn.tx)
