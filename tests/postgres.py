"""A real PostgreSQL server in a private folder, reached only by a socket there.

The `cluster` fixture starts it. With `--postgres`, the store's tests and every `Scene` use it instead of SQLite.
"""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg
import pytest

from conteur.store.database import Database
from conteur.store.server import DatabaseServer
from conteur.store.tables import Base

PASSWORD = "l'ice@berg: 100% /secret"
RULES = "local all guarded scram-sha-256\nlocal all all trust\n"
SETTINGS = ("listen_addresses=", "fsync=off", "full_page_writes=off", "autovacuum=off", "shared_buffers=32MB")


def programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else pytest.skip("PostgreSQL is not installed")


class Cluster:
    """The user `conteur` owns each database and needs no password. `guarded` has his rights, and needs one."""

    def __init__(self):
        self._programs, self._numbers, self._spare = programs(), count(), []
        self.folder, self._user = Path(tempfile.mkdtemp(prefix="conteur-pg-")), {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        initdb = [self._programs / "initdb", "-D", "data", "-U", "admin", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self._user)
        (self.folder / "data/pg_hba.conf").write_text(RULES)
        self.start()
        self.execute("CREATE ROLE conteur LOGIN")
        self.execute(f"CREATE ROLE guarded LOGIN PASSWORD $${PASSWORD}$$ IN ROLE conteur")

    def start(self):
        command = [self._programs / "postgres", "-D", "data", "-k", self.folder, *(f"--{each}" for each in SETTINGS)]
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log, **self._user)
        while self._process.poll() is None:
            with suppress(psycopg.OperationalError):
                return self.execute("SELECT 1")
            time.sleep(0.05)
        raise RuntimeError((self.folder / "log").read_text())

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def execute(self, statement):
        """As the administrator."""
        with psycopg.connect(host=str(self.folder), user="admin", dbname="postgres", autocommit=True) as link:
            cursor = link.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def cut_the_lock(self, server):
        """Ends the one connection that holds the daemon's lock, and waits until it is gone."""
        name = psycopg.conninfo.conninfo_to_dict(server.url)["dbname"]
        holder = f"pg_locks JOIN pg_database d ON d.oid = database WHERE datname = '{name}' AND objsubid = 1"
        assert self.execute(f"SELECT pg_terminate_backend(pid, 30000) FROM {holder}") == [(True,)]

    def new_database(self, how=""):
        """With no tables."""
        name = f"games{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} OWNER conteur {how}")
        return DatabaseServer(f"postgresql://conteur@/{name}?host={self.folder}")

    @contextmanager
    def lend(self):
        """One with empty tables. Emptying an old one is much quicker than making another."""
        if self._spare:
            server = self._spare.pop()
            self.load(server, self._empty)
        else:
            Database(server := self.new_database()).close()
            self._empty = self.dump(server)
        yield server
        self._spare.append(server)

    def dump(self, server):
        rows = {}
        with psycopg.connect(server.url) as link:
            for table in Base.metadata.sorted_tables:
                with link.cursor().copy(f"COPY {table.name} TO STDOUT") as copy:
                    rows[table.name] = b"".join(copy)
        return rows

    def load(self, server, rows):
        with psycopg.connect(server.url) as link, link.cursor() as cursor:
            cursor.execute("; ".join(f"DELETE FROM {name}" for name in reversed(rows)))
            for name in filter(rows.get, rows):
                with cursor.copy(f"COPY {name} FROM STDIN") as copy:
                    copy.write(rows[name])
            numbered = [name for name in rows if Base.metadata.tables[name].autoincrement_column is not None]
            resume = "SELECT setval('{0}_id_seq', coalesce(max(id), 0) + 1, false) FROM {0}"
            cursor.execute("; ".join(map(resume.format, numbered)))
