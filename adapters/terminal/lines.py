"""The lines of `maitre chat --json`."""

import base64
import json
import re
import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from adapters.terminal.platform import NAME, Shown, mentions_in, name_of, next_order, place_of, thread_of, user_of
from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import added, without
from core.catalogue import clock_time
from core.dialogue.conversation import OpenQuestion
from core.dialogue.frames import CallTime, Cancellation, Draft, Frame, WhichBooking
from core.messages import LONGEST_VALUE, MOST_FIELDS, Button, Flow, Form, Incoming

Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Value = Annotated[str, Field(max_length=LONGEST_VALUE)]
_EXAMPLE = '{"user": "ann", "thread": "a", "text": "table for 4 tomorrow"}'


class BadLine(Exception):
    """Says what is wrong with a line, and how to write it."""


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    user: Name | None = None
    thread: Name = "main"
    text: str | None = None
    press: Name | None = None
    mention: bool = True
    id: Name | None = None
    edits: Name | None = None
    now: datetime | None = None
    values: Annotated[dict[Name, Value], Field(max_length=MOST_FIELDS)] | None = None

    @field_validator("now")
    @classmethod
    def _is_an_instant(cls, now: datetime | None) -> datetime | None:
        if now and (now.tzinfo is None or not 1971 <= now.year <= 9000):
            raise ValueError("write a time with its offset, such as 2027-03-03T10:00:00+09:00")
        return now

    def message(self) -> Incoming | None:
        if self.user is None or (self.text is None and self.press is None):
            return None
        text = self.text or ""
        return Incoming(
            self.id or secrets.token_hex(12),
            place_of(self.thread),
            user_of(self.user),
            text,
            self.press,
            addressed=self.mention or self.press is not None or text.startswith("/"),
            name=self.user,
            via=NAME,
            order=next_order(),
            edits=self.edits,
            values=self.values,
            mentions=mentions_in(text),
        )


def parse(raw: str) -> Line:
    try:
        given = json.loads(raw)
    except (ValueError, RecursionError) as error:
        raise BadLine(f"The line is not JSON ({error}). Send one object on each line, such as {_EXAMPLE}") from None
    if not isinstance(given, dict):
        raise BadLine(f"The line is not a JSON object. Send one such as {_EXAMPLE}")
    if isinstance(given.get("text"), str):  # half of a character, cut off by a script that counts in UTF-16
        given["text"] = re.sub("[\ud800-\udfff]", "", given["text"])
    try:
        line = Line.model_validate({key: value for key, value in given.items() if value is not None})
    except ValidationError as error:
        raise BadLine(" ".join(map(_fault, error.errors()))) from None
    speaks = line.text is not None or line.press is not None
    if line.text is not None and line.press is not None:
        raise BadLine('The line has both "text" and "press". Send them on two lines.')
    if line.values is not None and line.press is None:
        raise BadLine('The line has "values" and no "press". Give the id of the form as "press".')
    if line.edits and line.text is None:
        raise BadLine('The line has "edits" and no "text". Give the whole new text of that message.')
    if speaks and line.user is None and not line.edits:
        raise BadLine(f'The line has no "user". Say who speaks, as in {_EXAMPLE}')
    if not speaks and line.now is None:
        raise BadLine(f'The line has no "text", "press" or "now". Send one such as {_EXAMPLE}')
    return line


def answer(
    flow: Flow | None = None,
    question: OpenQuestion | None = None,
    booking: Booking | None = None,
    replies: Sequence[Shown] = (),
    model_calls: int = 0,
) -> dict[str, Any]:
    """The direct reply comes first. `booking` is the one that the open question is about."""
    return {
        "flow": flow,
        "asking": list(question.asking) if question else [],
        "model_calls": model_calls,
        "draft": _draft(question.frame, booking) if question else None,
        "replies": [_reply(shown) for shown in sorted(replies, key=lambda shown: not shown.delivery.via)],
    }


def _draft(frame: Frame, booking: Booking | None) -> dict[str, Any] | None:
    if isinstance(frame, Draft):
        draft = frame
    elif isinstance(frame, Cancellation | CallTime) and booking:
        draft = Draft(**vars(Request.of(booking)))
    elif isinstance(frame, WhichBooking):
        draft = Draft()
    else:
        return None
    notes = added(without(booking.notes if booking else (), draft.removed), draft.notes)
    return {
        "restaurant": draft.restaurant,
        "date": draft.calendar_day.isoformat() if draft.calendar_day else None,
        "time": None if draft.minute is None else clock_time(draft.minute),
        "party_size": draft.party_size,
        "notes": [note.signed for note in notes],
    }


def form(shown: Form) -> dict[str, Any]:
    fields = [
        {"name": field.name, "label": field.label, "value": field.value, "required": field.required}
        | ({"options": [{"value": value, "label": label} for value, label in field.options]} if field.options else {})
        for field in shown.fields
    ]
    return {"id": shown.id, "title": shown.title, "fields": fields}


def _reply(shown: Shown) -> dict[str, Any]:
    delivery, card = shown.delivery, shown.delivery.card
    reply: dict[str, Any] = {
        "thread": thread_of(delivery.place),
        "only_for": name_of(delivery.only_for) if delivery.only_for else None,
        "text": card.plain(),
        "buttons": _buttons(card.buttons),
    }
    if card.choices:
        reply["choices"] = [{"label": choice.label, "options": _buttons(choice.options)} for choice in card.choices]
    if card.tone != "plain":
        reply["tone"] = card.tone
    if card.attachment:
        reply["file"] = {"name": card.attachment.name, "text": card.attachment.text}
    if card.picture and shown.png:
        png = base64.b64encode(shown.png).decode()
        reply["image"] = {"name": card.picture.name, "alt": card.picture.alt, "png": png}
    if card.link:
        reply["link"] = {"label": card.link.label, "url": card.link.url}
    if delivery.edit:
        reply["edit"] = True
    return reply


def _buttons(buttons: Sequence[Button]) -> list[dict[str, str]]:
    return [{"id": button.id, "label": button.label} for button in buttons]


def _fault(error: Any) -> str:
    key = json.dumps(str(error["loc"][0])) if error["loc"] else "A key"
    if error["type"] == "extra_forbidden":
        return f"{key} is not a key. The keys are {', '.join(Line.model_fields)}."
    return f"{key} is wrong: {error['msg'].removeprefix('Value error, ')}."
