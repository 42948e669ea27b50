"""A form as a modal."""

from collections.abc import Mapping
from typing import Any

import discord

from adapters.discord.markup import shorten
from core.messages import LONGEST_VALUE, Form, FormField

_TITLE = _LABEL = 45
_HINT = _OPTION = 100
_MARK = "="  # before an option's value, which may not be empty


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=shorten(form.title, _TITLE), custom_id=form.id)
    for field in form.fields:
        hint = shorten(field.hint, _HINT) or None
        shown.add_item(discord.ui.Label(text=shorten(field.label, _LABEL), description=hint, component=_input(field)))
    shown.stop()  # the submission is read from the gateway by id, even after a restart
    return shown


def values_of(submission: Mapping[str, Any]) -> dict[str, str]:
    return {label["component"]["custom_id"]: _value(label["component"]) for label in submission["components"]}


def _input(field: FormField) -> discord.ui.Item[Any]:
    if field.options:
        options = [
            discord.SelectOption(label=shorten(text, _OPTION), value=_MARK + value, default=value == field.value)
            for value, text in dict(field.options).items()
        ]
        least = int(field.required)
        return discord.ui.Select(custom_id=field.name, options=options, required=field.required, min_values=least)
    return discord.ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.kind == "paragraph" else discord.TextStyle.short,
        default=field.value or None,
        placeholder="YYYY-MM-DD" if field.kind == "date" else None,  # Discord has no calendar
        required=field.required,
        max_length=LONGEST_VALUE,
    )


def _value(component: Mapping[str, Any]) -> str:
    if picked := component.get("values"):
        return str(picked[0]).removeprefix(_MARK)
    return str(component.get("value") or "").strip()
