"""From a path to a `Directory`, or to a message that says what to fix."""

from importlib.resources import files
from io import BytesIO, TextIOWrapper
from pathlib import Path

from pydantic import ValidationError

from adapters.venue_file import problems, syntax
from adapters.venue_file.entries import FileEntry
from adapters.venue_file.limits import MAX_BYTES
from core.book.venue import Directory
from core.errors import SetupError


def load(path: Path) -> Directory:
    try:
        text = _text_of(path)
    except FileNotFoundError:
        raise SetupError(
            f"There is no venue file at {path}. Correct MAITRE_VENUES, or run `maitre init` to write one."
        ) from None
    except OSError as error:
        raise SetupError(f"The venue file {path} cannot be read: {error.strerror}. Check MAITRE_VENUES.") from None
    except UnicodeDecodeError:
        raise SetupError(f"The venue file {path} is not UTF-8 text. Save it again with that encoding.") from None
    return _read(text, str(path))


def sample() -> Directory:
    return _read(sample_text(), "the sample venue")


def sample_text() -> str:
    return (files("adapters.venue_file") / "sample.toml").read_text("utf-8")


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise SetupError(f"The venue file {path} is over the limit of {MAX_BYTES:,} bytes. Check MAITRE_VENUES.")
    return TextIOWrapper(BytesIO(data), "utf-8-sig").read()  # which takes any line endings


def _read(text: str, source: str) -> Directory:
    try:
        document = syntax.parse(text)
    except ValueError as error:
        raise SetupError(f"{source}: {error}") from None
    try:
        return FileEntry.model_validate(document).directory()
    except ValidationError as error:
        raise SetupError("\n".join(f"{source}: {line}" for line in problems.describe(error, document))) from None
