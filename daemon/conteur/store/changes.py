"""Counts the changes to each game, whoever makes them, so that the daemon can tell cheaply that there were none."""

from collections.abc import Iterable
from itertools import chain

from sqlalchemy import BigInteger, event, text
from sqlalchemy.orm import Mapped, ORMExecuteState, Session, mapped_column

from conteur.store.tables import Base, Game

ANYTHING = 0
"""In place of a game's id: every change counts here too."""
_COUNT = text(
    "INSERT INTO changes (game_id, total) VALUES (:game, 1)"
    " ON CONFLICT (game_id) DO UPDATE SET total = changes.total + 1"
)


class Changes(Base):
    __tablename__ = "changes"

    game_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    total: Mapped[int] = mapped_column(BigInteger)


@event.listens_for(Session, "after_flush")
def _count_rows(session: Session, _flush: object) -> None:
    if rows := list(chain(session.new, session.deleted, filter(session.is_modified, session.dirty))):
        _count(session, (row.id if isinstance(row, Game) else getattr(row, "game_id", None) for row in rows))


@event.listens_for(Session, "do_orm_execute")
def _count_statement(execution: ORMExecuteState) -> None:
    if execution.is_update or execution.is_delete or execution.is_insert:
        _count(execution.session, ())


def _count(session: Session, games: Iterable[int | None]) -> None:
    session.connection().execute(_COUNT, [{"game": game} for game in sorted({ANYTHING, *filter(None, games)})])
