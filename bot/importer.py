"""Runs an import, and tells the manager how it went, in the venue's language."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

import typer
from rich.console import Console
from rich.progress import Progress

from adapters.spreadsheets.dates import read_date
from adapters.spreadsheets.files import Contents, Row, read_file
from adapters.spreadsheets.notes import text_of
from adapters.spreadsheets.problems import Problem, quoted
from adapters.spreadsheets.repeats import with_repeats_filled
from adapters.spreadsheets.rows import ReadRow, Remark, RowReader
from adapters.spreadsheets.schedule import date_cell, date_orders
from adapters.spreadsheets.words import column_named
from adapters.storage import transfer
from adapters.storage.database import Database
from adapters.storage.snapshot import read_snapshot
from bot.settings import Settings
from bot.wiring import load_directory, real_clock
from core.book.book import Book
from core.book.booking import Booking
from core.book.importing import Concern, ImportPlan, carry_out, plan_import
from core.book.venue import DateOrder
from core.catalogue import catalogue
from core.errors import SetupError
from core.replies.report import days_text

_FAULTS_OF_THE_FILE = ("no_year", "wrong_weekday", "not_day_first", "not_month_first", "rounded_phone")
"""Each has one way out, whatever the rows' values."""


class Importer:
    def __init__(self, settings: Settings, venue_name: str | None, year: int | None) -> None:
        self._database = settings.db
        directory = load_directory(settings)
        named = directory.find(venue_name)
        self._venue = named or directory.sole_venue
        first = self._venue or next(iter(directory.venues), None)
        self._say = say = catalogue(first.language if first else "en")
        if venue_name and not named:
            venues = say.listing(venue.name for venue in directory.venues)
            raise SetupError(
                say("import.no_such_venue", name=venue_name, venues=venues) if first else say("import.no_venues")
            )
        zone = settings.options().zone or (directory.venues[0].zone if first else ZoneInfo("UTC"))
        self._reader = RowReader(directory, named, zone, real_clock(), year=year)

    def run(self, file: Path, order: DateOrder | None, *, dry_run: bool) -> None:
        """Raises `SetupError` with all that is wrong, and has then written nothing."""
        say, console = self._say, Console(stderr=True)
        try:
            with console.status(say("import.reading")):
                contents = read_file(file, say.language)
            if not (rows := list(with_repeats_filled(contents.rows))):
                raise Problem("no_rows")
        except Problem as problem:
            raise SetupError(say.sentences(problem.worded(say), say("import.nothing_written"))) from None
        if not self._reader.directory.venues and not rows[0].from_export:
            raise SetupError(say("import.no_venues"))
        reader = replace(self._reader, order=order or self._date_order(rows))
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            read = [reader.read(row) for row in progress.track(rows, description=say("import.reading"))]
            sound = self._unless_faulty(rows, read)
            wanted = [each.booking for each in sound]
            seating = progress.add_task(say("import.seating"), total=len(rows))
            plan = asyncio.run(self._store(wanted, lambda done: progress.advance(seating, done), dry_run=dry_run))
        remarks = self._remarks([(rows[index], sound[index]) for index in sorted(plan.new)])
        for line in (*self._about_the_file(contents, plan), *remarks, *self._outcome(rows, plan, dry_run=dry_run)):
            typer.echo(line)

    def _date_order(self, rows: list[Row]) -> DateOrder | None:
        """What the file's own dates show; or else what the venue file says; or else what the manager answers."""
        say, year = self._say, self._reader.year
        examples = date_orders(rows, year)
        if (shown := next(filter(None, examples), None)) or not examples:
            return shown
        row, value = examples[None], quoted(text_of(date_cell(examples[None])))
        if self._venue and self._venue.date_order:
            typer.echo(say(f"import.order.{self._venue.date_order}", value=value))
            return self._venue.date_order
        readings = read_date(date_cell(row), japanese=row.japanese, year=year).readings
        days = {str(order): say.day(day, year=True) for order, day in readings.items()}
        doubt = say("import.which_order", row=self._place([row]), value=value, **days)
        if not sys.stdin.isatty():
            raise SetupError(say.sentences(doubt, say("import.give_order"), say("import.nothing_written")))
        typer.echo(doubt, err=True)
        while (answer := typer.prompt(say("import.ask_order", **days), type=int, err=True)) not in (1, 2):
            pass
        return "day_first" if answer == 1 else "month_first"

    def _unless_faulty(self, rows: list[Row], read: list[ReadRow | list[Problem]]) -> list[ReadRow]:
        say = self._say
        faulty = [(row, problems) for row, problems in zip(rows, read, strict=True) if isinstance(problems, list)]
        if faulty:
            alike: dict[str, tuple[Problem, list[Row]]] = {}
            for row, problems in faulty:
                for problem in problems:
                    cause = problem.key if problem.key in _FAULTS_OF_THE_FILE else problem.worded(say)
                    alike.setdefault(cause, (problem, []))[1].append(row)
            lines = [self._fault(*each) for each in alike.values()]
            ending = say.sentences(say("import.nothing_written"), say("import.faulty", count=len(faulty)))
            raise SetupError("\n".join((*lines, ending)))
        return [each for each in read if isinstance(each, ReadRow)]

    def _fault(self, problem: Problem, rows: list[Row]) -> str:
        say = self._say
        is_example = len(rows) > 1 and problem.key in _FAULTS_OF_THE_FILE
        return self._line(rows, say.sentences(problem.worded(say), say("import.same_fault") if is_example else ""))

    def _remarks(self, new: list[tuple[Row, ReadRow]]) -> Iterator[str]:
        alike: dict[Remark, list[Row]] = defaultdict(list)
        for row, read in new:
            for remark in read.remarks:
                alike[remark].append(row)
        for (key, words), rows in alike.items():
            yield self._line(rows, self._say(f"import.remark.{key}", value=quoted(words)))

    async def _store(self, wanted: list[Booking], advance: Callable[[int], None], *, dry_run: bool) -> ImportPlan:
        directory, zone = self._reader.directory, self._reader.zone
        async with AsyncExitStack() as stack:
            location = self._database
            if dry_run:  # opening the book itself would create or migrate it
                location = str(Path(stack.enter_context(TemporaryDirectory())) / "copy.db")
                if await read_snapshot(self._database, lambda book: book.connection is not None):
                    await transfer.backup(self._database, Path(location))
            database = await stack.enter_async_context(Database.open(location, real_clock))
            plan = await database.peek(lambda tx: plan_import(Book(tx, directory, zone), wanted, advance))
            if dry_run or not plan.new:
                return plan
            return await database.run(lambda tx: carry_out(Book(tx, directory, zone), plan))

    def _about_the_file(self, contents: Contents, plan: ImportPlan) -> Iterator[str]:
        say, rows = self._say, contents.rows
        yield from (say("import.skipped_sheet", sheet=quoted(sheet)) for sheet in contents.skipped_sheets)
        if not contents.unicode and not rows[0].japanese:
            cells = (str(cell) for row in rows for cell in row.cells.values())
            if sample := next((cell for cell in cells if not cell.isascii()), None):
                yield say("import.check_letters", value=quoted(sample))
        headers = dict.fromkeys(header for row in rows for header, _ in row.others)
        labels = {note.text.partition(": ")[0] for booking in plan.wanted for note in booking.notes}
        if unknown := [quoted(header) for header in headers if header in labels and not column_named(header)]:
            yield say("import.kept_as_notes", columns=say.listing(unknown))
        if not rows[0].from_export and not {"name", "first_name", "last_name"} & rows[0].headers.keys():
            yield say("import.no_names")

    def _outcome(self, rows: list[Row], plan: ImportPlan, *, dry_run: bool) -> Iterator[str]:
        say = self._say
        yield from (self._line([rows[index]], self._concern(plan, index, concern)) for index, concern in plan.concerns)
        if days := [booking.day for booking in plan.new.values()]:
            key = "import.would_add" if dry_run else "import.added"
            yield say(key, count=len(days), days=days_text(say, min(days), max(days)))
            yield say("import.with_allergies", count=sum(bool(booking.allergies) for booking in plan.new.values()))
        counts = {
            "with_menus": sum(bool(booking.menus) for booking in plan.new.values()),
            "cancelled": sum(booking.status == "cancelled" for booking in plan.new.values()),
            "known": len(rows) - len(plan.new),
            "moved": len(plan.moved),
            "without_table": sum(concern == "no_table" for _, concern in plan.concerns),
        }
        yield from (say(f"import.{key}", count=count) for key, count in counts.items() if count)
        if dry_run or not plan.new:
            yield say("import.dry_run" if dry_run else "import.nothing_written")

    def _concern(self, plan: ImportPlan, index: int, concern: Concern) -> str:
        say, asked = self._say, plan.wanted[index]
        got = plan.new.get(index, asked)
        name, day = quoted(got.guest_name or got.phone or got.code), say.day(got.local.date(), year=True)
        return say(
            f"import.concern.{concern}",
            booking=say("import.booking", name=name, day=day, time=f"{got.local:%H:%M}", party=got.party_size),
            asked=quoted("+".join(asked.tables)),
            areas=say.listing(area or say("import.main_room") for area in asked.areas),
            tables="+".join(got.tables),
            was=asked.code,
            code=got.code,
        )

    def _line(self, rows: list[Row], text: str) -> str:
        return self._say("import.line", row=self._place(rows), text=text)

    def _place(self, rows: list[Row]) -> str:
        """As in "Rows 2–9, 14"."""
        say, places = self._say, []
        for sheet, of_sheet in groupby(rows, key=lambda row: row.sheet):
            numbers = list(dict.fromkeys(row.number for row in of_sheet))
            runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]))
            spans = (say("import.span", first=run[0], last=run[-1]) if run[1:] else str(run[0]) for run in runs)
            key = "import.row_of_sheet" if sheet else "import.row"
            places.append(say(key, sheet=quoted(sheet), row=say.listing(spans), count=len(numbers)))
        return say.listing(places)
