"""A backup is one SQLite file, whichever engine the site runs on."""

import os
import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from conteur.errors import UserError
from conteur.store.copying import copy_rows
from conteur.store.formats import MIGRATIONS, known_formats
from conteur.store.ownership import hand_over

FOREIGN, NEWER = "belongs to another program", "comes from a newer Conteur, which alone can use it"
_DATED = re.compile(r"conteur-(\d{8}-\d{6})Z(?:-(\d+))?\.db")


def default_folder(database: URL) -> Path:
    if database.get_backend_name() == "sqlite":
        return Path(str(database.database)).parent / "backups"
    return Path(os.environ.get("STATE_DIRECTORY", ".").partition(":")[0]).absolute() / "backups"


def dated_file(folder: Path, kind: str = "conteur") -> Path:
    """A name that is still free. Only those of the usual kind are ever pruned."""
    try:
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
            hand_over(folder)
        stem = f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S}Z"
        same_second = len(list(folder.glob(f"{stem}*.db")))
        while (file := folder / (f"{stem}-{same_second + 1}.db" if same_second else f"{stem}.db")).exists():
            same_second += 1
    except OSError as error:
        raise UserError(f"The folder {folder} can't be used for backups: {error.strerror}.") from None
    return file


def prune(newest: Path, keep: int) -> list[Path]:
    """`newest` stays whatever the others' dates, since the clock may have been wrong."""
    names = filter(None, (_DATED.fullmatch(file.name) for file in newest.parent.iterdir() if file != newest))
    latest_first = sorted(names, key=lambda name: (name[1], int(name[2] or 0)), reverse=True)
    old = [newest.parent / name[0] for name in latest_first[keep - 1 :]]
    for file in old:
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"The old backup {file} can't be deleted: {error.strerror}.") from None
    return old


def write_backup(engine: Engine, target: Path) -> None:
    """The database as of one instant. Writers don't wait for it, and `target` is either whole or as it was."""
    try:
        with replacing(target) as partial:
            if engine.dialect.name == "sqlite":
                copy_file(Path(str(engine.url.database)), partial)
            else:
                _export(engine, partial)
            if problem := flaw_in(partial):
                raise UserError(f"No backup was written: the database {problem}.")
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise UserError(f"The backup {target} can't be written: {cause_of(error)}.") from None


def back_up_before_migrating(engine: Engine, revision: str) -> None:
    try:
        write_backup(engine, dated_file(default_folder(engine.url), f"before-upgrade-from-{revision}"))
    except UserError as error:
        raise UserError(f"The database needs an upgrade, which starts with a backup. {error}") from None


def cause_of(error: Exception) -> str:
    """One line, since PostgreSQL's further ones quote rows."""
    return str(getattr(error, "strerror", None) or getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def copy_file(source: Path, target: Path) -> None:
    """With what is still in its write-ahead log. The copy needs no side file."""
    with closing(_connect(source)) as reading, closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)
        writing.execute("PRAGMA journal_mode=DELETE")


def flaw_in(file: Path) -> str | None:
    """Why this program could not use it, as the end of a sentence."""
    try:
        with closing(_connect(file)) as connection:
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not {"alembic_version", "games"} <= names:
                return FOREIGN if names else "is empty"
            revisions = [name for (name,) in connection.execute("SELECT version_num FROM alembic_version")]
            if revisions and revisions[0] not in known_formats():
                return NEWER
            is_sound = connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            if not revisions or not is_sound or connection.execute("PRAGMA foreign_key_check").fetchone():
                return "is damaged"
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return "is damaged, or is no database"
        raise
    return None


@contextmanager
def opened(file: Path) -> Iterator[Connection]:
    """One transaction on a file that nothing else uses."""
    engine = create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool, hide_parameters=True)
    with engine.begin() as connection:
        yield connection


def _connect(file: Path) -> sqlite3.Connection:
    """Never creates it."""
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", uri=True, timeout=30)


def _export(engine: Engine, file: Path) -> None:
    from alembic import command
    from alembic.config import Config

    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as source, opened(file) as target:
        # Begun by hand, since the engine's own transactions would keep the daemon waiting.
        source.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, source.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one())
        copy_rows(source, target)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    handle, name = tempfile.mkstemp(prefix=".conteur-", suffix=".partial", dir=target.parent)
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        hand_over(partial)
        _sync(partial)
        partial.replace(target)
        _sync(target.parent)
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            Path(f"{partial}{suffix}").unlink(missing_ok=True)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
