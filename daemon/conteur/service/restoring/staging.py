"""A restore works on a private copy of the backup: checked, upgraded and prepared before anything is replaced."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import DBAPIError

from conteur.clock import Clock
from conteur.errors import UserError
from conteur.service.config import Config
from conteur.service.context import ACTIVE_GAMES
from conteur.service.restoring.preparing import last_activity, prepare
from conteur.store import backups
from conteur.store.database import Database
from conteur.store.replacing import FileSite, ServerSite, locked_site


@dataclass(frozen=True)
class Staged:
    taken_at: datetime | None
    games: list[str]
    """Those that were under way."""
    copy: Database
    site: FileSite | ServerSite

    def put_in_place(self, clock: Clock) -> Path | None:
        """Returns where the database that it replaces is kept."""
        with self.copy.transaction() as session:
            prepare(session, clock.now())
        assert self.copy.path is not None
        return self.site.replace_with(self.copy.path)


@contextmanager
def staged(config: Config, backup: Path) -> Iterator[Staged]:
    """The backup itself is never written to."""
    if isinstance(config.database, Path) and config.database.exists() and backup.samefile(config.database):
        raise UserError(f"{backup} is the database itself. Name a backup.")
    try:
        if flaw := backups.flaw_in(backup):
            raise UserError(f"{backup} {flaw}. Nothing was changed.")
        with locked_site(config.database) as site, TemporaryDirectory(prefix="conteur-") as folder:
            file = Path(folder) / "restored.db"
            backups.copy_file(backup, file)
            with closing(Database(file, durable=False)) as copy:
                with copy.transaction() as session:
                    taken_at, games = last_activity(session), session.scalars(ACTIVE_GAMES).all()
                for game in games:
                    if game.board not in config.boards:
                        raise UserError(f"{game.name} is played on [boards.{game.board}]. Add that to the config.")
                yield Staged(taken_at, [game.name for game in games], copy, site)
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise UserError(f"{backup} can't be restored: {backups.cause_of(error)}.") from None
