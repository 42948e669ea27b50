"""A poll, a series and a change by form, each of which knows what its thread and the book must hold in the end."""

import itertools
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tests.production.crowd import REMINDER
from tests.production.rig import PATIENCE

_NUMBERS = itertools.count()


class Thread:
    def __init__(self, rig):
        number = next(_NUMBERS)
        self.rig, self.slack, self.user = rig, rig.slack, f"UOWNER{number}"
        self.day = datetime.now(UTC).date() + timedelta(days=3 + number % 250)

    async def open(self, text):
        """Gives the bot's first answer."""
        sent = await self.slack.mention(self.user, text)
        self.root = sent.message
        return await self.answer(1)

    async def answer(self, number):
        await self.rig.until(lambda: len(self.answers) >= number)
        return self.answers[number - 1]

    async def say(self, user, text):
        await self.slack.acked(await self.slack.say(user, text, thread=self.root.ts), PATIENCE)

    async def insist(self, act):
        """Tap or send a form until it is acknowledged. Gives how many of the tries may have reached a process."""
        tries = 1
        while not await self._is_acknowledged(act):
            tries += 1
        return tries

    async def _is_acknowledged(self, act):
        await self.rig.until(lambda: self.slack.sockets)
        (envelope,) = (await act()).envelopes
        await self.rig.until(lambda: envelope.acked_at or envelope.socket not in self.slack.sockets)
        return bool(envelope.acked_at)

    @property
    def posts(self):
        return self.slack.replies(self.root)

    @property
    def answers(self):
        return [post for post in self.posts if not post.files and REMINDER not in post.text]

    def owned(self, bookings):
        return sorted((each for each in bookings if each.owner == f"slack:{self.user}"), key=lambda each: each.day)


class Poll(Thread):
    """Two days, and three voters: one types, one changes their mind, and one taps and brings a guest."""

    async def hold(self):
        first, second = (f"{day:%B} {day.day}" for day in (self.day, self.day + timedelta(days=1)))
        typist, waverer, tapper = (self.user + letter for letter in "ABC")
        card = await self.open(f"find a date for the team dinner: {first} or {second} at 7pm")
        yes_to_second = [label for label in card.buttons if label.startswith("○")][1]
        await self.say(typist, f"{first} works")
        await self.say(waverer, f"{first} works")
        await self.insist(lambda: self.slack.tap(tapper, card, yes_to_second))
        await self.say(waverer, f"only {second}")
        self.taps_for_a_guest = await self.insist(lambda: self.slack.tap(tapper, card, "+1 guest"))
        while "guest" not in (await self.slack.next_answer(tapper, PATIENCE)).text:
            pass

    def check(self, bookings):
        (card,) = self.posts
        owner = self.user[1:].lower()
        # Somebody whose profile was slow to come goes by their id.
        yeses = re.findall("^○ (owner.*)", card.text.lower().replace("uowner", "owner"), re.MULTILINE)
        assert len(yeses) == 2, card.text
        first, second = (set(line.split(", ")) for line in yeses)
        assert first == {owner, f"{owner}a"}, card.text
        # Each tap adds a guest, and one that was stored but not acknowledged has been made again.
        guests = range(1, self.taps_for_a_guest + 1)
        assert second in [{owner, f"{owner}b", f"{owner}c +{count}"} for count in guests], card.text
        assert not self.owned(bookings)


class Series(Thread):
    """Three weeks running, with one yes."""

    async def book(self):
        self.days = [self.day + timedelta(weeks=week) for week in range(3)]
        await self.open(f"table for 3 at 5pm every {self.day:%A} from {self.day} until {self.days[-1]}")
        await self.say(self.user, "yes")
        await self.answer(2)

    def check(self, bookings):
        booked = self.owned(bookings)
        terms = [(each.status, each.day, each.minute, each.party_size) for each in booked]
        assert terms == [("confirmed", day, 17 * 60, 3) for day in self.days], [post.text for post in self.posts]
        read_back, confirmation = self.answers
        assert all(each.code in confirmation.text and each.code not in read_back.text for each in booked)
        assert sum(bool(post.files) for post in self.posts) == 1
        reminders = [post.text for post in self.posts if REMINDER in post.text]
        assert [sum(each.code in text for text in reminders) for each in booked] == [1, 1, 1], reminders


class FormChange(Thread):
    """Books a table, and then sends a new time, a larger party and an allergy in the form."""

    async def make(self):
        await self.open(f"table for 2 on {self.day} at 6pm")
        await self.say(self.user, "yes")
        confirmation = await self.answer(2)
        while self.user not in self.slack.modals:  # if it cannot open in time, the bot asks in words
            said = len(self.answers)
            await self.insist(lambda: self.slack.tap(self.user, confirmation, "Change"))
            await self.rig.until(lambda said=said: self.user in self.slack.modals or len(self.answers) > said)
        _, time, party, allergies, _ = (block["label"]["text"] for block in self.slack.modals[self.user]["blocks"])
        await self.insist(lambda: self.slack.submit(self.user, {time: "18:30", party: "4", allergies: "sesame"}))
        read_back, *_ = await self.rig.until(lambda: self._about_the_change)
        # By a tap, since a typed yes might answer a reminder that came meanwhile.
        as_seen = replace(read_back, body=dict(read_back.body))
        await self.insist(lambda: self.slack.tap(self.user, as_seen, "Confirm"))
        await self.rig.until(lambda: len(self._about_the_change) > 1)

    @property
    def _about_the_change(self):
        return [post for post in self.answers if "18:30" in post.text]

    def check(self, bookings, histories):
        (booking,) = self.owned(bookings)
        said = [post.text for post in self.posts]
        terms = (booking.status, booking.day, booking.minute, booking.party_size)
        assert terms == ("confirmed", self.day, 18 * 60 + 30, 4), said
        assert [(note.kind, note.text) for note in booking.notes] == [("allergy", "sesame")]
        steps = [(entry.what, bool(entry.detail)) for entry in histories[booking.code] if entry.what != "reminded"]
        assert steps == [("booked", True), ("changed", False), ("changed", True)]  # the allergy, then the rest
        assert len(self._about_the_change) == 2, said
