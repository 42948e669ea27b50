"""The lines that `maitre read --json` and `maitre eval` take."""

import datetime as dt
import json
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StrictInt, ValidationError, field_validator
from pydantic import Field as Length

from core.errors import SetupError
from core.guardrails.rules import MAX_LENGTH
from core.reading.context import Stage
from core.reading.reading import Field, Intent

MOST_TURNS = 50
_MOST_FAULTS = 10
_PACKAGED = ("messages.jsonl", "conversations.jsonl")
_YEARS = range(1900, 3000)


class BadLine(Exception):
    """The message says what is wrong with a line."""


def _iso(value: object) -> object:
    """Pydantic alone would take any number for seconds since 1970."""
    if not isinstance(value, str) or not re.match(r"\d{4}-\d\d-\d\d", value) or int(value[:4]) not in _YEARS:
        raise ValueError("write it as in 2027-03-03 or 2027-03-03T10:00:00, with a year from 1900 to 2999")
    return value


class Line(BaseModel):
    text: str
    now: Annotated[dt.datetime, BeforeValidator(_iso)] | None = None
    """On the venue's clock, unless it has an offset."""
    asked: frozenset[Field] | None = None
    stage: Stage | None = None

    @field_validator("text", mode="before")
    @classmethod
    def _readable(cls, text: object) -> object:
        if not isinstance(text, str):
            return text
        if len(text) > MAX_LENGTH:
            raise ValueError(f"it has {len(text):,} characters, and the limit is {MAX_LENGTH:,}")
        return text.encode(errors="replace").decode()  # JSON can spell a lone surrogate, which is not text


class Expected(BaseModel):
    """A key that is left out is not scored. A null means that any value is an invention."""

    model_config = ConfigDict(extra="forbid")

    intent: Intent | None = None
    restaurant: str | None = None
    date: Annotated[dt.date, BeforeValidator(_iso)] | None = None
    time: str | None = None
    party_size: StrictInt | None = None

    @field_validator("time")
    @classmethod
    def _on_the_clock(cls, time: str | None) -> str | None:
        if time is not None and not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", time):
            raise ValueError("write it as HH:MM on the 24-hour clock")
        return time


class Case(Line):
    expect: Expected
    lang: str | None = None


class Table(Expected):
    """A booking that a conversation should end in."""

    intent: None = None
    notes: list[str] = []
    """Words that its notes must hold."""
    allergies: list[str] = []


def _turn(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


class Conversation(BaseModel):
    turns: Annotated[list[Annotated[Line, BeforeValidator(_turn)]], Length(min_length=1, max_length=MOST_TURNS)]
    expect: Annotated[list[Table], BeforeValidator(_listed)]
    now: Annotated[dt.datetime, BeforeValidator(_iso)] | None = None
    lang: str | None = None


L = TypeVar("L", bound=BaseModel)


def parse(line: str, shape: type[L]) -> L:
    return validate(_object(line), shape)


def _object(line: str) -> dict[str, object]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        where = f" ({error.msg}, at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        raise BadLine(f"it is not valid JSON{where}") from None
    if not isinstance(value, dict):
        raise BadLine('it must be a JSON object, such as {"text": "table for 2 tomorrow"}')
    return value


def validate(value: dict[str, object], shape: type[L]) -> L:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        faults = (
            f'"{".".join(p for p in fault["loc"] if isinstance(p, str))}": {fault["msg"].removeprefix("Value error, ")}'
            for fault in error.errors()
        )
        raise BadLine("; ".join(faults)) from None


def load(paths: Sequence[Path]) -> tuple[list[Case], list[Conversation]]:
    """The packaged set if there are no paths. All is checked first, so that no call is paid for in vain."""
    sources = [(str(path), _text(path)) for path in paths]
    sources = sources or [(name, (files(__package__) / name).read_text("utf-8")) for name in _PACKAGED]
    cases: list[Case] = []
    conversations: list[Conversation] = []
    faults: list[str] = []
    for name, text in sources:
        if not text.strip():
            faults.append(f"{name} holds no messages.")
        for number, line in _lines(text):
            try:
                if "turns" in (value := _object(line)):
                    conversations.append(validate(value, Conversation))
                else:
                    cases.append(validate(value, Case))
            except BadLine as error:
                faults.append(f"{name}, line {number}: {error}.")
    if faults:
        more = [f"... and {len(faults) - _MOST_FAULTS} more."] * (len(faults) > _MOST_FAULTS)
        example = 'Each line is like {"text": "table for 2", "expect": {"intent": "new", "party_size": 2}}.'
        raise SetupError("\n".join((*faults[:_MOST_FAULTS], *more, example)))
    return cases, conversations


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again with that encoding.") from None


def _lines(text: str) -> Iterator[tuple[int, str]]:
    # Not `splitlines`, which also splits at characters that a JSON string may hold.
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
