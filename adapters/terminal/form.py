"""A form, filled in one line at a time."""

import re
import unicodedata
from dataclasses import replace

from core.messages import LONGEST_VALUE, Form, FormField, Incoming

CLEAR = "-"


class Filling:
    def __init__(self, form: Form, tap: Incoming) -> None:
        self._form = form
        self._tap = tap
        self._values: dict[str, str] = {}

    @property
    def field(self) -> FormField:
        return self._form.fields[len(self._values)]

    @property
    def prompt(self) -> str:
        held = dict(self.field.options).get(self.field.value, self.field.value).replace("\n", " / ")
        return f"{self.field.label} [{held}]" if held else self.field.label

    @property
    def submission(self) -> Incoming | None:
        """Once every field has its value."""
        is_full = len(self._values) == len(self._form.fields)
        return replace(self._tap, press=self._form.id, values=self._values) if is_full else None

    def take(self, text: str) -> str | None:
        """An empty line keeps what the field holds. Names the fault, if the field must be asked again."""
        field = self.field
        value = field.value if not text else "" if text == CLEAR else text
        if text and value and field.options:
            if (picked := _picked(field, text)) is None:
                return "not_an_option"
            value = picked
        if field.required and not value:
            return "required"
        if len(value) > LONGEST_VALUE:
            return "too_long"
        self._values[field.name] = value
        return None


def _picked(field: FormField, text: str) -> str | None:
    typed = _folded(text)
    if re.fullmatch(r"#[0-9]{1,2}", typed) and 1 <= int(typed[1:]) <= len(field.options):
        return field.options[int(typed[1:]) - 1][0]
    return next((value for value, label in field.options if typed in (_folded(value), _folded(label))), None)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
