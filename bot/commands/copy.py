"""`maitre copy`."""

from typing import Annotated

import typer

from core.errors import SetupError


def copy(
    source: Annotated[str, typer.Argument(help="A SQLite file, such as a backup, or a postgresql:// URL.")],
    target: Annotated[str, typer.Argument(help="A new or empty database, of either kind.")],
) -> None:
    """Copy the whole book: move to PostgreSQL, or restore a backup."""
    import asyncio

    from adapters.storage import transfer

    count = asyncio.run(transfer.copy(_location("source", source), _location("target", target)))
    typer.echo(f"Copied {count} booking{'s' * (count != 1)}. With MAITRE_DB set to the target, start the bot.")


def _location(role: str, text: str) -> str:
    from bot.settings import database_location

    try:
        return database_location(text)
    except ValueError as error:
        raise SetupError(f"The {role} is no database: {error}") from None
