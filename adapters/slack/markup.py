"""Between Slack's markup and plain text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

_TOKEN = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_MENTION = re.compile(r"<@([^<>|]+)(?:\|[^<>]*)?>")
_EMOJI = re.compile(r":([a-z0-9_+'-]+):(?::skin-tone-\d:)?")
_WORD_JOINER = "\u2060"
_LIVE = re.compile(r"<(?=[!@#])|@(?=here|channel|everyone)|:(?=//)|\bwww(?=\.)|\bmailto(?=:)", re.IGNORECASE)


def disarm(text: str) -> str:
    """Break links and pings with an invisible character, in case a client looks for them in literal text."""
    return _LIVE.sub(rf"\g<0>{_WORD_JOINER}", text)


def escape(text: str) -> str:
    """For the fields that Slack parses."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def mentioned(text: str) -> list[str]:
    """The ids of the users whom a message mentions."""
    return list(dict.fromkeys(_MENTION.findall(text)))


def plain_text(text: str, *, bot: str, names: Mapping[str, str], blocks: object = None) -> str:
    """What the person typed, without the bot's mention. `blocks` is the message's own, which spells out its emoji."""

    def unwrap(token: re.Match[str]) -> str:
        target, label = token.groups()
        if target.startswith("@"):
            return f"<@{names.get(target[1:]) or label or target[1:]}>"
        if target.startswith("#"):
            return f"#{label or target[1:]}"
        if target.startswith("!"):
            return label or f"@{target[1:]}"
        return label or target.removeprefix("mailto:").removeprefix("tel:")

    emoji = dict(_emoji_in(blocks))
    own_mention = rf"<@{re.escape(bot)}(?:\|[^<>]*)?>"
    text = re.sub(rf"^\s*{own_mention}[,:、：](?=\s|[^\x00-\x7f]|$)|{own_mention}[ \xa0]?", "", text)
    text = _EMOJI.sub(lambda code: emoji.get(code[1], code[0]), _TOKEN.sub(unwrap, text))
    # The joiners come back when somebody copies the bot's words.
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").replace(_WORD_JOINER, "").strip()


def _emoji_in(node: Any) -> Iterator[tuple[str, str]]:
    if isinstance(node, list):
        for child in node:
            yield from _emoji_in(child)
    elif isinstance(node, dict) and node.get("type") == "emoji":
        with suppress(KeyError, ValueError):  # a workspace's own emoji has no code point
            yield node["name"], "".join(chr(int(point, 16)) for point in node["unicode"].split("-"))
    elif isinstance(node, dict):
        yield from _emoji_in(node.get("elements"))
