"""Plays whole conversations through the bot, each on an empty book, and marks the bookings that they end in."""

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args

from rich.table import Table as Figures
from rich.text import Text

from bot.chat.script import Script
from bot.evaluation.cases import Conversation, Table
from bot.evaluation.description import printable
from bot.evaluation.score import agrees, side_by_side
from bot.settings import Settings
from core.book.booking import Booking
from core.catalogue import DEFAULT_LANGUAGE
from core.reading.builtin import language_of
from core.track_record import TrackRecord

Ending = Literal["right", "unfinished", "wrong"]
"""An unfinished conversation has booked nothing wrong: the bot is still asking."""

_MOST_READ_BACKS = 5
_NO_MODEL = {"openai_api_key": None, "openai_base_url": None}


@dataclass(frozen=True)
class Played:
    language: str
    ending: Ending
    booked: Sequence[Mapping[str, object]]
    calls: int
    slowest: float
    """Seconds for the reply that took longest."""


async def play(
    conversation: Conversation, settings: Settings, workflow: str | None, record: TrackRecord, *, with_venues: bool
) -> Played:
    """With no `workflow`, no model is asked. The guest says yes to whatever is read back after their last turn.

    The model's `record` runs on from one conversation to the next, as it does in a running bot.
    """
    with TemporaryDirectory() as folder:
        changes: dict[str, object] = {"workflow": workflow} if workflow else dict(_NO_MODEL)
        if not (with_venues and settings.venue_file):  # with no file at all, the sample venue would stand in
            (empty := Path(folder, "venues.toml")).write_text("outside_requests = true\n")
            changes["venues"] = empty
        async with Script.open(settings.model_copy(update={**changes, "db": f"{folder}/book.db"})) as script:
            services = script.session.services
            services.track_record = record
            zone = await services.store.peek(lambda tx: services.book(tx).zone)
            now = conversation.now or datetime.now(UTC)
            script.now = (now if now.tzinfo else now.replace(tzinfo=zone)).astimezone(UTC)
            waits: list[float] = []
            asking: list[str] = []
            turns = [turn.text for turn in conversation.turns]
            for text in (*turns, *[None] * _MOST_READ_BACKS):
                if text is None and asking != ["confirm"]:
                    break
                started = time.perf_counter()
                line = {"user": "guest", "text": "yes" if text is None else text}
                asking = (await script.answer(json.dumps(line)))["asking"]
                waits.append(time.perf_counter() - started)
            booked = [_fields(each) for each in await services.store.peek(lambda tx: tx.bookings.upcoming())]
            calls = script.session.model_calls()
    language = conversation.lang or language_of(turns[0]) or DEFAULT_LANGUAGE
    return Played(language, _ending(conversation.expect, booked), booked, calls, max(waits))


def compare(results: Mapping[str, Sequence[Played]]) -> Figures:
    """`results` are each set-up's, by its name."""
    table, first = side_by_side(list(results)), next(iter(results.values()))
    for language in sorted({played.language for played in first}):
        endings = [[each.ending for each in played if each.language == language] for played in results.values()]
        for ending in get_args(Ending):
            shares = (f"{each.count(ending) / len(each):.1%}" for each in endings)
            table.add_row(Text(printable(f"{language} {ending}")), str(len(endings[0])), *shares)
    table.add_section()
    table.add_row("calls in all", "", *(f"{sum(each.calls for each in played):,}" for played in results.values()))
    table.add_row(
        "slowest reply", "", *(f"{max(each.slowest for each in played):.1f} s" for played in results.values())
    )
    return table


def _fields(booking: Booking) -> dict[str, object]:
    return {
        "restaurant": booking.restaurant,
        "date": booking.local.date().isoformat(),
        "time": f"{booking.local:%H:%M}",
        "party_size": booking.party_size,
        "notes": "; ".join(note.text for note in booking.notes),
        "allergies": "; ".join(note.text for note in booking.notes if note.kind == "allergy"),
    }


def _ending(wanted: Sequence[Table], booked: Sequence[Mapping[str, object]]) -> Ending:
    left = list(wanted)
    for booking in booked:
        if (table := next((table for table in left if _fits(booking, table)), None)) is None:
            return "wrong"
        left.remove(table)
    return "unfinished" if left else "right"


def _fits(booking: Mapping[str, object], table: Table) -> bool:
    return all(
        all(word.casefold() in str(booking[key]).casefold() for word in value)
        if isinstance(value, list)
        else agrees(key, booking[key], value)
        for key, value in table.model_dump(mode="json", exclude_none=True).items()
    )
