"""A Slack workspace's state, and the Web API methods that Maitre uses."""

import itertools
import time
from collections import defaultdict
from dataclasses import dataclass, field

from tests.fakes import slack_blocks
from tests.fakes.files import text_or_picture
from tests.fakes.slack_blocks import SlackError

TEAM, BOT_USER, BOT_ID, CHANNEL = "T0TEAM", "U0MAITRE", "B0MAITRE", "C0DINING"
BOT_TOKEN, APP_TOKEN, USER_TOKEN = "xoxb-loopback", "xapp-loopback", "xoxp-loopback"

_HISTORY = {"C": "channels:history", "G": "groups:history", "D": "im:history"}
_NEEDS = {
    "chat.postMessage": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.update": "chat:write",
    "conversations.open": "im:write",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
    "reactions.add": "reactions:write",
    "reactions.remove": "reactions:write",
    "users.info": "users:read",
}


@dataclass(eq=False)
class Message:
    channel: str
    ts: str
    user: str
    body: dict
    thread: str = ""
    only_for: str | None = None
    """The user id of the one who sees an ephemeral message."""
    files: dict = field(default_factory=dict)
    """By name: text, or a picture's bytes."""
    alt: str = ""
    reactions: set = field(default_factory=set)
    edits: int = 0
    edited: dict | None = None
    """Slack's note of its writer's latest edit."""
    at: float = field(default_factory=time.perf_counter)

    @property
    def text(self):
        return slack_blocks.shown(self.body)

    @property
    def buttons(self):
        return [slack_blocks.label(button) for button in slack_blocks.buttons(self.body)]

    @property
    def pings(self):
        return slack_blocks.pings(self.body)

    @property
    def speaker(self):
        return self.body.get("username", "")


def direct_channel(user):
    return f"D{user}"


class Workspace:
    """Every user exists, and is called after their id: `UANN` is Ann."""

    def __init__(self, scopes):
        self.scopes = set(scopes)
        self.channels = {CHANNEL: "member"}
        """The bot's standing in each: `member`, `outside` or `archived`. One that is missing was deleted."""
        self.profiles = {}
        """By user id, what `users.info` gives in place of its defaults."""
        self.posts = []
        """The bot's messages, oldest first."""
        self.threads = defaultdict(list)
        """Everybody's messages that Slack keeps, by channel and thread. The top level is thread ""."""
        self.page_size = 200
        self.has_home = True
        self.homes = {}
        """By user id, the view that was last published."""
        self.modals = {}
        """By user id, the one that is open."""
        self.triggers = {}
        """By id, the user and the time of each interaction that may still open a modal."""
        self.updates = []
        """The time of each `chat.update`."""
        self._by_ts = {}
        self._uploads = {}
        self._ticks = itertools.count(1)

    def next_ts(self):
        return f"1800000000.{next(self._ticks):06}"

    def add(self, channel, user, body, thread="", **more):
        message = Message(channel, self.next_ts(), user, body, thread or "", **more)
        if not message.only_for:
            self.threads[channel, message.thread].append(message)
            self._by_ts[channel, message.ts] = message
        if user == BOT_USER:
            self.posts.append(message)
        return message

    def replies(self, root):
        """The bot's lasting messages under `root`."""
        return [message for message in self.threads[root.channel, root.ts] if message.user == BOT_USER]

    def answer(self, method, args):
        if method in _NEEDS and _NEEDS[method] not in self.scopes:
            raise SlackError("missing_scope")
        if not (handler := getattr(self, "_" + method.replace(".", "_").lower(), None)):
            raise SlackError("unknown_method")
        return handler(args)

    def receive_upload(self, file_id, content):
        self._uploads[file_id]["content"] = content

    def _enter(self, channel):
        standing = "member" if channel.startswith("DU") else self.channels.get(channel)
        if standing != "member":
            raise SlackError({None: "channel_not_found", "outside": "not_in_channel"}.get(standing, "is_archived"))

    def _as_shown(self, args):
        self._enter(args["channel"])
        slack_blocks.check(args)
        ignored = () if "chat:write.customize" in self.scopes else ("username", "icon_emoji")
        return {name: value for name, value in args.items() if name not in ignored}

    def _chat_postmessage(self, args):
        message = self.add(args["channel"], BOT_USER, self._as_shown(args), args.get("thread_ts"))
        return {"channel": message.channel, "ts": message.ts}

    def _chat_postephemeral(self, args):
        body, thread = self._as_shown(args), args.get("thread_ts")
        if thread and not self.threads[args["channel"], thread]:  # in a thread with no replies it is never shown
            return {"message_ts": self.next_ts()}
        return {"message_ts": self.add(args["channel"], BOT_USER, body, thread, only_for=args["user"]).ts}

    def _chat_update(self, args):
        body, message = self._as_shown(args), self._by_ts.get((args["channel"], args["ts"]))
        if not message:
            raise SlackError("message_not_found")
        if message.user != BOT_USER:
            raise SlackError("cant_update_message")
        if len(args.get("text", "")) > 4000:
            raise SlackError("msg_too_long")
        message.body |= body  # what an edit leaves out stays as it was
        message.edits += 1
        self.updates.append(time.monotonic())
        return {"channel": message.channel, "ts": message.ts}

    def _views_open(self, args):
        if args["trigger_id"] not in self.triggers:
            raise SlackError("exchanged_trigger_id")
        user, given = self.triggers.pop(args["trigger_id"])
        if time.monotonic() - given > 3:
            raise SlackError("expired_trigger_id")
        slack_blocks.check_view(args["view"])
        self.modals[user] = args["view"] | {"id": f"V{next(self._ticks)}"}
        return {"view": self.modals[user]}

    def _views_publish(self, args):
        if not self.has_home:
            raise SlackError("not_enabled")
        slack_blocks.check_view(args["view"])
        self.homes[args["user_id"]] = args["view"]
        return {"view": args["view"]}

    def _reactions_add(self, args):
        reactions = self._by_ts[args["channel"], args["timestamp"]].reactions
        if args["name"] in reactions:
            raise SlackError("already_reacted")
        reactions.add(args["name"])
        return {}

    def _reactions_remove(self, args):
        self._by_ts[args["channel"], args["timestamp"]].reactions.remove(args["name"])
        return {}

    def _conversations_open(self, args):
        return {"channel": {"id": direct_channel(args["users"])}}

    def _conversations_history(self, args):
        return self._page(args, self.threads[args["channel"], ""][::-1])

    def _conversations_replies(self, args):
        root = self._by_ts.get((args["channel"], args["ts"]))
        if not root:
            raise SlackError("thread_not_found")
        replies = self.threads[root.channel, root.ts]
        between = (reply for reply in replies if args.get("oldest", "") <= reply.ts <= args.get("latest", "9"))
        return self._page(args, [root, *between])

    def _page(self, args, messages):
        self._enter(args["channel"])
        if _HISTORY[args["channel"][0]] not in self.scopes:
            raise SlackError("missing_scope")
        start = int(args.get("cursor") or 0)
        end = start + min(int(args.get("limit", 100)), self.page_size)
        whole = args.get("include_all_metadata") in ("1", "true", True)
        page = {"messages": [_as_history(message, whole) for message in messages[start:end]]}
        more = end < len(messages)
        return page | {"has_more": more} | ({"response_metadata": {"next_cursor": str(end)}} if more else {})

    def _users_info(self, args):
        name = args["user"][1:]
        user = {"id": args["user"], "name": name.lower(), "profile": {"display_name": name.title()}}
        user |= {"tz": "Europe/London", "locale": "en-GB"} | self.profiles.get(args["user"], {})
        if args.get("include_locale") not in ("1", "true", True):
            del user["locale"]
        return {"user": user}

    def _files_getuploadurlexternal(self, args):
        file_id = f"F{next(self._ticks)}"
        self._uploads[file_id] = {"name": args["filename"], "alt": args.get("alt_txt", "")}
        return {"file_id": file_id}

    def _files_completeuploadexternal(self, args):
        self._enter(args["channel_id"])
        uploads = [self._uploads.pop(file["id"]) for file in args["files"]]
        files = {upload["name"]: text_or_picture(upload["content"]) for upload in uploads}
        self.add(args["channel_id"], BOT_USER, {"text": ""}, args.get("thread_ts"), files=files, alt=uploads[0]["alt"])
        return {"files": args["files"]}


def _as_history(message, whole_metadata):
    entry = {"type": "message", "ts": message.ts, "user": message.user, "text": message.body.get("text", "")}
    entry |= {part: message.body[part] for part in ("blocks", "attachments") if message.body.get(part)}
    if message.user == BOT_USER:
        entry["bot_id"] = BOT_ID
    if message.speaker:  # under a name of its own, a bot's message has no user
        del entry["user"]
    if message.files:
        entry["files"] = [{"name": name} for name in message.files]
    if metadata := message.body.get("metadata"):
        entry["metadata"] = metadata if whole_metadata else {"event_type": metadata["event_type"]}
    return entry
