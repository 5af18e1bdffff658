"""What is peculiar to SQLite."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.pool import PoolProxiedConnection

from conteur.errors import UserError
from conteur.store.ownership import hand_over

DAMAGED = "It is damaged, or is no database. Restore a backup, or name another file."
FIXES = {
    "SQLITE_BUSY": "Another program is holding it. Close that one, and try again.",
    "SQLITE_CANTOPEN": "Run Conteur as the user who owns it and its folder.",
    "SQLITE_READONLY": "Run Conteur as the user who owns it and its folder.",
    "SQLITE_FULL": "Make room on its disk.",
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_NOTADB": DAMAGED,
}


class Sqlite:
    def __init__(self, path: Path, durable: bool, busy_seconds: int) -> None:
        self.path, self._busy_seconds = path, busy_seconds
        _create_privately(path)
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)), connect_args={"timeout": busy_seconds}, hide_parameters=True
        )
        event.listen(self.engine, "connect", partial(_configure, durable))
        # Not a listener for "begin": an engine that has one looks for listeners at each stage of every statement.
        self.engine.dialect.do_begin = _begin  # type: ignore[method-assign]

    def names(self) -> set[str]:
        """On a plain connection, since the engine's would already change the file's journal mode."""
        with closing(sqlite3.connect(self.path, timeout=self._busy_seconds)) as connection:
            return {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """Alembic changes a table by making it anew, which the rows that point to it would forbid."""
        with self.engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
            try:
                with connection.begin():
                    yield connection
                    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                        raise UserError(f"The database {self.path} is damaged, and was not upgraded. Restore a backup.")
            finally:
                connection.connection.cursor().execute("PRAGMA foreign_keys=ON")

    def explain(self, cause: BaseException) -> str:
        kind = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        return f"{cause}. {FIXES.get(kind, '')}".rstrip()


def _create_privately(path: Path) -> None:
    """It holds every role, so it is created for its owner alone. SQLite's side files take the same mode."""
    try:
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            hand_over(path)
        elif not path.is_file():
            raise UserError(f"The database {path} is not a file. Name one, such as conteur.db.")
        elif not path.stat().st_size:
            path.chmod(0o600)
    except OSError as error:
        # No path: this is where a password ends up that was pasted in its place.
        fix = "Name a file in a folder that exists, and that this user can write in."
        raise UserError(f"The database can't be created: {error.strerror}. {fix}") from None


def _configure(durable: bool, connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", f"synchronous={'FULL' if durable else 'OFF'}", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(dbapi_connection: PoolProxiedConnection) -> None:
    # A transaction that reads and then writes would otherwise fail at once, rather than wait for the lock.
    dbapi_connection.cursor().execute("BEGIN IMMEDIATE")
