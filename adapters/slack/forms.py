"""A form as a modal."""

import hashlib
from dataclasses import replace
from datetime import date

from pydantic import TypeAdapter

from adapters.slack.api import Json
from adapters.slack.controls import label, option
from adapters.slack.events import Heard
from adapters.slack.tokens import Identity
from core.messages import LONGEST_VALUE, Form, FormField, Incoming

CALLBACK = "form"
_TITLE = 24
_LABEL = 2000
_MARK = "="  # before an option's value, which may not be empty
_INCOMING = TypeAdapter(Incoming)


def modal(form: Form, tap: Incoming) -> Json:
    """A submission says nothing of where the modal was opened, so the modal carries the tap."""
    carried = replace(tap, press=form.id, order=None)
    return {
        "type": "modal",
        "callback_id": CALLBACK,
        "private_metadata": _INCOMING.dump_json(carried, exclude_defaults=True).decode(),
        "title": label(form.title, _TITLE),
        "submit": label(form.submit, _TITLE),
        "blocks": [_input(field) for field in form.fields],
    }


def from_submission(body: Json, me: Identity) -> Heard:
    """The same modal with the same values, sent again after a lost acknowledgement, is a redelivery."""
    view = body["view"]
    values = {name: _value(inputs["value"]) for name, inputs in view["state"]["values"].items()}
    tap = _INCOMING.validate_json(view["private_metadata"])
    digest = hashlib.sha256(f"{view['id']}{sorted(values.items())!a}".encode()).hexdigest()[:24]
    return Heard(replace(tap, id=f"{me.team}:{digest}", values=values), body["user"]["id"], me.user)


def _input(field: FormField) -> Json:
    return {
        "type": "input",
        "block_id": field.name,
        "label": label(field.label, _LABEL),
        "optional": not field.required,
        "element": {"action_id": "value", **_element(field)},
        **({"hint": label(field.hint, _LABEL)} if field.hint else {}),
    }


def _element(field: FormField) -> Json:
    if field.options:
        options = {value: option(_MARK + value, text) for value, text in field.options}
        held = {"initial_option": options[field.value]} if field.value in options else {}
        return {"type": "static_select", "options": list(options.values()), **held}
    if field.kind == "date":
        held_day = {"initial_date": date.fromisoformat(field.value).isoformat()} if field.value else {}
        return {"type": "datepicker", **held_day}
    text = {"type": "plain_text_input", "multiline": field.kind == "paragraph", "max_length": LONGEST_VALUE}
    return text | ({"initial_value": field.value} if field.value else {})


def _value(state: Json) -> str:
    if picked := state.get("selected_option"):
        return str(picked["value"]).removeprefix(_MARK)
    return str(state.get("selected_date") or state.get("value") or "").strip()
