import logging
import os
import sys
from dataclasses import dataclass

import pytest

from bot import cli


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder, and none of the developer's own settings."""
    for name in list(os.environ):
        if name.startswith(("MAITRE_", "SLACK_", "DISCORD_", "OPENAI_")) and not name.startswith("MAITRE_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def restored_logging():
    loggers = [logging.getLogger(name) for name in ("", "adapters", "bot", "core")]
    before = [(logger, logger.level, logger.handlers[:]) for logger in loggers]
    yield
    logging.captureWarnings(False)
    for logger, level, handlers in before:
        logger.setLevel(level)
        logger.handlers = handlers


@dataclass
class Ended:
    code: int
    out: str
    err: str


@pytest.fixture
def maitre(folder, restored_logging, monkeypatch, capsys):
    """Runs the command in this process, which is much quicker than starting another."""

    def maitre(*arguments, **settings):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.setattr(sys, "argv", ["maitre", *map(str, arguments)])
            for name, value in settings.items():
                patch.setenv(name, str(value))
            cli.main()
        return Ended(ended.value.code, *capsys.readouterr())

    return maitre
