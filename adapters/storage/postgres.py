"""PostgreSQL: advisory locks for the book and for each living process, and LISTEN/NOTIFY for new work."""

import asyncio
import logging
import threading
from collections.abc import Callable

import psycopg
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import create_async_engine

from core.errors import SetupError

log = logging.getLogger(__name__)

_BOOK_LOCK = -0x6D6169747265  # "maitre"; workers' ids are positive
_CHANNEL = "maitre_work"
# A vanished machine closes no socket. With these the server drops its sessions, and so their locks, within 30 s.
_SESSION = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;"
    "SET tcp_user_timeout = '30s'; SET lock_timeout = '10s'"
)
_CLIENT = {"connect_timeout": 10, "keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}


class Postgres:
    connections = 3
    insert = staticmethod(postgresql.insert)
    poll_seconds = 0.5

    def __init__(self, location: str) -> None:
        try:
            given = psycopg.conninfo.conninfo_to_dict(location)
        except psycopg.Error:
            raise SetupError(
                "MAITRE_DB is not a valid URL. Write postgresql://user:password@host/database, "
                "and percent-encode special characters in the password."
            ) from None
        self._address = psycopg.conninfo.make_conninfo("", **(_CLIENT | given | {"client_encoding": "utf8"}))
        self.description = f"PostgreSQL database {given.get('dbname', '')} on {given.get('host', 'this machine')}"
        self.engine = create_async_engine("postgresql+psycopg://", async_creator=self._connect, hide_parameters=True)
        self._closing = threading.Event()
        self._listener: threading.Thread | None = None

    async def _connect(self) -> psycopg.AsyncConnection:
        connection = await psycopg.AsyncConnection.connect(self._address)
        await connection.execute(_SESSION)
        await connection.commit()
        return connection

    def begin(self, connection: sa.Connection, *, locks_book: bool) -> None:
        if locks_book:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_BOOK_LOCK})")

    def announce(self, connection: sa.Connection, worker: int) -> None:
        connection.exec_driver_sql(f"NOTIFY {_CHANNEL}, '{worker:d}'")

    def join(self, worker: int, wake: Callable[[], None]) -> None:
        self._listener = threading.Thread(target=self._listen, args=(self._present(worker), worker, wake), daemon=True)
        self._listener.start()

    def _present(self, worker: int) -> psycopg.Connection:
        connection = psycopg.connect(self._address, autocommit=True)
        connection.execute(_SESSION)
        connection.execute("SELECT pg_advisory_lock(%s)", (worker,))
        connection.execute(f"LISTEN {_CHANNEL}")
        return connection

    def _listen(self, connection: psycopg.Connection, worker: int, wake: Callable[[], None]) -> None:
        while not self._closing.is_set():
            try:
                if connection.closed:
                    connection = self._present(worker)
                for notice in connection.notifies(timeout=0.1):
                    if notice.payload != str(worker):
                        wake()
            except psycopg.Error as error:
                log.warning("lost the database connection; reconnecting", extra={"error": type(error).__name__})
                connection.close()
                self._closing.wait(1)
        connection.close()

    def alive(self, connection: sa.Connection, worker: int) -> bool:
        return not connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock_shared({worker:d})").scalar()

    def tidy(self, connection: sa.Connection) -> None:
        """Autovacuum does this."""

    async def aclose(self) -> None:
        self._closing.set()
        if self._listener:
            await asyncio.to_thread(self._listener.join)
        await self.engine.dispose()
