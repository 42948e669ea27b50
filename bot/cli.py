"""The `maitre` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import io
import os
import sys
from typing import Annotated

import typer

from bot.commands.backup import backup
from bot.commands.chat import chat
from bot.commands.copy import copy
from bot.commands.doctor import doctor
from bot.commands.eval import eval
from bot.commands.export import export
from bot.commands.import_ import import_
from bot.commands.init import init
from bot.commands.read import read
from bot.commands.report import report
from bot.commands.run import run
from core.errors import SetupError
from core.store import StoreUnavailable

app = typer.Typer(
    help="Books restaurant tables and stages cooking battles, on Slack and Discord. Start with `maitre chat`.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (chat, init, doctor, run, import_, export, report, backup, copy, read, eval):
    app.command(command.__name__.rstrip("_"))(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"maitre {version('maitre')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Only holds the options that come before a command."""


def main() -> None:
    _speak_utf8()
    if sys.platform == "win32":  # psycopg cannot use the default event loop there
        import asyncio

        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
    try:
        try:
            app(prog_name="maitre")
        finally:
            sys.stdout.flush()
    except SetupError as error:
        from bot.logs import scrub

        _fail(scrub(str(error)))
    except StoreUnavailable as error:
        _fail(f"The database cannot be used: {error}. Try again, or run `maitre doctor`.")
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Python flushes stdout once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        _fail(f"Maitre could not use {error.filename or 'a file or its output'}: {error.strerror or error}.")


def _fail(message: str) -> None:
    typer.echo(message, err=True)
    sys.exit(1)


def _speak_utf8() -> None:
    """Whatever the locale, and without failing on a byte or a lone surrogate that is not text."""
    if sys.getfilesystemencoding() == "ascii":
        # Arguments, settings and file names are decoded as Python starts, so only a new start can fix them.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            # prompt-toolkit encodes with stdin's encoding too, and must not write a byte-order mark.
            stream.reconfigure(encoding="utf-8" if stream.isatty() else encoding, errors="replace")
