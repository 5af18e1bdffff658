"""Only one daemon works on a database: it holds a file's lock, or one of PostgreSQL's advisory locks."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from conteur.store.database import Database
from conteur.store.ownership import hand_over
from conteur.store.sqlite import Sqlite


class Lock(Protocol):
    def take(self, seconds: float = 0) -> bool:
        """False if it could not be had in that time."""

    def release(self) -> None: ...

    def is_taken(self) -> bool:
        """By anybody."""


def lock_of(database: Database, on_loss: Callable[[], None] = lambda: None) -> Lock:
    """An advisory lock goes with its connection. Then no transaction begins, and another thread calls `on_loss`."""
    if isinstance(database.backend, Sqlite):
        return LockFile(database.backend.path)
    from conteur.store.advisory_lock import AdvisoryLock

    return AdvisoryLock(database.backend, on_loss)


class LockFile:
    def __init__(self, database: Path) -> None:
        # Resolved, since a link to the database is the same database.
        self._file = FileLock(f"{database.resolve()}.lock", mode=0o600, thread_local=False)

    def take(self, seconds: float = 0) -> bool:
        try:
            self._file.acquire(timeout=seconds)
        except Timeout:
            return False
        hand_over(Path(self._file.lock_file))
        return True

    def release(self) -> None:
        self._file.release()

    def is_taken(self) -> bool:
        if self._file.is_locked or not self.take():
            return True
        self.release()
        return False
