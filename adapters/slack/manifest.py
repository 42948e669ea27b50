"""The Slack app that Maitre needs, as a manifest."""

import json
from typing import Any
from urllib.parse import quote

from core.messages import COMMANDS

SCOPES = {
    "app_mentions:read": "hear mentions",
    "channels:history": "follow threads in public channels",
    "chat:write": "reply",
    "chat:write.customize": "give each cook in a battle a name and an icon",
    "commands": "offer slash commands",
    "files:write": "send calendar files and pictures",
    "groups:history": "follow threads in private channels",
    "im:history": "hear direct messages",
    "im:write": "write to a guest privately",
    "mpim:history": "follow threads in group messages",
    "reactions:write": "show that it is thinking",
    "users:read": "learn a guest's name, language and time zone",
}
"""Each bot scope, with what it lets Maitre do."""

_EVENTS = ("app_home_opened", "app_mention", "message.channels", "message.groups", "message.im", "message.mpim")
_HINTS = {
    "battle": ("Stage a cooking battle", "tomato, miso"),
    "plan": ("Plan a dinner", "a birthday dinner for six"),
    "bookings": ("List your bookings, privately", ""),
    "host": ("Run the evening (staff only)", "sheet"),
}


def manifest() -> dict[str, Any]:
    return {
        "display_information": {"name": "Maitre", "description": "Books tables and stages cooking battles"},
        "features": {
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "bot_user": {"display_name": "Maitre", "always_online": True},
            "slash_commands": [_command(name) for name in COMMANDS],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": list(_EVENTS)},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
            "token_rotation_enabled": False,
        },
    }


def manifest_link() -> str:
    """Opens Slack's "create an app" dialogue with the manifest filled in."""
    compact = json.dumps(manifest(), separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(compact, safe='')}"


def _command(name: str) -> dict[str, Any]:
    description, hint = _HINTS[name]
    usage = {"usage_hint": hint} if hint else {}
    # should_escape makes a command's text arrive in the same markup as a message's.
    return {"command": f"/{name}", "description": description, **usage, "should_escape": True}
