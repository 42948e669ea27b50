"""An organiser's word that somebody else is not coming: "<@ben> is out", "Ben can't make it", 鈴木さんは欠席です."""

import re
from collections.abc import Mapping

from core.book.groups import goes_by
from core.dialogue import team_commands as t
from core.dialogue.commands import Command
from core.dialogue.scene import Scene
from core.dialogue.team_frames import PollBooking
from core.guardrails.rules import MAX_LENGTH
from core.reading.message import Message
from core.reading.poll_cues import says_somebody_is_out
from core.reading.reading import Reading

_POSSIBLE_NAME = re.compile(r"[A-Za-zÀ-ž]{2,}|[一-龥々ァ-ヶー]+(?=さん|くん|ちゃん)")


def somebody_out(reading: Reading, scene: Scene) -> list[Command]:
    """With a new party size, it is an ordinary change."""
    if reading.party_size or reading.retractions:
        return []
    poll = scene.poll
    if poll and poll.organiser == scene.user and (not scene.is_busy or isinstance(scene.frame, PollBooking)):
        voters = {ballot.user: ballot.name for ballot in poll.ballots if ballot.answers and ballot.user != scene.user}
        if users := [] if reading.dates else _absent(voters, scene):
            return [t.RemoveVoter(poll.code, user) for user in users]
    dinners = () if scene.is_busy else scene.here or (scene.own if scene.message.addressed else ())
    out = [
        t.RemoveMember(dinner.code, user)
        for dinner in dinners
        for user in _absent({member.user: member.name for member in dinner.members}, scene)
    ]
    return [*out] if len({each.code for each in out}) == 1 else []


def _absent(people: Mapping[str, str], scene: Scene) -> list[str]:
    """A plain name counts only if it fits one of these people alone, and is the only one in the message."""
    text = scene.message.text[:MAX_LENGTH]
    users = [user for user in dict.fromkeys(user for _, user in scene.message.mentions) if user in people]
    if people and not scene.message.mentions:
        named = [
            (word, user)
            for word in _POSSIBLE_NAME.finditer(text)
            for user, name in people.items()
            if goes_by(name, word[0])
        ]
        named = [(word, user) for word, user in named if not word[0].islower() or word[0] == people[user]]
        if len(named) == 1:
            ((word, user),) = named
            text, users = f"{text[: word.start()]}<@{word[0]}>{text[word.end() :]}", [user]
    return users if users and says_somebody_is_out(Message(text, scene.context())) else []
