"""`maitre backup`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from core.errors import SetupError


def backup(
    target: Annotated[str, typer.Argument(help="A new file, or a folder for one that is named by the time.")] = ".",
) -> None:
    """Save the whole book to a SQLite file. Safe while the bot runs."""
    import asyncio

    from adapters.storage import transfer
    from bot.settings import load_settings

    if "://" in target:
        raise SetupError("A backup goes to a file. To fill another database, use `maitre copy`.")
    file = Path(target)
    if file.is_dir() or target.endswith("/"):
        file /= f"maitre-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.db"
    count = asyncio.run(transfer.backup(load_settings().db, file))
    typer.echo(f"Saved {count} booking{'s' * (count != 1)} to {file}")
