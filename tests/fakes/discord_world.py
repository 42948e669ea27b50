"""One Discord server's state, in the shapes that the API sends."""

from datetime import UTC, datetime, timedelta

import discord

from adapters.discord.invite import PERMISSIONS

GUILD, BOT, BOT_ROLE, OTHER_BOT = "900", "800", "801", "802"
GENERAL, VOICE, FORUM, NO_THREADS = "901", "902", "903", "904"
PEOPLE = {"ann": "701", "bob": "702", "host": "703"}
TEXT, DM, THREAD = 0, 1, 11
EPHEMERAL, LOADING = 1 << 6, 1 << 7

_NAMES = {id: name for name, id in PEOPLE.items()} | {BOT: "Maitre", OTHER_BOT: "Dicebot"}
_NO_THREADS = {"id": GUILD, "type": 0, "allow": "0", "deny": str(discord.Permissions.create_public_threads.flag)}


class Refusal(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


def user(id):
    return {"id": id, "username": _NAMES[id], "discriminator": "0", "avatar": None, "bot": id in (BOT, OTHER_BOT)}


def member(id):
    return {"user": user(id), "roles": [BOT_ROLE] if id == BOT else [], "joined_at": None, "flags": 0}


class World:
    def __init__(self):
        self.channels = {
            GENERAL: _channel(GENERAL, "general", TEXT),
            VOICE: _channel(VOICE, "lounge", 2) | {"bitrate": 64000, "user_limit": 0},
            FORUM: _channel(FORUM, "ideas", 15),
            NO_THREADS: _channel(NO_THREADS, "lobby", TEXT) | {"permission_overwrites": [_NO_THREADS]},
        }
        self.messages = {}
        self._last_id = 0

    def new_id(self):
        self._last_id = max(self._last_id + 1, discord.utils.time_snowflake(datetime.now(UTC)))
        return str(self._last_id)

    def new_time(self):
        """In a millisecond of its own: after every id so far, and before the next."""
        self._last_id = ((int(self.new_id()) >> 22) + 1) << 22
        return discord.utils.snowflake_time(0) + timedelta(milliseconds=self._last_id >> 22, microseconds=195)

    def guild(self):
        channels = [channel for channel in self.channels.values() if channel["type"] != DM]
        threads = [channel for channel in channels if channel["type"] == THREAD]
        return {
            "id": GUILD,
            "name": "Club",
            "owner_id": PEOPLE["host"],
            "roles": [
                {"id": GUILD, "name": "@everyone", "permissions": "0"},
                {"id": BOT_ROLE, "name": "Maitre", "permissions": str(PERMISSIONS.value), "tags": {"bot_id": BOT}},
            ],
            "members": [member(BOT)],
            "channels": [channel for channel in channels if channel not in threads],
            "threads": [thread for thread in threads if not thread["thread_metadata"]["archived"]],
        }

    def channel(self, id):
        if id not in self.channels:
            raise Refusal(404, 10003)
        return self.channels[id]

    def message(self, channel, id):
        if self.channel(channel) and self.messages.get(id, {}).get("channel_id") != channel:
            raise Refusal(404, 10008)
        return self.messages[id]

    def dm(self, user_id):
        id = f"6{user_id}"
        return self.channels.setdefault(id, {"id": id, "type": DM, "recipients": [user(user_id)]})

    def add_thread(self, parent, id, name, owner=BOT):
        metadata = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": "2027-01-01T00:00:00+00:00"}
        thread = {"parent_id": parent, "owner_id": owner, "message_count": 0, "member_count": 0}
        self.channels[id] = _channel(id, name, THREAD) | thread | {"thread_metadata": metadata}
        return self.channels[id]

    def add_message(self, channel, author, *, reply_to=None, **fields):
        message = {
            "id": self.new_id(),
            "channel_id": channel,
            "author": user(author),
            "type": 0,
            "flags": 0,
            "content": "",
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            **{name: [] for name in ("embeds", "components", "attachments", "mentions", "mention_roles")},
        }
        if self.channel(channel)["type"] != DM:
            message["guild_id"] = GUILD
        if reply_to in self.messages:
            reference = {"message_id": reply_to, "channel_id": channel}
            message |= {"type": 19, "message_reference": reference, "referenced_message": self.messages[reply_to]}
        message |= fields
        self.messages[message["id"]] = message
        return message


def check_limits(body):
    """Refuse a message as Discord would."""
    embeds, rows = body.get("embeds") or [], body.get("components") or []
    buttons = [button for row in rows for button in row["components"] if button["type"] == 2]
    slots = [
        (text, limit)
        for embed in embeds
        for text, limit in (
            (embed.get("title", ""), 256),
            (embed.get("description", ""), 4096),
            (embed.get("footer", {}).get("text", ""), 2048),
            (embed.get("author", {}).get("name", ""), 256),
        )
    ]
    within = (
        len(body.get("content") or "") <= 2000
        and len(body.get("nonce", "")) <= 25
        and all(len(text) <= limit for text, limit in slots)
        and sum(len(text) for text, _ in slots) <= 6000
        and len(rows) <= 5
        and all(len(row["components"]) <= 5 for row in rows)
        and all(len(row["components"]) == 1 for row in rows if any(each["type"] == 3 for each in row["components"]))
        and all(_is_a_valid_list(each) for row in rows for each in row["components"] if each["type"] == 3)
        and all(len(button["label"]) <= 80 and len(button["custom_id"]) <= 100 for button in buttons)
        and len({button["custom_id"] for button in buttons}) == len(buttons)
    )
    if not within:
        raise Refusal(400, 50035)


def check_response(response):
    """Refuse a modal or completions as Discord would."""
    data, within = response.get("data", {}), True
    if response["type"] == 8:
        choices = data["choices"]
        within = len(choices) <= 25 and all(1 <= len(each["name"]) <= 100 >= len(each["value"]) for each in choices)
    if response["type"] == 9:
        labels = data["components"]
        within = (
            1 <= len(data["title"]) <= 45
            and len(data["custom_id"]) <= 100
            and 1 <= len(labels) <= 5
            and all(len(each["label"]) <= 45 and len(each.get("description") or "") <= 100 for each in labels)
            and all(_is_a_valid_list(each["component"]) for each in labels if each["component"]["type"] == 3)
        )
    if not within:
        raise Refusal(400, 50035)


def _is_a_valid_list(select):
    options = select["options"]
    return (
        1 <= len(options) == len({option["value"] for option in options}) <= 25
        and all(1 <= len(option[part]) <= 100 for option in options for part in ("label", "value"))
        and len(select.get("placeholder", "")) <= 150
    )


def _channel(id, name, type):
    return {"id": id, "guild_id": GUILD, "name": name, "type": type, "position": 0}
