"""`maitre backup` and `maitre copy`."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

import pytest
import sqlalchemy as sa

from adapters.storage import transfer
from adapters.storage.schema import bookings, history, holds, metadata, seen
from adapters.storage.snapshot import read_snapshot
from core.book.booking import HistoryEntry
from core.book.notes import Note
from core.errors import SetupError
from tests.bot.books import NOW, SEVEN_IN_TOKYO, booking, opened, store, transact


@dataclass(frozen=True)
class Scrap:
    kind: ClassVar[str] = "scrap"
    text: str


def some_of_everything(tx):
    tx.bookings.save(booking(notes=(Note("えびアレルギー", "allergy"),)))
    tx.bookings.record("KTR-479", HistoryEntry(NOW, "terminal:ann", "booked"))
    tx.records.put("a", Scrap("🍣"), owner="terminal:ann", until=SEVEN_IN_TOKYO)
    tx.jobs.add("remind", "terminal", {"code": "KTR-479"}, due=SEVEN_IN_TOKYO)
    tx.connection.execute(seen.insert(), {"key": "m1", "at": NOW})


def rows(location):
    def every_row(book):
        return {name: set(book.connection.execute(sa.select(table))) for name, table in metadata.tables.items()}

    return asyncio.run(read_snapshot(str(location), every_row))


def test_a_restored_backup_has_every_row(maitre, location):
    transact(location, some_of_everything)
    before = rows(location)
    assert all(before.values()), "each table needs a row for this test to mean anything"
    assert maitre("backup", "saved.db", MAITRE_DB=location).out == "Saved 1 booking to saved.db\n"
    assert maitre("copy", "saved.db", "restored.db").code == 0
    assert rows("restored.db") == before == rows(location)


def test_a_book_that_was_moved_goes_on_working(maitre, location):
    transact("old.db", some_of_everything)
    assert "Copied 1 booking." in maitre("copy", "old.db", location).out
    assert rows(location) == rows("old.db")

    def carry_on(tx):
        tx.bookings.record("KTR-479", HistoryEntry(NOW, "terminal:ann", "changed"))
        return tx.jobs.add("remind", "terminal", {}), [event.what for event in tx.bookings.history("KTR-479")]

    assert transact(location, carry_on) == (True, ["booked", "changed"])
    with pytest.raises(sa.exc.IntegrityError):
        store(location, booking("CDF-234"))


async def test_a_backup_beside_a_busy_bot_is_of_one_moment(location, folder):
    async def keep_booking(database):
        def book(tx):
            code = f"B{number}"
            tx.bookings.save(booking(code, tables=(code,)))
            tx.bookings.record(code, HistoryEntry(NOW, "terminal:ann", "booked"))

        for number in range(10_000):  # noqa: B007
            await database.run(book)
            started.set()

    started = asyncio.Event()
    async with opened(location) as database:
        busy = asyncio.create_task(keep_booking(database))
        await started.wait()
        counts = [await transfer.backup(location, folder / f"{n}.db") for n in range(3)]
        busy.cancel()
    for number, count in enumerate(counts):
        stored = await read_snapshot(f"{number}.db", lambda book: [book.count(t) for t in (bookings, history, holds)])
        assert count > 0
        assert stored == [count, count, count * 24]


def test_a_backup_is_one_private_file_named_by_the_time(maitre, folder, location):
    store(location, booking())
    (folder / "saved").mkdir()
    maitre("backup", "saved", MAITRE_DB=location)
    (file,) = (folder / "saved").iterdir()
    assert file.match("maitre-????????T??????Z.db")
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("maitre.db", "a backup overwrites nothing"),
        ("nowhere/saved.db", "Cannot write nowhere/saved.db"),
        ("postgresql://127.0.0.1/book", "use `maitre copy`"),
    ],
)
def test_a_backup_that_cannot_be_made_changes_nothing(maitre, folder, target, message):
    store("maitre.db", booking())
    before = {file: file.read_bytes() for file in folder.iterdir()}
    ended = maitre("backup", target)
    assert ended.code == 1
    assert message in ended.err
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_missing_book_is_not_taken_for_an_empty_one(maitre, folder, location):
    assert "There is no book in" in maitre("backup", MAITRE_DB=location).err
    assert "There is no book in" in maitre("copy", location, "new.db").err
    assert list(folder.iterdir()) == []


def test_a_target_with_rows_is_refused_but_one_that_was_only_opened_is_not(maitre, location):
    store("old.db", booking())
    store(location)
    assert maitre("copy", "old.db", location).code == 0
    store("old.db", booking("CDF-234", starts_at=SEVEN_IN_TOKYO + timedelta(hours=3)))
    before = rows(location)
    assert "is not empty, so nothing was copied" in maitre("copy", "old.db", location).err
    assert "is not empty, so nothing was copied" in maitre("copy", location, location).err
    assert rows(location) == before


def test_a_copy_that_fails_halfway_leaves_the_target_empty(maitre, location):
    transact("old.db", some_of_everything)
    with closing(sqlite3.connect("old.db")) as damaged, damaged:
        damaged.execute("UPDATE holds SET code = 'gone'")
    assert "Cannot copy to" in maitre("copy", "old.db", location).err
    assert asyncio.run(read_snapshot(location, lambda book: book.connection)) is None


async def test_a_book_is_not_moved_from_under_a_running_bot(location, folder):
    async with opened(location) as database:
        database.backend.join(database.shift.id, lambda: None)
        with pytest.raises(SetupError, match="Stop it first"):
            await transfer.copy(location, "new.db")
    assert not (folder / "new.db").exists()


def test_another_releases_book_is_backed_up_as_it_is_and_never_misread(maitre):
    store("maitre.db", booking())
    with closing(sqlite3.connect("maitre.db")) as later, later:
        later.execute("UPDATE alembic_version SET version_num = '9999'")
    assert maitre("backup", "saved.db").code == 0
    assert "has schema 9999" in maitre("copy", "saved.db", "new.db").err


def test_an_address_of_another_kind_is_refused_without_showing_its_password(maitre):
    err = maitre("copy", "maitre.db", "mysql://ann:hunter2@127.0.0.1/book").err
    assert "The target is no database" in err
    assert "hunter2" not in err
