"""Slack's payloads as `Incoming` messages."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from adapters.slack.api import Json
from adapters.slack.controls import pressed, thread_of
from adapters.slack.markup import mentioned, plain_text
from adapters.slack.order import order_of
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
            mentions=tuple(
                (people[user].name, f"{NAME}:{user}")
                for user in mentioned(self.draft.text)
                if names.get(user) and not people[user].is_bot
            ),
        )


def from_message(event: Json, me: Identity) -> Heard | None:
    """A `message` or its `app_mention` twin, which give the same result. None for what is not the bot's business."""
    if event.get("subtype") == "message_changed":
        return _from_change(event, me)
    # An edit's twin lacks the old text and the exact time, so only its `message_changed` counts.
    if "edited" in event or not _is_talk(event, me):
        return None
    heard = _heard(event, event.get("channel", ""), me)
    return heard if heard.draft.addressed or _thread_above(event) else None


def _from_change(event: Json, me: Identity) -> Heard | None:
    message, before = event.get("message", {}), event.get("previous_message", {})
    if not _is_talk(message, me) or "edited" not in message:
        return None
    # A message stays marked as edited through every later unfurl and reply count.
    if message.get("text") == before.get("text"):
        return None
    heard = _heard(message, event.get("channel", ""), me)
    # The edit may have taken the mention out of a message that began a conversation.
    was_heard = me.user in mentioned(before.get("text") or "") or me.user in message.get("reply_users", ())
    if not (heard.draft.addressed or _thread_above(message) or was_heard):
        return None
    original, when = heard.draft.id, event["ts"]  # not `edited.ts`, which counts whole seconds
    return replace(heard, draft=replace(heard.draft, id=f"{original}:{when}", edits=original, order=order_of(when)))


def written_at(message: Incoming) -> str | None:
    """The `ts` of what was written. A command or a tap leaves no message."""
    origin = Origin.from_via(message.via)
    is_written = origin is not None and not origin.response_url and message.press is None
    return message.id.split(":")[2] if is_written else None


def _is_talk(message: Json, me: Identity) -> bool:
    by_a_person = message.get("user") not in (None, "", me.user, "USLACKBOT") and not message.get("bot_id")
    return by_a_person and message.get("subtype") in _WRITTEN_BY_A_PERSON


def _heard(message: Json, channel: str, me: Identity) -> Heard:
    user, text, thread = message["user"], message.get("text") or "", _thread_above(message)
    draft = Incoming(
        id=f"{me.team}:{channel}:{message['ts']}",  # not event_id, which differs between the twins
        place=_place(channel, thread or message["ts"]),
        user=f"{NAME}:{user}",
        text=text,
        addressed=is_direct(channel) or me.user in mentioned(text),
        via=Origin(user, thread).as_via(),
        order=order_of(message["ts"]),
        thread_starter=_thread_starter(message, me),
        commands_work=is_direct(channel) and not thread,
    )
    return Heard(draft, user, me.user, message.get("blocks"))


def _thread_above(message: Json) -> str:
    """Empty at the top level, where a message with replies names itself as its thread."""
    thread: str = message.get("thread_ts", "")
    return "" if thread == message["ts"] else thread


def _thread_starter(message: Json, me: Identity) -> str:
    starter = message.get("parent_user_id")
    return f"{NAME}:{starter}" if starter and starter != me.user else ""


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
    view = body.get("view", {})
    at_home = view.get("type") == "home"  # which belongs to the user's DM, and notes its id
    channel = view["private_metadata"] if at_home else container.get("channel_id") or body.get("channel", {}).get("id")
    if not channel or not pressed(action):
        return None
    shown_in = container.get("thread_ts") or body.get("message", {}).get("thread_ts", "")
    sent_to = thread_of(action)
    # A thread's parent names itself as its thread, but whoever taps it is looking at the channel.
    looking_at = "" if shown_in == container.get("message_ts") else shown_in
    draft = Incoming(
        id=f"{me.team}:{channel}:{user}:{action['action_ts']}",
        place=_place(channel, shown_in if sent_to is None else sent_to),
        user=f"{NAME}:{user}",
        press=pressed(action),
        name=body["user"].get("username", ""),
        via=Origin(user, looking_at, body.get("response_url") or "", channel if at_home else "").as_via(),
        order=order_of(action["action_ts"]),
        thread_starter=_thread_starter(body.get("message", {}), me),
        commands_work=not looking_at,
    )
    return Heard(draft, user, me.user)


def from_visit(user: str, channel: str, me: Identity) -> Heard:
    """To the Home tab. It is never stored."""
    return Heard(Incoming("home", _place(channel, ""), f"{NAME}:{user}"), user, me.user)


def _place(channel: str, thread: str) -> Place:
    return Place(NAME, channel, "" if is_direct(channel) else thread)
