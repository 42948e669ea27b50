"""The stopwatch: from Slack's sending of a message to Slack's receipt of the answer."""

import sys
from pathlib import Path

from tests.fakes.slack_workspace import Message
from tests.production.rig import PATIENCE, Rig

PLAIN_BOT = (sys.executable, str(Path(__file__).with_name("plain_bots.py")))


class Conversation:
    def __init__(self, rig: Rig, user: str) -> None:
        self._rig = rig
        self._user = user
        self._root: Message | None = None
        self.last_answer = ""

    async def wait_for(self, text: str) -> float:
        """Mention the bot, and give the seconds until it answered."""
        sent = await self._rig.slack.mention(self._user, text, thread=self._root.ts if self._root else "")
        self._root = self._root or sent.message
        answer = await self._rig.slack.next_answer(self._user, PATIENCE)
        self.last_answer = answer.text
        return float(answer.at - sent.message.at)
