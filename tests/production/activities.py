"""What goes on while the crash test kills processes. To add a kind, write an `Activity` and list it in `ACTIVITIES`."""

from tests.fakes import cooks
from tests.production.crowd import NEVER_AGREE, Battle, Guest


class Activity:
    at_once = 1

    def __init__(self, rig):
        """Runs before the bot starts, so it may script the model or add to `rig.env`."""
        self.rig = rig
        self.begun = []

    async def once(self):
        """Do it once more, and add it to `begun`. Slack resends messages, but a tap or a form must be made again."""
        raise NotImplementedError

    def check(self, bookings):
        """Called when no job is left, and every reminder has fallen due."""
        raise NotImplementedError


class Bookings(Activity):
    """Each ends with one booking, one calendar file and one reminder, which falls due while the kills go on."""

    at_once = 6

    async def once(self):
        self.begun.append(guest := Guest(self.rig.slack))
        await guest.book()
        await self.rig.until(lambda: len(guest.answers) >= 2)

    def check(self, bookings):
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
        await self.rig.until(lambda: len(battle.posts) > 10)

    def check(self, bookings):
        for battle in self.begun:
            battle.check()


ACTIVITIES = (Bookings, Battles)
