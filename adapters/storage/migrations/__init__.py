"""Brings a database up to this release's schema."""

from pathlib import Path

import sqlalchemy as sa

from adapters.storage.schema import REVISION
from core.errors import SetupError


def revision_of(connection: sa.Connection) -> str | None:
    """None for an empty database. Raises `SetupError` for one that a later release has written."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if found is not None and not (found.isdecimal() and found <= REVISION):
        raise SetupError(
            f"The database has schema {found}, and this release of Maitre knows up to {REVISION}. "
            "Upgrade Maitre, or point MAITRE_DB at another database."
        )
    return found


def migrate(connection: sa.Connection, to: str = REVISION) -> None:
    """The caller holds the write lock, so that processes which start together take turns."""
    if revision_of(connection) == to:
        return

    # Alembic is slow to import, and rarely needed.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, to)
