"""What goes on while the crash test kills processes. To add a kind, write an `Activity` and list it in `ACTIVITIES`."""

from tests.fakes import cooks
from tests.production.crowd import NEVER_AGREE, Battle, Guest
from tests.production.threads import FormChange, Poll, Series


class Activity:
    at_once = 1

    def __init__(self, rig):
        """Runs before the bot starts, so it may script the model or add to `rig.env`."""
        self.rig = rig
        self.begun = []

    async def once(self):
        """Do it once more, and add it to `begun`. Slack resends messages, but a tap or a form must be made again."""
        raise NotImplementedError

    async def check(self, bookings):
        """Called when no job is left, and every reminder has fallen due."""
        for each in self.begun:
            each.check(bookings)


class Bookings(Activity):
    """Each ends with one booking, one calendar file and one reminder, which falls due while the kills go on."""

    at_once = 6

    async def once(self):
        self.begun.append(guest := Guest(self.rig.slack))
        await guest.book()
        await self.rig.until(lambda: len(guest.answers) >= 2)

    async def check(self, bookings):
        for guest in self.begun:
            guest.check(bookings)
            assert sum(bool(post.files) for post in guest.posts) == 1
            assert len(guest.reminders) == 1


class Battles(Activity):
    at_once = 2

    def __init__(self, rig):
        super().__init__(rig)
        cooks.script_battle(rig.model, NEVER_AGREE, delay=0.05)

    @property
    def turns(self):
        return sum(bool(post.speaker) for battle in self.begun for post in battle.posts)

    async def once(self):
        await (battle := Battle(self.rig.slack)).start()
        self.begun.append(battle)
        while (posts := len(battle.posts)) <= 10:  # a post at a time, since a battle outlasts many processes
            await self.rig.until(lambda posts=posts: len(battle.posts) > posts)

    async def check(self, bookings):
        for battle in self.begun:
            battle.check()


class Polls(Activity):
    async def once(self):
        self.begun.append(poll := Poll(self.rig))
        await poll.hold()


class SeriesOfDates(Activity):
    async def once(self):
        self.begun.append(series := Series(self.rig))
        await series.book()


class Forms(Activity):
    async def once(self):
        self.begun.append(change := FormChange(self.rig))
        await change.make()

    async def check(self, bookings):
        async with self.rig.database() as database:
            histories = await database.peek(lambda tx: {each.code: tx.bookings.history(each.code) for each in bookings})
        for change in self.begun:
            change.check(bookings, histories)


ACTIVITIES = (Bookings, Battles, Polls, SeriesOfDates, Forms)
