"""Guests and battles, each of which knows what its thread must hold in the end."""

import asyncio
import itertools
from datetime import UTC, datetime, timedelta

from adapters.storage.schema import jobs
from core.book.ledger import REMIND
from core.catalogue import catalogue
from tests.fakes import cooks
from tests.harness import every_booking
from tests.production.rig import PATIENCE, VENUE

ROUNDS = 5
NEVER_AGREE = [40] * ROUNDS
REMINDER = catalogue("en")("reminder.text", restaurant=VENUE)
_NUMBERS = itertools.count()


class Guest:
    """Books a table in four messages. Each answer differs from the others, so one out of place shows."""

    def __init__(self, slack):
        number = next(_NUMBERS)
        self.slack, self.user = slack, f"UGUEST{number}"
        self.day = datetime.now(UTC).date() + timedelta(days=3 + number % 300)
        self.sent = []
        self.script = [
            (f"table for 2 on {self.day}", "2 people"),
            ("6pm", "18:00"),
            ("make it 8:15pm", "20:15"),
            ("yes", "20:15"),
        ]

    async def say_next(self):
        """Returns once the bot has the message, which may be long before it answers."""
        text, _ = self.script[len(self.sent)]
        if text == "yes":  # which counts only after the card that it answers
            async with asyncio.timeout(PATIENCE):
                while len(self.answers) < len(self.sent):  # noqa: ASYNC110 - the work is in other processes
                    await asyncio.sleep(0.02)
        if self.sent:
            sent = await self.slack.say(self.user, text, thread=self.sent[0].message.ts)
        else:
            sent = await self.slack.mention(self.user, text)
        self.sent.append(sent)
        await self.slack.acked(sent, PATIENCE)

    async def ask(self):
        """All but the yes, without waiting for any answer."""
        while len(self.sent) < len(self.script) - 1:
            await self.say_next()

    async def book(self):
        while len(self.sent) < len(self.script):
            await self.say_next()

    @property
    def posts(self):
        return self.slack.replies(self.sent[0].message)

    @property
    def answers(self):
        return [post for post in self.posts if not post.files and REMINDER not in post.text]

    @property
    def reminders(self):
        anywhere = self.posts + self.slack.threads[f"D{self.user}", ""]
        return [post for post in anywhere if REMINDER in post.text]

    @property
    def done(self):
        return len(self.answers) >= len(self.script)

    def check(self, bookings):
        said = [answer.text for answer in self.answers]
        assert len(said) == len(self.script), said
        assert all(expected in text for (_, expected), text in zip(self.script, said, strict=True)), said
        (booking,) = [booking for booking in bookings if booking.owner == f"slack:{self.user}"]
        assert (booking.status, booking.day, booking.minute) == ("confirmed", self.day, 20 * 60 + 15)
        assert [booking.code in text for text in said] == [False, False, False, True], said
        assert sum(bool(post.files) for post in self.posts) <= 1


class Battle:
    """Needs `cooks.script_battle(model, NEVER_AGREE)`."""

    def __init__(self, slack):
        self.slack, self.user = slack, f"UFAN{next(_NUMBERS)}"

    async def start(self):
        # By a mention, since Slack never resends a command.
        self.sent = await self.slack.mention(self.user, "battle tomato, miso")
        await self.slack.acked(self.sent, PATIENCE)

    @property
    def posts(self):
        return self.slack.replies(self.sent.message)

    @property
    def done(self):
        return any(cooks.MENU in post.text for post in self.posts)

    def check(self):
        board, *rounds, recipe = (post for post in self.posts if not post.files)
        assert sum(bool(post.files) for post in self.posts) <= 1
        turns = [*(post for post in rounds if post.speaker), recipe]
        assert len(rounds) - len(turns) < 1, [post.text for post in rounds]  # the menu card has no speaker
        expected = [*cooks.marks(ROUNDS), cooks.MENU]
        assert len(turns) == len(expected), [turn.text for turn in turns]
        assert all(mark in turn.text for mark, turn in zip(expected, turns, strict=True))
        assert "never agreed" in board.text and not board.buttons


async def bring_reminders_forward(database):
    """`maitre run` reads the real clock, so a reminder is made due by moving it."""
    now = datetime.now(UTC)
    due_now = jobs.update().where(jobs.c.due_at > now + timedelta(hours=1), jobs.c.kind == REMIND)
    await database.errand(lambda tx: tx.connection.execute(due_now.values(due_at=now)).rowcount)


async def work_in_hand(database):
    """The jobs that are due or running."""
    due = jobs.select().where(jobs.c.due_at <= datetime.now(UTC))
    return await database.errand(lambda tx: tx.connection.execute(due).all())


async def check_all(rig, guests=(), battles=(), *, reminders=False):
    """Wait until nothing is left to do, so that a double cannot still be on its way, and look at every thread.

    Gives every booking.
    """
    async with rig.database() as database, asyncio.timeout(PATIENCE):
        await _settled(database)
        if reminders:
            await bring_reminders_forward(database)
            await _settled(database)
        bookings = await every_booking(database)
    for guest in guests:
        guest.check(bookings)
        assert len(guest.reminders) == int(reminders)
    for battle in battles:
        battle.check()
    return bookings


async def _settled(database):
    while await work_in_hand(database):  # noqa: ASYNC110 - the work is in other processes
        await asyncio.sleep(0.1)
