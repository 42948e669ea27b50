"""Every command takes a release's book as it finds it, before any bot has upgraded it."""

import asyncio
import csv
import io

import pytest

from adapters.storage.database import Database
from adapters.storage.schema import REVISION
from tests.bot.conftest import folder, maitre, restored_logging  # noqa: F401
from tests.harness import WEDNESDAY
from tests.releases.books import HERE, RELEASES, contents, parsed, restore, text

# The imported fixtures are named as arguments.
# ruff: noqa: F811


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def book(release, location, tmp_path):
    """No command may alter it."""
    restore(release, location, tmp_path)
    before = contents(location)
    yield location
    assert contents(location) == before


@pytest.fixture
def exported(release):
    return parsed(text(release, "export.jsonl"))


@pytest.fixture
def upgraded(release, tmp_path):
    """What the book holds once a bot has opened it."""
    file = str(tmp_path / "upgraded.db")
    restore(release, file, tmp_path)

    async def start():
        async with Database.open(file, lambda: WEDNESDAY):
            pass

    asyncio.run(start())
    return contents(file)


def export(maitre, location, was):
    """Gives the rows, once they are seen to hold all that they did."""
    ended = maitre("export", MAITRE_DB=location)
    assert (ended.code, ended.err) == (0, "")
    rows = parsed(ended.out)
    assert [{column: row[column] for column in was[0]} for row in rows] == was
    return rows


def test_export_keeps_its_rows_and_the_order_of_its_columns(maitre, book, exported):
    rows = export(maitre, book, exported)
    assert list(rows[0])[: len(exported[0])] == list(exported[0])
    allergic = [[note for note in row["notes"] if "allerg" in note or "アレルギー" in note] for row in exported]
    assert any(allergic) and [row["allergies"] for row in rows] == allergic
    assert all(row["name"] for row in rows)


def test_export_as_csv(maitre, book, exported):
    rows = csv.DictReader(io.StringIO(maitre("export", "--format", "csv", MAITRE_DB=book).out.lstrip("\ufeff")))
    assert [(row["code"], row["notes"]) for row in rows] == [(r["code"], "; ".join(r["notes"])) for r in exported]


def test_doctor_reads_it_and_says_whether_it_will_be_upgraded(maitre, book, release, exported):
    out = maitre("doctor", MAITRE_DB=book, MAITRE_VENUES=HERE / release / "venues.toml").out
    assert f"holds {len(exported)} bookings" in out and "Every coming booking fits" in out
    [schema] = contents(book)["alembic_version"]
    assert (f"upgraded to {REVISION}" in out) == (schema["version_num"] != REVISION)
    [failure] = (line for line in out.splitlines() if line.startswith("failed"))
    assert "token" in failure.lower()


def test_copy_gives_an_upgraded_book_that_lacks_nothing(maitre, book, exported, upgraded, tmp_path):
    target = str(tmp_path / "copy.db")
    assert f"Copied {len(exported)} bookings" in maitre("copy", book, target).out
    copied, source = contents(target), contents(book)
    assert copied == upgraded and copied["alembic_version"] == [{"version_num": REVISION}]
    assert all(len(copied[table]) == len(source[table]) > 0 for table in ("bookings", "holds", "history", "jobs"))
    export(maitre, target, exported)


def test_a_releases_backup_is_restored_to_either_engine(maitre, release, location, exported, upgraded, tmp_path):
    saved = tmp_path / "saved.db"
    restore(release, str(saved), tmp_path)
    before = saved.read_bytes()
    assert maitre("copy", saved, location).code == 0
    assert contents(location) == upgraded and saved.read_bytes() == before
    export(maitre, location, exported)


def test_a_backup_before_the_upgrade_is_the_book_as_it_was(maitre, book, exported, tmp_path):
    """So the release that wrote the book can be gone back to."""
    saved = str(tmp_path / "saved.db")
    assert f"Saved {len(exported)} bookings" in maitre("backup", saved, MAITRE_DB=book).out
    export(maitre, saved, exported)
    assert contents(saved) == contents(book)
