"""Writes the database anew, since what was overwritten stays in free pages and in the log until then."""

import sqlite3
from contextlib import closing

from conteur.errors import UserError
from conteur.store.database import BUSY_SECONDS, Database
from conteur.store.tables import Base


def compact(database: Database) -> None:
    if database.path is None:
        with database.engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            for table in Base.metadata.tables:
                # The planner's statistics hold samples of each column.
                connection.exec_driver_sql(f'VACUUM (FULL, ANALYZE) "{table}"')
        return
    try:
        with closing(sqlite3.connect(database.path, timeout=BUSY_SECONDS, isolation_level=None)) as file:
            file.execute("VACUUM")
            is_busy, *_ = file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.DatabaseError as error:
        raise database.explain(error) from None
    if is_busy:
        raise UserError("Another program is reading the database.")
