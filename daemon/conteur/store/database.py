"""Opens the database, brings it up to date, and hands out transactions."""

import sqlite3
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import inspect
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session, sessionmaker

from conteur.errors import UserError
from conteur.store.formats import MIGRATIONS, known_formats
from conteur.store.server import DatabaseServer
from conteur.store.sqlite import Sqlite

if TYPE_CHECKING:
    from conteur.store.postgres import Postgres

BUSY_SECONDS = 30


class Unusable(UserError):
    """The database did not do as it was asked, and may do so later."""


class Database:
    def __init__(self, place: Path | DatabaseServer, *, durable: bool = True) -> None:
        """One that is not `durable` does not wait for the disk, and may not survive a power cut."""
        self.place = place
        self.path = place if isinstance(place, Path) else None
        self.backend = _backend(place, durable)
        self.engine = self.backend.engine
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)
        try:
            self._refuse_foreign()
            if (stored := self._format()) != known_formats()[-1]:
                self._migrate(stored)
        except (DBAPIError, sqlite3.DatabaseError) as error:
            self.close()
            raise self.explain(error) from None
        except UserError:
            self.close()
            raise

    def transaction(self) -> AbstractContextManager[Session]:
        """Commits on the way out. Nothing inside one may touch the network: they run one at a time."""
        return self._sessions.begin()

    def close(self) -> None:
        self.engine.dispose()

    def explain(self, error: DBAPIError | sqlite3.DatabaseError) -> UserError:
        cause = self.backend.explain(getattr(error, "orig", error))
        return Unusable(f"The database {self.place} can't be used: {cause}")

    def _refuse_foreign(self) -> None:
        names = self.backend.names()
        if names and not {"alembic_version", "games"} <= names:
            raise UserError(f"The database {self.place} belongs to another program. Name another one.")

    def _format(self) -> str | None:
        with self.engine.begin() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()

    def _migrate(self, stored: str | None) -> None:
        from alembic import command
        from alembic.config import Config

        from conteur.store.backups import back_up_before_migrating

        if stored is not None:
            if stored not in known_formats():
                raise UserError(f"The database {self.place} comes from a newer Conteur. Upgrade the program.")
            back_up_before_migrating(self.engine, stored)
        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self.backend.migrating() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _backend(place: Path | DatabaseServer, durable: bool) -> "Sqlite | Postgres":
    if isinstance(place, Path):
        return Sqlite(place, durable, BUSY_SECONDS)
    try:
        from conteur.store.postgres import Postgres
    except ImportError:
        fix = "Install Conteur again with its extra: conteur[postgresql]."
        raise UserError(f"The driver for PostgreSQL is missing. {fix}") from None
    return Postgres(place, durable, BUSY_SECONDS)
