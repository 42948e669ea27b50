"""Buttons and drop-down lists."""

from adapters.slack.api import Json
from adapters.slack.markup import disarm, escape
from core.messages import Card

LABEL = 75
_IN_A_BLOCK = 25
_PLACEHOLDER = 150


def actions(card: Card, thread: str, name: str = "") -> list[Json]:
    """`name` tells these blocks from another card's in the same view."""
    lists = [
        {"type": "static_select", "action_id": f"choice-{number}", "placeholder": label(choice.label, _PLACEHOLDER)}
        | {"options": [option(each.id, each.label) for each in choice.options]}
        for number, choice in enumerate(card.choices)
        if choice.options
    ]
    buttons = [
        {"type": "button", "action_id": f"button-{number}", "value": button.id}
        | {"text": label(disarm(button.label), LABEL)}
        | ({} if button.style == "plain" else {"style": button.style})
        for number, button in enumerate(card.buttons)
    ]
    rows = [kind[at : at + _IN_A_BLOCK] for kind in (lists, buttons) for at in range(0, len(kind), _IN_A_BLOCK)]
    return [
        {"type": "actions", "block_id": f"thread:{thread}:{name}{number}", "elements": row}
        for number, row in enumerate(rows)
    ]


def without_actions(message: Json) -> Json:
    """As an edit, which keeps whatever it leaves out."""

    def kept(holder: Json) -> list[Json]:
        return [block for block in holder.get("blocks", ()) if block["type"] != "actions"]

    attachments = [each | {"blocks": kept(each)} for each in message.get("attachments", ()) if kept(each)]
    return {"text": message.get("text", ""), "parse": "none", "blocks": kept(message), "attachments": attachments}


def has_actions(message: Json) -> bool:
    holders = (message, *message.get("attachments", ()))
    return any(block["type"] == "actions" for holder in holders for block in holder.get("blocks", ()))


def pressed(action: Json) -> str | None:
    """The id of the button or the option."""
    value: str | None = (action.get("selected_option") or action).get("value")
    return value


def thread_of(action: Json) -> str | None:
    """The thread that a tapped button's card was sent to. An ephemeral card may be shown outside it."""
    kind, _, rest = str(action.get("block_id", "")).partition(":")
    return rest.partition(":")[0] if kind == "thread" else None


def option(value: str, text: str) -> Json:
    return {"value": value, "text": label(disarm(text), LABEL)}


def label(text: str, limit: int) -> Json:
    return {"type": "plain_text", "text": fit(text, limit) or "…", "emoji": False}


def fit(text: str, limit: int) -> str:
    """Escaped, and cut short where need be, though never inside an entity."""
    escaped = escape(text)
    if len(escaped) <= limit:
        return escaped
    kept = escaped[: limit - 1]
    return (kept[: kept.rfind("&")] if kept.rfind("&") > kept.rfind(";") else kept) + "…"
