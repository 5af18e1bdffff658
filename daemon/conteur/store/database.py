"""Opens the database, brings it up to date, and hands out transactions."""

import os
import sqlite3
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path

from sqlalchemy import URL, create_engine, event, inspect
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session, sessionmaker
from sqlalchemy.pool import PoolProxiedConnection

from conteur.errors import UserError

BUSY_SECONDS = 30
MIGRATIONS = Path(__file__).parent / "migrations"
DAMAGED = "It is damaged, or is no database. Restore a backup, or name another file."
FIXES = {
    "SQLITE_BUSY": "Another program is holding it. Close that one, and try again.",
    "SQLITE_CANTOPEN": "Run Conteur as the user who owns it and its folder.",
    "SQLITE_READONLY": "Run Conteur as the user who owns it and its folder.",
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_NOTADB": DAMAGED,
}


class Database:
    def __init__(self, path: Path, *, durable: bool = True) -> None:
        """One that is not `durable` does not wait for the disk, and may not survive a power cut."""
        self.path = path
        _create_privately(path)
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)), connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True
        )
        event.listen(self.engine, "connect", partial(_configure, durable))
        # Not a listener for "begin": an engine that has one looks for listeners at each stage of every statement.
        self.engine.dialect.do_begin = _begin  # type: ignore[method-assign]
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)
        try:
            self._refuse_foreign()
            if not self._is_up_to_date():
                self._migrate()
        except (DatabaseError, sqlite3.DatabaseError) as error:
            self.close()
            raise self.explain(error) from None
        except UserError:
            self.close()
            raise

    def transaction(self) -> AbstractContextManager[Session]:
        """Commits on the way out. Nothing inside one may touch the network: it holds the write lock."""
        return self._sessions.begin()

    def close(self) -> None:
        self.engine.dispose()

    def explain(self, error: DatabaseError | sqlite3.DatabaseError) -> UserError:
        cause = getattr(error, "orig", error)
        kind = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        return UserError(f"The database {self.path} can't be used: {cause}. {FIXES.get(kind, '')}".rstrip())

    def _refuse_foreign(self) -> None:
        """On a plain connection, since the engine's would already change the file's journal mode."""
        with closing(sqlite3.connect(self.path, timeout=BUSY_SECONDS)) as connection:
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if names and not {"alembic_version", "games"} <= names:
            raise UserError(f"The database {self.path} belongs to another program. Name another file.")

    def _is_up_to_date(self) -> bool:
        """Spares each command the loading of Alembic. A migration's file name starts with its revision."""
        latest = max(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.engine.begin() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return False
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == latest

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


def _create_privately(path: Path) -> None:
    """It holds every role, so it is created for its owner alone. SQLite's side files take the same mode."""
    try:
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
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
