"""What a daemon does once it has lost its lock, which another may hold by now."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from conteur.service.context import log
from conteur.store.database import Database, Unusable
from conteur.store.server import DatabaseServer

_AFRESH = "_CONTEUR_AFRESH"


def start_afresh() -> None:
    """Only the end of the process stops a worker in the middle of a request. It is as safe as any crash."""
    log.error("the connection to the database was lost, and the lock with it; starting afresh")
    if "NOTIFY_SOCKET" not in os.environ:
        with suppress(OSError):
            os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], {**os.environ, _AFRESH: "1"})
    # systemd starts it again.
    os._exit(1)


def open_database(place: Path | DatabaseServer) -> Database:
    """A daemon that has started afresh waits for the server to come back. Anything else fails at once."""
    said = ""
    while True:
        try:
            return Database(place)
        except Unusable as error:
            if _AFRESH not in os.environ:
                raise
            if str(error) != said:
                said = str(error)
                log.warning("waiting for the database: %s", said)
        time.sleep(2)
