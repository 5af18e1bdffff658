"""Puts a prepared file in the place of a site's database, once a copy of that has been kept."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from conteur.errors import UserError
from conteur.store import backups
from conteur.store.copying import copy_rows
from conteur.store.database import Database
from conteur.store.lock import Lock, LockFile, lock_of
from conteur.store.server import DatabaseServer

KEPT = "before-restore"
SIDE_FILES = ("-wal", "-shm", "-journal")


class FileSite:
    """It is not opened as a `Database`, since it may be damaged, missing or newer than the program."""

    def __init__(self, path: Path) -> None:
        if not path.parent.is_dir() or path.is_dir():
            raise UserError("The config's database is not a file in a folder that exists.")
        self.path, self.lock = path.resolve(), LockFile(path)
        self.folder = backups.default_folder(URL.create("sqlite", database=str(path)))

    def replace_with(self, prepared: Path) -> Path | None:
        """Returns where the old one is kept."""
        if not self.path.exists() or not self.path.stat().st_size:
            self._move_in(prepared)
            return None
        flaw, kept = backups.flaw_in(self.path), backups.dated_file(self.folder, KEPT)
        if flaw == backups.FOREIGN:
            raise UserError(f"The database {self.path} {flaw}. Name another one.")
        if flaw in (None, backups.NEWER):
            with backups.replacing(kept) as partial:
                backups.copy_file(self.path, partial)
            # In one transaction, so that a command which has it open sees one or the other.
            with closing(sqlite3.connect(prepared)) as new, closing(sqlite3.connect(self.path, timeout=30)) as old:
                new.backup(old, progress=_give_up_if_busy)
        else:
            for suffix in ("", *SIDE_FILES):
                if (file := Path(f"{self.path}{suffix}")).exists():
                    with backups.replacing(Path(f"{kept}{suffix}")) as partial:
                        shutil.copyfile(file, partial)
            self._move_in(prepared)
        return kept

    def _move_in(self, prepared: Path) -> None:
        with backups.replacing(self.path) as partial:
            backups.copy_file(prepared, partial)
            # SQLite would apply the old log to the new file.
            for suffix in SIDE_FILES:
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)


class ServerSite:
    def __init__(self, database: Database) -> None:
        self.database, self.lock = database, lock_of(database)
        self.folder = backups.default_folder(database.engine.url)

    def replace_with(self, prepared: Path) -> Path | None:
        kept = backups.dated_file(self.folder, KEPT)
        backups.write_backup(self.database.engine, kept)
        try:
            with backups.opened(prepared) as source, self.database.engine.begin() as target:
                copy_rows(source, target)
        except DBAPIError as error:
            raise self.database.explain(error) from None
        return kept


@contextmanager
def locked_site(place: Path | DatabaseServer) -> Iterator[FileSite | ServerSite]:
    """No daemon runs on it, and none starts, until the way out."""
    if isinstance(place, Path):
        file_site = FileSite(place)
        with _holding(file_site.lock):
            yield file_site
    else:
        with closing(Database(place)) as database:
            server_site = ServerSite(database)
            with _holding(server_site.lock):
                yield server_site


@contextmanager
def _holding(lock: Lock) -> Iterator[None]:
    if not lock.take():
        raise UserError("The daemon is running on this database. Stop it first, as with `systemctl stop conteur`.")
    try:
        yield
    finally:
        lock.release()


def _give_up_if_busy(status: int, _left: int, _pages: int) -> None:
    """Python would go on trying for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise UserError("Another program is holding the database. Close that one, and try again.")
