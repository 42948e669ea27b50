"""Block Kit as Slack treats it: what it refuses, what it shows, and whom it notifies."""

import re

_CONTROL = re.compile(r"<[@!]([^<>|]+)(?:\|[^<>]*)?>")
_BARE_BROADCAST = re.compile(r"@(?:here|channel|everyone)\b")


class SlackError(Exception):
    """Becomes `{"ok": false, "error": ...}`."""


def check(message):
    blocks = message.get("blocks") or []
    attached = [block for attachment in message.get("attachments") or [] for block in attachment["blocks"]]
    if not (message.get("text") or blocks or attached):
        raise SlackError("no_text")
    for group, error in ((blocks, "invalid_blocks"), (attached, "invalid_attachments")):
        block_ids = [block["block_id"] for block in group if "block_id" in block]
        if len(group) > 50 or len(set(block_ids)) < len(block_ids) or not all(map(_valid, group)):
            raise SlackError(error)
    if (blocks or attached) and len(shown(message)) > 13_000:
        raise SlackError("msg_blocks_too_long")


def check_view(view):
    blocks = view["blocks"]
    block_ids = [block["block_id"] for block in blocks if "block_id" in block]
    fits = len(blocks) <= 100 and len(set(block_ids)) == len(block_ids) and all(map(_valid, blocks))
    if view["type"] == "modal":
        fits = fits and all(_within(view[part], 24, ("plain_text",)) for part in ("title", "submit"))
    if not fits or len(view.get("private_metadata", "")) > 3000 or "attachments" in view:
        raise SlackError("invalid_arguments")


def colour(message):
    return next((int(each["color"].lstrip("#"), 16) for each in message.get("attachments") or []), None)


def shown(message):
    """What a reader sees, without the buttons. The fallback text shows unless there are top-level blocks."""
    fallback = [] if message.get("blocks") else [_unescape(message.get("text") or "")]
    lines = [*fallback, *(line for block in _all_blocks(message) for line in _lines(block))]
    return "\n".join(filter(None, lines)).replace("\u2060", "")


def buttons(message):
    """Each as the action that a tap on it would send."""
    return _controls(message, "button")


def options(message):
    """By label, the action that picking it would send."""
    return {
        label(option): {name: each[name] for name in ("type", "action_id", "block_id")} | {"selected_option": option}
        for each in _controls(message, "static_select")
        for option in each["options"]
    }


def _controls(message, kind):
    return [
        {**element, "block_id": block.get("block_id", "auto")}
        for block in _all_blocks(message)
        if block["type"] == "actions"
        for element in block["elements"]
        if element["type"] == kind
    ]


def label(button):
    return _unescape(button["text"]["text"])


def pings(message):
    """User ids, and `everyone` for any broadcast."""
    parsed = [message.get("text") or ""]
    found = {"everyone"} if message.get("link_names") and _BARE_BROADCAST.search(parsed[0]) else set()
    for node in _nodes(_all_blocks(message)):
        if node.get("type") == "mrkdwn":
            parsed.append(node["text"])
        if node.get("type") == "mrkdwn" and not node.get("verbatim") and _BARE_BROADCAST.search(node["text"]):
            found.add("everyone")
        if node.get("type") in ("user", "broadcast"):
            found.add(node.get("user_id", "everyone"))
    return found | {name if name.startswith("U") else "everyone" for text in parsed for name in _CONTROL.findall(text)}


def _all_blocks(message):
    attached = (block for attachment in message.get("attachments") or [] for block in attachment["blocks"])
    return [*(message.get("blocks") or []), *attached]


def _nodes(node):
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _nodes(child)


def _lines(block):
    match block["type"]:
        case "rich_text":
            return ["".join(run.get("text", "") for run in part["elements"]) for part in block["elements"]]
        case "context":
            return [_unescape(element["text"]) for element in block["elements"]]
        case "section" | "header":
            return [_unescape(text["text"]) for text in (block.get("text"), *block.get("fields", ())) if text]
    return []


def _unescape(text):
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _within(text, limit, types=("plain_text", "mrkdwn")):
    return text["type"] in types and 1 <= len(text["text"]) <= limit


def _valid(block):
    elements = block.get("elements", [])
    if len(block.get("block_id", "")) > 255:
        return False
    match block["type"]:
        case "section":
            fields = block.get("fields", [])
            text_fits = _within(block["text"], 3000) if "text" in block else bool(fields)
            return text_fits and len(fields) <= 10 and all(_within(field, 2000) for field in fields)
        case "header":
            return _within(block["text"], 150, ("plain_text",))
        case "context":
            return 1 <= len(elements) <= 10 and all(_within(element, 3000) for element in elements)
        case "actions":
            distinct = len({element["action_id"] for element in elements})
            return 1 <= len(elements) == distinct <= 25 and all(map(_valid_element, elements))
        case "input":
            texts = [block[part] for part in ("label", "hint") if part in block]
            return all(_within(text, 2000, ("plain_text",)) for text in texts) and _valid_element(block["element"])
        case "rich_text":
            runs = [run for part in elements for run in part["elements"]]
            filled = bool(elements) and all(part["elements"] for part in elements)
            return filled and all(run["text"] for run in runs if run["type"] == "text")
    return block["type"] == "divider"


def _valid_element(element):
    match element["type"]:
        case "static_select":
            listed = element["options"]
            return (
                1 <= len(listed) <= 100
                and all(_within(o["text"], 75, ("plain_text",)) and 1 <= len(o["value"]) <= 150 for o in listed)
                and element.get("initial_option", listed[0]) in listed
                and ("placeholder" not in element or _within(element["placeholder"], 150, ("plain_text",)))
            )
        case "datepicker":
            return bool(re.fullmatch(r"\d{4}-\d\d-\d\d", element.get("initial_date", "2000-01-01")))
        case "plain_text_input":
            return 1 <= len(element.get("initial_value", " ")) <= element.get("max_length", 3000) <= 3000
    return element["type"] == "button" and _valid_button(element)


def _valid_button(button):
    return (
        _within(button["text"], 75, ("plain_text",))
        and len(button["action_id"]) <= 255
        and len(button.get("value", "")) <= 2000
        and button.get("style") in (None, "primary", "danger")
    )
