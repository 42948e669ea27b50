"""Slack's payloads as `Incoming` messages."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from adapters.slack.api import Json
from adapters.slack.blocks import thread_of
from adapters.slack.markup import mentioned, plain_text
from adapters.slack.origin import Origin, is_direct
from adapters.slack.people import Person
from adapters.slack.tokens import Identity
from core.messages import Incoming, Place

NAME = "slack"
_WRITTEN_BY_A_PERSON = (None, "thread_broadcast", "file_share", "me_message")
_MOST_NAMES = 5


@dataclass(frozen=True)
class Heard:
    """A message whose text is still in Slack's markup, and whose people have no names yet."""

    draft: Incoming
    writer: str
    bot: str
    blocks: object = None

    @property
    def people(self) -> list[str]:
        others = [user for user in mentioned(self.draft.text) if user != self.bot]
        return [self.writer, *others[:_MOST_NAMES]]

    def completed(self, people: Mapping[str, Person]) -> Incoming:
        names = {user: person.name for user, person in people.items()}
        writer = people[self.writer]
        return replace(
            self.draft,
            text=plain_text(self.draft.text, bot=self.bot, names=names, blocks=self.blocks),
            name=writer.name or self.draft.name,
            locale=writer.locale,
            zone=writer.zone,
        )


def from_message(event: Json, me: Identity) -> Heard | None:
    """A `message` or its `app_mention` twin, which give the same result. None for what is not the bot's business."""
    user, channel, text = event.get("user"), event.get("channel", ""), event.get("text") or ""
    if not user or user in (me.user, "USLACKBOT") or event.get("bot_id"):
        return None
    if event.get("subtype") not in _WRITTEN_BY_A_PERSON or "edited" in event:
        return None
    thread = event.get("thread_ts", "")
    addressed = is_direct(channel) or me.user in mentioned(text)
    if not addressed and not thread:
        return None
    draft = Incoming(
        id=f"{me.team}:{channel}:{event['ts']}",  # not event_id, which differs between the twins
        place=_place(channel, thread or event["ts"]),
        user=f"{NAME}:{user}",
        text=text,
        addressed=addressed,
        via=Origin(user, thread).as_via(),
    )
    return Heard(draft, user, me.user, event.get("blocks"))


def from_command(command: Json, me: Identity) -> Heard:
    user, channel = command["user_id"], command["channel_id"]
    draft = Incoming(
        id=f"{me.team}:{channel}:{command['trigger_id']}",
        place=_place(channel, ""),
        user=f"{NAME}:{user}",
        text=f"{command['command']} {command.get('text', '')}",
        name=command.get("user_name", ""),
        via=Origin(user, response_url=command.get("response_url", "")).as_via(),
    )
    return Heard(draft, user, me.user)


def from_tap(body: Json, me: Identity) -> Heard | None:
    action, container, user = body["actions"][0], body.get("container", {}), body["user"]["id"]
    channel = container.get("channel_id") or body.get("channel", {}).get("id")
    if not channel or not action.get("value"):
        return None
    shown_in = container.get("thread_ts") or body.get("message", {}).get("thread_ts", "")
    sent_to = thread_of(action)
    draft = Incoming(
        id=f"{me.team}:{channel}:{user}:{action['action_ts']}",
        place=_place(channel, shown_in if sent_to is None else sent_to),
        user=f"{NAME}:{user}",
        press=action["value"],
        name=body["user"].get("username", ""),
        # A thread's parent names itself as its thread, but whoever taps it is looking at the channel.
        via=Origin(
            user, "" if shown_in == container.get("message_ts") else shown_in, body.get("response_url", "")
        ).as_via(),
    )
    return Heard(draft, user, me.user)


def _place(channel: str, thread: str) -> Place:
    return Place(NAME, channel, "" if is_direct(channel) else thread)
