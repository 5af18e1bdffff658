"""Opens the database, brings it up to date, and hands out transactions."""

import os
import sqlite3
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session, sessionmaker

from conteur.errors import UserError

BUSY_SECONDS = 30
MIGRATIONS = Path(__file__).parent / "migrations"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            # It holds every role, so it is created for its owner alone. SQLite's side files take the same mode.
            if not path.exists():
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        except OSError as error:
            raise UserError(f"The database {path} can't be created: {error.strerror}.") from None
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)), connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)
        try:
            self._migrate()
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise UserError(f"The database {path} can't be opened: {getattr(error, 'orig', error)}.") from None

    def transaction(self) -> AbstractContextManager[Session]:
        """Commits on the way out. Nothing inside one may touch the network: it holds the write lock."""
        return self._sessions.begin()

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self.engine.begin() as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise UserError(f"The database {self.path} comes from a newer Conteur. Upgrade the program.") from None


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A transaction that reads and then writes would otherwise fail at once, rather than wait for the lock.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
