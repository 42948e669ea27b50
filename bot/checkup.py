"""What `maitre doctor` looks at. It changes nothing, and may run beside the bot."""

import os
import stat
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from adapters import venue_file
from adapters.storage.backend import is_postgres
from adapters.storage.schema import REVISION, bookings
from adapters.storage.snapshot import Snapshot, read_snapshot
from bot import staff_checkup
from bot.platforms import ACCOUNTS, NO_TOKENS
from bot.settings import Settings
from bot.wiring import build_model, load_directory, real_clock
from core.book.venue import Directory
from core.checkup import Finding
from core.errors import SetupError
from core.replies.misfits import misfit_report


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    """A part that fails does not stop the others."""
    for part in (_book, _platforms, _staff, _model):
        async for finding in part(settings):
            yield finding


async def _book(settings: Settings) -> AsyncIterator[Finding]:
    directory = None
    try:
        directory = load_directory(settings)
        findings = list(_venues(settings, directory))
    except SetupError as error:
        findings = [Finding("failed", line) for line in str(error).split("\n")]

    def look(book: Snapshot) -> list[Finding]:
        return [*_database(settings, book), *(_fit(book, directory) if directory and book.connection else ())]

    try:
        findings += await read_snapshot(settings.db, look)
    except SetupError as error:
        findings.append(Finding("failed", str(error)))
    for finding in findings:
        yield finding


def _venues(settings: Settings, directory: Directory) -> Iterator[Finding]:
    if not directory.venues:
        where = f"{settings.venues} lists no venue" if settings.venue_file else f"There is no {settings.venues}"
        if directory.outside_requests:
            fix = "That suits a team that eats out. For your own tables, list them; `maitre init` writes a start."
            yield Finding("warning", f"{where}, so every booking is a request that somebody must phone in.", fix)
        else:
            fix = "Add a [[venue]], or set outside_requests = true."
            yield Finding("failed", f"{where} and refuses other restaurants, so nothing can be booked.", fix)
    if directory == venue_file.sample():
        yield Finding("warning", f"{settings.venues} is still the sample.", "Put in your own name, hours and tables.")
        return
    for venue in directory.venues:
        seats = sum(table.seats for table in venue.tables)
        size = f"{_some(len(venue.tables), 'table')}, {_some(seats, 'seat')}, parties up to {venue.largest_party}"
        yield Finding("ok", f"{venue.name}: {size}, open {_some(len(venue.hours), 'day')} a week, in {venue.zone}.")
        if venue.approve_from and not venue.staff:
            problem = f"{venue.name} has approve_from but no staff, so nobody can approve a large party."
            yield Finding("failed", problem, 'Add staff, such as staff = ["slack:U024BE7LH"].')
        elif not any(user.partition(":")[0] in ACCOUNTS for user in venue.staff):
            problem = f"{venue.name} has no staff on a chat platform, so nobody can use /host there."
            yield Finding("warning", problem, 'Add their ids to staff, such as "slack:U024BE7LH".')


def _database(settings: Settings, book: Snapshot) -> Iterator[Finding]:
    if not is_postgres(settings.db):
        file = Path(book.name)
        if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
            raise SetupError(f"Maitre may not write to {file} or its folder. Change their owner, or MAITRE_DB.")
        if os.name == "posix" and file.exists() and file.stat().st_mode & stat.S_IROTH:
            problem = f"Every user of this machine may read {file}, which holds guests' names and allergies."
            yield Finding("warning", problem, f"Stop the bot, and run: chmod 600 {file}")
    if not book.connection:
        yield Finding("ok", f"There is no book in {book.name} yet. It is made at the first start.")
        return
    revision = book.revision()
    if book.damaged():
        raise SetupError(f"{book.name} is damaged. Move it aside, and restore a backup with `maitre copy`.")
    yield Finding("ok", f"{book.name} holds {_some(book.count(bookings), 'booking')}.")
    if revision != REVISION:
        yield Finding("ok", f"It has schema {revision}, and is upgraded to {REVISION} at the next start.")
    if aside := book.jobs_set_aside():
        problem = f"Maitre gave up on {_some(aside, 'job')} (a message, reply or timer) after repeated failures."
        yield Finding("warning", problem, "The log names each one's cause.")


def _fit(book: Snapshot, directory: Directory) -> list[Finding]:
    problems = misfit_report(directory, book.upcoming(), real_clock())
    fix = "It is kept. Undo the edit to the venue file, or change or cancel it with /host."
    return [Finding("warning", problem, fix) for problem in problems] or [
        Finding("ok", "Every coming booking fits the venue file.")
    ]


async def _platforms(settings: Settings) -> AsyncIterator[Finding]:
    tried = False
    for find in ACCOUNTS.values():
        try:
            findings = await account.check() if (account := find(settings)) else []
        except SetupError as error:
            findings = [Finding("failed", str(error))]
        for finding in findings:
            tried = True
            yield finding
    if not tried:
        yield Finding("failed", NO_TOKENS)


async def _staff(settings: Settings) -> AsyncIterator[Finding]:
    if not (settings.slack_bot_token or settings.discord_bot_token):  # then nobody can be reached, as is said already
        return
    try:
        venues = load_directory(settings).venues
    except SetupError:  # reported with the book
        return
    for venue in venues:
        async for finding in staff_checkup.check(settings, venue):
            yield finding


async def _model(settings: Settings) -> AsyncIterator[Finding]:
    if not (model := build_model(settings)):
        fix = "To have them, set OPENAI_API_KEY or OPENAI_BASE_URL."
        yield Finding("warning", "No model is set. Booking works; battles and plans do not.", fix)
        return

    from adapters.llm.checkup import check

    try:
        options = settings.options()
        patience = options.reading_timeout or settings.model_timeout
        for finding in await check(model, tools=options.workflow == "agent", reading_timeout=patience):
            yield finding
    finally:
        await model.close()


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
