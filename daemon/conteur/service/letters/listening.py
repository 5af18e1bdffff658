"""Listens for game masters while no game is under way: a host may create one, and a last verdict may be wrong."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from conteur.service.collect import sources
from conteur.service.context import Context
from conteur.store.letters import Listening, MasterAddress
from conteur.store.tables import Game, Incoming, JournalEntry, Source

CLOCK_SKEW = timedelta(minutes=10)
IDLE_POLL = timedelta(minutes=5)
CONVERSATION = timedelta(minutes=30)
"""For this long after a message, the usual pace is kept."""
AFTER_THE_END = timedelta(days=7)
_LAST_PLAYED = (
    select(JournalEntry.at)
    .join(Game, Game.id == JournalEntry.game_id)
    .where(JournalEntry.at >= bindparam("since"), Game.board == bindparam("board"), Game.mode != "paste")
    .order_by(JournalEntry.at.desc())
    .limit(1)
)


def note_first_reading(session: Session, board: str, at: datetime) -> None:
    if session.get(Listening, board) is None:
        session.add(Listening(board=board, since=at))


def is_from_before(session: Session, board: str, item: Incoming) -> bool:
    first = session.get(Listening, board)
    return item.kind == "message" and first is not None and item.sent_at < first.since


def idle_inbox_is_due(context: Context, session: Session, board: str) -> bool:
    """For a board with no active game."""
    source = sources.row_for(session, Source, sources.inbox_key(board))
    if not sources.is_due(context, source, []):
        return False
    now = context.clock.now()
    played_at = session.scalar(_LAST_PLAYED, {"board": board, "since": now - AFTER_THE_END})
    if not context.config.boards[board].hosts and played_at is None:
        return False
    return _is_time(session, source, "message", now) or (played_at is not None and now - played_at < CONVERSATION)


def idle_mail_since(context: Context, session: Session) -> datetime | None:
    """With no active game: from when to read the mailbox, if it is time to."""
    source, now = sources.row_for(session, Source, sources.MAIL), context.clock.now()
    if not sources.is_due(context, source, []) or session.scalars(select(MasterAddress)).first() is None:
        return None
    return session.scalar(select(func.min(Listening.since))) if _is_time(session, source, "mail", now) else None


def _is_time(session: Session, source: Source, kind: str, now: datetime) -> bool:
    if source.tried_at is None or not timedelta(0) <= now - source.tried_at < IDLE_POLL:
        return True
    latest = session.scalar(select(Incoming.seen_at).filter_by(kind=kind).order_by(Incoming.id.desc()).limit(1))
    return latest is not None and now - latest < CONVERSATION
