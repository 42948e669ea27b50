import json
import logging
import sqlite3
import warnings

import pytest
import sqlalchemy as sa

from bot import logs
from core.errors import SetupError

pytestmark = pytest.mark.usefixtures("restored_logging")

GUEST = "Ann has a peanut allergy"


def ours(level, message, *args, exc_info=None, **extra):
    """A record as one of Maitre's own files would make it. Records made in a test count as a library's."""
    logger = logging.getLogger("core.example")
    if logger.isEnabledFor(level):
        logger.handle(logger.makeRecord(logger.name, level, logs.__file__, 1, message, args, exc_info, extra=extra))


def caught(work):
    try:
        work()
    except Exception as error:
        return type(error), error, error.__traceback__
    raise AssertionError("nothing was raised")


def test_a_server_logs_one_json_object_a_line(capsys):
    logs.configure(structured=True)
    ours(logging.INFO, "answered", platform="slack", seconds=0.25, venue="さくら\n", event="not this")
    ours(logging.DEBUG, "detail")
    out, err = capsys.readouterr()
    line = json.loads(err)
    assert line.pop("time").endswith("Z")
    assert line == {
        "level": "info",
        "logger": "core.example",
        "event": "answered",
        "platform": "slack",
        "seconds": 0.25,
        "venue": "さくら\n",
    }
    assert out == ""


def test_the_terminal_shows_only_trouble_unless_verbose(capsys):
    logs.configure()
    ours(logging.INFO, "model step", step="extract")
    ours(logging.WARNING, "the model is down", attempts=3)
    assert capsys.readouterr().err == "warning: the model is down (attempts=3)\n"
    logs.configure(verbose=True)
    ours(logging.DEBUG, "model step", step="extract")
    assert capsys.readouterr().err == "· model step (step=extract)\n"


@pytest.mark.parametrize(
    "text",
    [
        "xoxb-1-hunter2",
        "xapp-1-A0-hunter2",
        "sk-proj-hunter2",
        "postgresql://ann:hunter2@db/book",
        "postgresql://ann:p@hunter2@db/book",
        "postgresql://db/book?password=hunter2",
        "wss://example.test/link?ticket=hunter2&app=1",
        "Authorization: Bearer hunter2",
        f"{'A' * 24}.hunter2.{'B' * 27}",
        "an-azure-hunter2",
    ],
)
def test_secrets_are_hidden_wherever_they_stand(capsys, text):
    logs.configure(structured=True, secrets=["an-azure-hunter2"])
    ours(logging.ERROR, "using %s", text, nested={"list": [text]}, error=SetupError(text))
    err = capsys.readouterr().err
    assert "hunter2" not in err
    assert err.count("***") == 3


def test_an_example_of_a_url_stays_readable():
    assert logs.scrub("Write postgresql://user:password@host/db") == "Write postgresql://user:password@host/db"


@pytest.mark.parametrize(
    ("message", "args", "kept"),
    [
        (f"Failed to run a listener (message: {GUEST})", (), "Failed to run a listener"),
        (f"Task exception was never retrieved\nfuture: {GUEST}", (), "Task exception was never retrieved"),
        (f"Couldn't handle '{GUEST}'", (), "Couldn't handle"),
        ("Rate limited on %s for %.2f seconds", (GUEST, 1.5), "Rate limited on … for 1.5 seconds"),
        ("Unknown event %(text)s", ({"text": GUEST},), "Unknown event %"),
        (ValueError(GUEST), (), "ValueError"),
    ],
)
def test_of_a_librarys_record_only_the_fixed_words_are_kept(capsys, message, args, kept):
    logs.configure(structured=True)
    logging.getLogger("slack_bolt").warning(message, *args, extra={"body": GUEST})
    err = capsys.readouterr().err
    assert json.loads(err)["event"] == kept
    assert "peanut" not in err


def test_a_library_stays_quiet_even_when_verbose_or_handed_our_logger(capsys):
    logs.configure(verbose=True, structured=True)
    logging.getLogger("openai").info(GUEST)
    logging.getLogger("adapters.slack").info(GUEST)
    assert capsys.readouterr().err == ""


def test_a_python_warning_does_not_quote_its_input(capsys):
    logs.configure(structured=True)
    with warnings.catch_warnings(action="always"):
        warnings.warn(f"unexpected value {GUEST}", stacklevel=1)
    err = capsys.readouterr().err
    assert json.loads(err)["logger"] == "py.warnings"
    assert "peanut" not in err


def test_an_exception_is_logged_by_kind_and_place_without_its_message(capsys):
    logs.configure(structured=True)
    ours(logging.ERROR, "job failed", exc_info=caught(lambda: int(GUEST)))
    err = capsys.readouterr().err
    assert json.loads(err)["exception"] == "ValueError"
    assert json.loads(err)["stack"][-1].startswith("bot/test_logs.py:")
    assert "peanut" not in err


def test_a_database_error_gives_its_code_and_not_its_parameters(capsys):
    logs.configure(structured=True)
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).connect() as connection:
        failure = caught(lambda: connection.execute(sa.text("INSERT INTO missing VALUES (:note)"), {"note": GUEST}))
    assert GUEST in str(failure[1])
    assert isinstance(failure[1].__cause__, sqlite3.OperationalError)
    ours(logging.ERROR, "job failed", exc_info=failure)
    err = capsys.readouterr().err
    assert "sqlite3.OperationalError: SQLITE_ERROR" in err
    assert "peanut" not in err


def test_our_own_exceptions_keep_their_reason(capsys):
    logs.configure()
    ours(logging.ERROR, "cannot start", error=SetupError("Slack refused the token."))
    assert "Slack refused the token." in capsys.readouterr().err


def test_contact_details_that_slip_into_a_record_are_masked(capsys):
    logs.configure(structured=True)
    ours(logging.ERROR, "refused", error=SetupError("about ann@example.com"), place="discord:80351110224678912:")
    line = json.loads(capsys.readouterr().err)
    assert "ann@" not in line["error"]
    assert line["place"] == "discord:80351110224678912:"
