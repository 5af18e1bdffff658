"""What is peculiar to PostgreSQL. This module needs the `postgresql` extra."""

from contextlib import AbstractContextManager

import psycopg
from psycopg import errors
from sqlalchemy import Connection, create_engine, inspect, make_url
from sqlalchemy.pool import PoolProxiedConnection

from conteur.errors import UserError
from conteur.store.postgres_dialect import DRIVER, to_json
from conteur.store.server import DatabaseServer

LOCKS = 0x436F6E74
"""The first half of the key of our advisory locks, which the server keeps apart for each database."""
WRITING, DAEMON = 1, 2

# We give a silent server up well before it gives us up and frees our locks.
_OUR_PATIENCE = {
    "connect_timeout": 10,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}
_ITS_PATIENCE = {
    "tcp_user_timeout": 60_000,
    "tcp_keepalives_idle": 30,
    "tcp_keepalives_interval": 10,
    "tcp_keepalives_count": 3,
}
_FIXES: dict[type[BaseException], str] = {
    errors.InsufficientPrivilege: "Make this user the owner of the database.",
    errors.LockNotAvailable: "Another program is holding it. Close that one, and try again.",
    errors.DiskFull: "Make room on the server's disk.",
    errors.ReadOnlySqlTransaction: "Name the primary server, not a replica.",
}
_REFUSALS = {
    "password": "Check the user's name, and the file named by database_password_file.",
    "does not exist": "Create it, or correct the address.",
    "pg_hba.conf": "Let this user in, in the server's pg_hba.conf.",
    "authentication": "Run Conteur as the user whom the server expects.",
}


class Postgres:
    def __init__(self, server: DatabaseServer, durable: bool, busy_seconds: int) -> None:
        self.fence: int | None = None
        """Set by the daemon's lock: a key that is free only once that lock has been lost."""
        settings = {**_ITS_PATIENCE, "lock_timeout": f"{busy_seconds}s", "jit": "off"}
        if not durable:
            settings["synchronous_commit"] = "off"
        options = " ".join(f"-c {name}={value}" for name, value in settings.items())
        arguments = {**_OUR_PATIENCE, "options": options, "application_name": "conteur", "client_encoding": "utf8"}
        if password := server.password():
            arguments["password"] = password
        self.engine = create_engine(
            make_url(server.url).set(drivername=DRIVER),
            connect_args=arguments,
            hide_parameters=True,
            # At any stricter level a transaction would see things as they were before it waited for its turn.
            isolation_level="READ COMMITTED",
            json_serializer=to_json,
            pool_pre_ping=True,
            use_native_hstore=False,
        )
        self.engine.dialect.do_begin = self._begin  # type: ignore[method-assign]

    def names(self) -> set[str]:
        with self.engine.begin() as connection:
            if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
                raise UserError("The database can't hold every language. Create it with the encoding UTF8.")
            return set(inspect(connection).get_table_names())

    def migrating(self) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    def explain(self, cause: BaseException) -> str:
        if getattr(cause, "sqlstate", None):
            # The server's own words may quote a row.
            return f"the server answered {type(cause).__name__}. {_FIXES.get(type(cause), '')}".rstrip()
        if not isinstance(cause, psycopg.OperationalError):
            return f"{type(cause).__name__}."
        said = str(cause).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
        fixes = (fix for sign, fix in _REFUSALS.items() if sign in said)
        return f"{said}. {next(fixes, 'Check that the server is running, and its address.')}"

    def _begin(self, dbapi_connection: PoolProxiedConnection) -> None:
        """One transaction at a time, as on SQLite."""
        cursor = dbapi_connection.cursor()
        cursor.execute(f"SELECT pg_advisory_xact_lock({LOCKS}, {WRITING})")
        if self.fence is not None:
            cursor.execute(f"SELECT 1 WHERE pg_try_advisory_xact_lock_shared({self.fence})")
            if cursor.fetchone():
                dbapi_connection.rollback()
                raise psycopg.OperationalError("this daemon has lost its lock")
