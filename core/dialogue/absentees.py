"""An organiser's word that somebody else is not coming: "<@ben> is out", "Ben can't make it", 鈴木さんは欠席です."""

import re
from collections.abc import Mapping

from core.book.groups import goes_by
from core.book.polls import Poll
from core.dialogue import team_commands as t
from core.dialogue.commands import Command
from core.dialogue.scene import Scene
from core.dialogue.team_frames import PollBooking
from core.guardrails.rules import MAX_LENGTH
from core.reading.message import Message
from core.reading.poll_cues import follows_the_mention, says_somebody_is_out
from core.reading.reading import Reading

_POSSIBLE_NAME = re.compile(r"[A-Za-zÀ-ž]{2,}|[一-龥々ァ-ヶー]+(?=さん|くん|ちゃん)")


def somebody_out(reading: Reading, scene: Scene) -> list[Command]:
    """With a new party size, it is an ordinary change."""
    if reading.party_size or reading.retractions:
        return []
    poll, text = scene.poll, scene.message.text[:MAX_LENGTH]
    is_free = not scene.is_busy or isinstance(scene.frame, PollBooking)
    if poll and poll.organiser == scene.user and is_free and not reading.dates:
        return voters_out(text, scene, poll) or _members_out(text, scene)
    return _members_out(text, scene)


def _members_out(text: str, scene: Scene) -> list[Command]:
    dinners = () if scene.is_busy else scene.here or (scene.own if scene.message.addressed else ())
    out = [
        t.RemoveMember(dinner.code, user)
        for dinner in dinners
        for user in _absent(text, {member.user: member.name for member in dinner.members}, scene)
    ]
    return [*out] if len({each.code for each in out}) == 1 else []


def voters_out(text: str, scene: Scene, poll: Poll) -> list[Command]:
    voters = {ballot.user: ballot.name for ballot in poll.ballots if ballot.answers and ballot.user != scene.user}
    return [t.RemoveVoter(poll.code, user) for user in _absent(text, voters, scene)]


def _absent(text: str, people: Mapping[str, str], scene: Scene) -> list[str]:
    """A plain name counts only if it fits one of these people alone, and is the only one in the message."""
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
            text = f"{text[: word.start()]}<@{word[0]}>{text[word.end() :]}"
            users = [user] if follows_the_mention(Message(text, scene.context())) else []
    return users if users and says_somebody_is_out(Message(text, scene.context())) else []
