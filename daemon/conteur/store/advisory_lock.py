"""The daemon's lock on PostgreSQL, held by a connection of its own."""

import secrets
import threading
import time
from collections.abc import Callable
from typing import Any

import psycopg
from sqlalchemy.exc import OperationalError

from conteur.store.postgres import DAEMON, LOCKS, Postgres

WATCH_SECONDS = 0.5
_IS_TAKEN = f"""
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND granted
    AND (classid, objid, objsubid) = ({LOCKS}, {DAEMON}, 2)
"""


class AdvisoryLock:
    def __init__(self, backend: Postgres, on_loss: Callable[[], None]) -> None:
        self._backend, self._on_loss = backend, on_loss
        self._link: psycopg.Connection[Any] | None = None
        self._watcher: threading.Thread | None = None
        self._released = threading.Event()

    def take(self, seconds: float = 0) -> bool:
        """A server that is down is waited for like another daemon."""
        end = time.monotonic() + seconds
        while not self._try():
            if (left := end - time.monotonic()) <= 0:
                self._hang_up()
                return False
            time.sleep(min(left, WATCH_SECONDS))
        self._released.clear()
        self._watcher = threading.Thread(target=self._watch, args=(self._link,), daemon=True)
        self._watcher.start()
        return True

    def release(self) -> None:
        if self._watcher:
            self._released.set()
            self._watcher.join()
            self._watcher = self._backend.fence = None
            self._ask("SELECT pg_advisory_unlock_all()")
        self._hang_up()

    def is_taken(self) -> bool:
        with self._backend.engine.begin() as connection:
            return connection.exec_driver_sql(_IS_TAKEN).first() is not None

    def _try(self) -> bool:
        if self._link is None:
            try:
                pooled = self._backend.engine.raw_connection()
            except (OperationalError, psycopg.OperationalError):
                return False
            self._link = link = pooled.driver_connection
            assert link is not None
            pooled.detach()
            link.autocommit = True
        fence = secrets.randbits(62)
        if self._ask(f"SELECT pg_advisory_lock({fence}) WHERE pg_try_advisory_lock({LOCKS}, {DAEMON})"):
            self._backend.fence = fence
            return True
        return False

    def _ask(self, query: str) -> bool:
        try:
            return bool(self._link and self._link.execute(query).fetchone())
        except psycopg.Error:
            self._hang_up()
            return False

    def _watch(self, link: psycopg.Connection[Any]) -> None:
        try:
            while not self._released.wait(WATCH_SECONDS):
                link.execute("SELECT 1")
        except psycopg.Error:
            self._on_loss()

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
            self._link = None
