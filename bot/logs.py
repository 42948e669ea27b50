"""Logs on stderr that hold no secrets and no guests' text.

Our own records are written with that in mind, and are scrubbed all the same. A library's are not: SDKs log
whole payloads, and an exception's message quotes its input. Of those, only the parts that cannot vary are kept.
"""

import json
import logging
import re
import sys
import traceback
from collections.abc import Collection, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from core.guardrails.personal_data import mask

_PACKAGES = ("adapters", "bot", "core")
_ROOT = Path(__file__).parent.parent
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_SECRET = re.compile(
    r"(?<=://)(?!user:password@)[^/\s]*(?=@)"  # the user and password of a URL, unless it is an example
    r"|(?:(?<=password=)|(?<=token=)|(?<=key=)|(?<=ticket=))[^\s&]+"
    r"|(?<=Bearer )\S+"
    r"|\b(?:xox[a-z]|xapp|sk)-[\w*-]+"
    r"|\b[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}"  # a Discord token
)
_QUOTATION = re.compile(r"""[:({\[<"=\n]|(?<!\w)'|https?\b|wss?\b""")
_PLACEHOLDER = re.compile(r"%[-#0 +.\d]*[a-z]")
_CODES = ("sqlite_errorname", "sqlstate", "status_code", "status", "code", "errno")
_HIDDEN = "***"


def configure(verbose: bool = False, *, structured: bool = False, secrets: Collection[str] = ()) -> None:
    """`structured` is for a server: JSON lines, from INFO up. Otherwise only trouble shows, unless `verbose`."""
    root = logging.getLogger()
    root.handlers = [handler for handler in root.handlers if not isinstance(handler, _Stderr)]
    root.addHandler(_Stderr(structured, secrets))
    root.setLevel(logging.WARNING)
    for package in _PACKAGES:
        logging.getLogger(package).setLevel(
            logging.DEBUG if verbose else logging.INFO if structured else logging.WARNING
        )
    logging.captureWarnings(True)


def scrub(text: str, secrets: Collection[str] = ()) -> str:
    """Hide these secrets, and whatever else is shaped like one."""
    for secret in secrets:
        # A local model server takes any key, and hiding a key such as "x" would leave nothing to read.
        text = text.replace(secret, _HIDDEN) if len(secret) >= 8 else text
    return _SECRET.sub(_HIDDEN, text)


class _Stderr(logging.Handler):
    def __init__(self, structured: bool, secrets: Collection[str]) -> None:
        super().__init__()
        self._structured = structured
        self._secrets = secrets

    def emit(self, record: logging.LogRecord) -> None:
        # By its file and not its logger, since a library may be handed one of our loggers.
        ours = _is_ours(record.pathname)
        if not ours and record.levelno < logging.WARNING:
            return
        try:
            event = self._clean(record.getMessage() if ours else _headline(record))
            details = {key: self._clean(value) for key, value in _details(record, ours)}
            line = _as_json(record, event, details) if self._structured else _as_text(record, event, details)
            # Looked up each time, because the terminal's spinner swaps it to print above itself.
            sys.stderr.write(line + "\n")
            sys.stderr.flush()
        except (OSError, TypeError, ValueError):
            # A full disk must not stop a booking, and `handleError` would print the record's raw arguments.
            return

    def _clean(self, value: object) -> Any:
        if value is None or isinstance(value, int | float):
            return value
        if isinstance(value, Mapping):
            return {str(key): self._clean(each) for key, each in value.items()}
        if isinstance(value, list | tuple | set | frozenset):
            return [self._clean(each) for each in value]
        text = scrub(_describe(value) if isinstance(value, BaseException) else str(value), self._secrets)
        return mask(text) if " " in text else text  # a lone id could pass for a phone number


def _is_ours(filename: str) -> bool:
    return any(Path(filename).is_relative_to(_ROOT / package) for package in _PACKAGES)


def _headline(record: logging.LogRecord) -> str:
    """A library's words up to where it starts quoting, with only the numbers among its arguments."""
    if not isinstance(record.msg, str):
        return type(record.msg).__name__
    values = iter(record.args if isinstance(record.args, tuple) else ())

    def number(_: re.Match[str]) -> str:
        value = next(values, None)
        return str(round(value, 2)) if isinstance(value, int | float) else "…"

    return _PLACEHOLDER.sub(number, _QUOTATION.split(record.msg, maxsplit=1)[0]).strip()[:160]


def _details(record: logging.LogRecord, ours: bool) -> Iterator[tuple[str, object]]:
    if ours:
        yield from ((key, value) for key, value in vars(record).items() if key not in _STANDARD)
    else:
        yield "source", f"{record.filename}:{record.lineno}"
    if record.exc_info and (error := record.exc_info[1]):
        yield "exception", error
        yield "stack", _stack(error)


def _stack(error: BaseException) -> list[str]:
    """Where it was raised, innermost last."""
    frames = traceback.extract_tb(error.__traceback__)
    return [f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}" for frame in frames]


def _describe(error: BaseException, depth: int = 0) -> str:
    """The kind of an exception and of its causes, with their error codes. Only our own keep their message."""
    kind = type(error)
    if kind.__module__.partition(".")[0] in _PACKAGES:
        said = str(error)
    else:
        codes = (getattr(error, name, None) for name in _CODES)
        said = " ".join(str(code) for code in codes if code and re.fullmatch(r"\w{1,40}", str(code), re.ASCII))
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    cause = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
    rest = f" <- {_describe(cause, depth + 1)}" if cause and depth < 5 else ""
    return (f"{name}: {said}" if said else name) + rest


def _as_json(record: logging.LogRecord, event: str, details: Mapping[str, Any]) -> str:
    time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    head = {"time": time, "level": record.levelname.lower(), "logger": record.name, "event": event}
    return json.dumps(head | {key: value for key, value in details.items() if key not in head}, ensure_ascii=False)


def _as_text(record: logging.LogRecord, event: str, details: Mapping[str, Any]) -> str:
    level = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else "· "
    shown = {key: value[-1] if key == "stack" and value else value for key, value in details.items()}
    pairs = ", ".join(f"{key}={value}" for key, value in shown.items() if value is not None)
    return " ".join(f"{level}{event} ({pairs})".removesuffix(" ()").split())
