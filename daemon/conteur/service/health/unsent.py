"""A channel that fails is one trouble, however many texts wait for it."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.service.collect import sources
from conteur.store.tables import Mark, Outgoing, Source


def was_reported(session: Session, row: Outgoing) -> bool:
    return row.game_id is not None and session.get(Mark, (row.game_id, f"undelivered:{row.id}")) is not None


def is_news(session: Session, row: Outgoing) -> bool:
    """Not during an outage, which has its own alert, nor while a text that she was told of still waits."""
    is_mail = row.kind == "mail"
    if sources.row_for(session, Source, sources.MAIL if is_mail else sources.inbox_key(row.board)).failing_since:
        return False
    waiting = select(Outgoing).filter_by(game_id=row.game_id, kind=row.kind, status="pending")
    return not any(was_reported(session, other) for other in session.scalars(waiting).all())
