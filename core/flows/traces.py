"""What "forget me" must take out of replies that are still waiting, and out of other people's conversations."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from core import outbox
from core.book import polls
from core.book.book import Book
from core.book.booking import Booking
from core.book.groups import Tie
from core.dialogue.conversation import Conversation, OpenQuestion, Transcript
from core.dialogue.frames import Draft, NoteList
from core.flows.voice.flow import withdraw_lines
from core.messages import Card, Reply, alias
from core.replies.staff import redrawn

_GONE = "[…]"


@dataclass(frozen=True)
class Traces:
    """How to know a user in a card that was drawn for somebody else."""

    user: str
    name: str
    words: frozenset[str]
    """Their names and notes."""
    codes: frozenset[str]
    """The bookings in which they have had a part."""
    own: frozenset[str]

    @classmethod
    def of(cls, book: Book, user: str, name: str) -> "Traces":
        """Must be taken before the book forgets them."""
        bookings, ties = book.tx.bookings.involving(user), book.tx.records.all(Tie, owner=user)
        words = {name, *(note.text for tie in ties for note in tie.diet)}
        words.update(note.text for poll in polls.open_polls_of(book.tx, user) for note in poll.ballot(user).diet)
        words.update(word for booking in bookings for word in _words_on(booking, user))
        codes = {booking.code for booking in bookings} | {tie.code for tie in ties}
        own = {booking.code for booking in bookings if booking.owner == user and not booking.by_staff}
        return cls(user, name, frozenset(filter(None, words)), frozenset(codes), frozenset(own))


def remove(book: Book, traces: Traces) -> None:
    """Once the book has forgotten them."""
    outbox.revise(book.tx, lambda reply: _without(book, traces, reply))
    withdraw_lines(book.tx, traces.user)
    for theirs in book.tx.records.all(Conversation):
        stack = tuple(filter(None, (_question_without(traces, question) for question in theirs.stack)))
        turns = Transcript.load(book.tx, theirs).exchanges
        if stack != theirs.stack:
            replace(theirs, stack=stack).save(book.tx)
        if stack != theirs.stack or any(_pattern(traces.words).search(turn.answer) for turn in turns):
            Transcript().save(book.tx, theirs, timedelta())


def _words_on(booking: Booking, user: str) -> Iterator[str]:
    if booking.owner == user and booking.by_staff:  # what they wrote down is a guest's
        return
    for note in booking.notes_of(user):
        yield from (note.text, note.author_name)
    if booking.owner == user:
        yield from (booking.guest_name, booking.phone)
    if member := booking.member(user):
        yield member.name
    if call := booking.call:
        yield call.caller_name if call.caller == user else ""
        yield call.volunteer_name if call.volunteer == user else ""


def _without(book: Book, traces: Traces, reply: Reply) -> Reply | None:
    """A reply to them, or in their words, is withdrawn. News that others are owed still goes, without them."""
    user, route = traces.user, reply.route
    is_about_them = alias(user) in reply.about
    if route and route.staff_of:
        if not is_about_them:
            return reply
        booking, venue = book.tx.bookings.get(route.code), book.directory.find(route.staff_of)
        if not booking or not venue:
            return None
        if route.unheard and user in (route.unheard.only_for, route.unheard.ping):
            route = replace(route, unheard=None)
        return replace(reply, card=redrawn(book.now, venue, booking), route=route)
    if user in (reply.only_for, reply.ping) or (is_about_them and not reply.ping):
        return None
    if route and route.unheard and route.unheard.only_for == user:
        reply = replace(reply, route=replace(route, unheard=None))
    shown = " ".join((reply.card.plain(), *(button.id for button in reply.card.buttons)))
    if is_about_them or any(code in shown for code in traces.codes):
        # Somebody else on the same card may have the same allergy.
        others = [note.text for b in book.tx.bookings.upcoming() if b.code in shown for note in b.allergies]
        words = [word for word in traces.words if not any(_pattern([word]).search(other) for other in others)]
        return replace(reply, card=_blanked(reply.card, _pattern(words)))
    # Earlier releases queued guests' words for staff whom nobody serves, with only a name to tell whose they are.
    stranded = not reply.about and not book.tx.is_served(reply.place.platform)
    return None if stranded and _pattern([traces.name]).search(shown) else reply


def _blanked(card: Card, words: re.Pattern[str]) -> Card:
    return replace(
        card,
        text=words.sub(_GONE, card.text),
        facts=tuple((label, words.sub(_GONE, value)) for label, value in card.facts),
        sections=tuple(replace(section, text=words.sub(_GONE, section.text)) for section in card.sections),
        buttons=tuple(button for button in card.buttons if not words.search(button.label)),
        attachment=None if card.attachment and words.search(card.attachment.text) else card.attachment,
    )


def _pattern(words: Collection[str]) -> re.Pattern[str]:
    """Matches any of them, but not inside a longer Latin word or a code."""
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return re.compile(f"(?<![A-Za-z0-9])(?:{choices})(?![A-Za-z0-9])")


def _question_without(traces: Traces, question: OpenQuestion) -> OpenQuestion | None:
    """Where its options may hold their notes, it is asked afresh."""
    frame, code = question.frame, getattr(question.frame, "code", None)
    if code in traces.own:
        return None
    if isinstance(frame, Draft):
        notes, removed = (tuple(n for n in some if n.author != traces.user) for some in (frame.notes, frame.removed))
        frame = replace(frame, notes=notes, removed=removed)
    if frame == question.frame and not (isinstance(frame, NoteList) and code in traces.codes):
        return question
    return replace(question, frame=frame, options=(), asking=(), token="")
