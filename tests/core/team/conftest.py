import pytest

from tests.harness import venue

ROOMY = venue('staff_channel = "terminal:staff"', tables=(("A", 4), ("B", 8)))


class Team:
    """One thread, in which Ann organises and nobody else mentions the bot."""

    def __init__(self, bot):
        self.bot = bot
        self.card = ""
        """The text of the latest edit."""

    async def ask(self, text, user="ann"):
        return self._seen(await self.bot.say(user, text, thread="team"))

    async def say(self, user, text, **more):
        return self._seen(await self.bot.say(user, text, thread="team", mention=False, **more))

    async def tap(self, user, button):
        return self._seen(await self.bot.tap(user, button, thread="team"))

    async def booking(self):
        (booking,) = await self.bot.bookings()
        return booking

    def _seen(self, answer):
        self.card = next((reply["text"] for reply in reversed(answer.replies) if reply.get("edit")), self.card)
        answer.posted = [reply for reply in answer.replies if not reply.get("edit")]
        return answer


@pytest.fixture
async def team(open_bot):
    return Team(await open_bot(ROOMY))
