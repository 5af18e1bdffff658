"""Lets the tick and the workers skip a round in which nothing has changed and nothing falls due."""

from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ClauseElement, select

from conteur.service.context import Context
from conteur.store.changes import ANYTHING, Changes

TOTAL_CHANGES = select(Changes.total).filter_by(game_id=ANYTHING).scalar_subquery()


class Glance:
    """A query on a bare connection: it takes no lock, and costs a tenth of a transaction."""

    def __init__(self, query: ClauseElement) -> None:
        self._query = query
        self._written: dict[str, str] = {}

    def rows(self, context: Context) -> list[Any]:
        engine = context.database.engine
        if engine.name not in self._written:
            self._written[engine.name] = str(self._query.compile(engine, compile_kwargs={"literal_binds": True}))
        with closing(engine.raw_connection()) as connection, closing(connection.cursor()) as cursor:
            cursor.execute(self._written[engine.name])
            return list(cursor.fetchall())


@dataclass(frozen=True)
class Rest:
    changes: object
    """As counted before the round, so that a round that changes anything is followed by another."""
    since: datetime
    until: datetime

    def lasts(self, changes: object, now: datetime) -> bool:
        """A clock that is set back ends it."""
        return changes == self.changes and self.since <= now < self.until
