import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from adapters.venue_file import load, sample
from bot import settings
from tests.bot.books import booking, store

MAITRE = [sys.executable, "-c", "from bot.cli import main; main()"]
HEAVY = {"aiohttp", "alembic", "discord", "openai", "psycopg", "slack_bolt", "slack_sdk", "sqlalchemy", "sqlite3"}


def test_help_lists_the_commands_and_imports_no_sdk(folder):
    done = subprocess.run([sys.executable, "-X", "importtime", *MAITRE[1:], "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & HEAVY
    listed = {line.split()[0] for line in done.stdout.partition("Commands:\n")[2].splitlines()}
    assert listed == {"chat", "run", "read", "import", "export", "report", "eval", "init", "doctor", "backup", "copy"}


def test_version(maitre):
    assert maitre("--version").out == f"maitre {version('maitre')}\n"


def test_a_set_up_fault_is_one_sentence_on_stderr(maitre):
    ended = maitre("export", MAITRE_DAILY_PLANS="many")
    assert (ended.code, ended.out) == (1, "")
    assert ended.err == 'MAITRE_DAILY_PLANS in the environment: "many" is not a whole number.\n'


@pytest.mark.parametrize("arguments", [["exprot"], ["export", "--format", "xlsx"], ["copy", "only-one"]])
def test_a_wrong_command_line_exits_with_2(maitre, arguments):
    ended = maitre(*arguments)
    assert ended.code == 2
    assert "Usage: maitre" in ended.err


def test_ctrl_c_is_quiet(maitre, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(settings, "load_settings", interrupt)
    ended = maitre("export")
    assert (ended.code, ended.err.strip()) == (130, "")


def test_a_reader_that_has_gone_is_no_cause_for_a_traceback(folder):
    gone, pipe = os.pipe()
    os.close(gone)
    done = subprocess.run([*MAITRE, "export", "--format", "csv"], stdout=pipe, stderr=subprocess.PIPE, text=True)
    os.close(pipe)
    assert done.returncode == 1
    assert "Error" not in done.stderr


def test_japanese_is_utf8_in_an_ascii_locale(folder):
    (folder / ".env").write_text("MAITRE_DB=予約.db", "utf-8")
    store("予約.db", booking())
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = subprocess.run([*MAITRE, "backup", "控え.db"], env=os.environ | ascii_only, capture_output=True)
    assert done.stdout.decode("utf-8") == "Saved 1 booking to 控え.db\n"
    assert (folder / "控え.db").exists()


def test_init_writes_files_that_load_and_shows_the_way_to_the_tokens(maitre, folder):
    ended = maitre("init")
    assert ended.code == 0
    assert load(folder / "venues.toml") == sample()
    assert (folder / ".env").read_text("utf-8") == (Path(__file__).parents[2] / ".env.example").read_text("utf-8")
    assert (folder / ".env").stat().st_mode & 0o077 == 0
    assert "https://api.slack.com/apps?new_app=1&manifest_json=" in ended.out
    assert "Message Content Intent" in ended.out
    assert "https://discord.com/oauth2/authorize?" in ended.out


def test_init_overwrites_nothing(maitre, folder):
    (folder / ".env").write_text("MAITRE_VENUES=ours.toml")
    assert "Wrote ours.toml.\nKept .env" in maitre("init").out
    (folder / "ours.toml").write_text("# ours")
    assert "Kept ours.toml" in maitre("init").out
    assert [(folder / name).read_text() for name in (".env", "ours.toml")] == ["MAITRE_VENUES=ours.toml", "# ours"]


def test_init_explains_a_folder_that_is_not_there(maitre):
    ended = maitre("init", MAITRE_VENUES="nowhere/venues.toml")
    assert ended.code == 1
    assert "Cannot write nowhere/venues.toml" in ended.err
