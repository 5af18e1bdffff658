"""Makes a copy of a backup safe to run, before it takes the database's place."""

from datetime import datetime

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from conteur.service import notices
from conteur.service.context import ACTIVE, ACTIVE_GAMES
from conteur.service.deliver.outbox import drop_unsent, unsent_rows
from conteur.store.console import Pass
from conteur.store.contacts import Nudge, Parcel
from conteur.store.letters import Listening, Pending
from conteur.store.restores import Restore
from conteur.store.tables import Game, JournalEntry, Outgoing, Source

LOST_ROWS = 1_000_000
"""More than the outbox can have grown by since any backup."""


def last_activity(session: Session) -> datetime | None:
    """Nothing that the backup lacks was sent before this. A plain copy of the database has no other date."""
    columns = (Source.tried_at, JournalEntry.at, Outgoing.created_at, Game.created_at)
    return max(filter(None, (session.scalar(select(func.max(column))) for column in columns)), default=None)


def prepare(session: Session, now: datetime) -> None:
    taken_at = min(last_activity(session) or now, now)
    # Some were used up or withdrawn since.
    session.execute(delete(Pass))
    session.execute(delete(Pending))
    drop_unsent(session, Outgoing.label == notices.Reminder.__name__)
    session.execute(update(Parcel).filter_by(status="pending").values(status="dropped"))
    session.execute(update(Nudge).where(Nudge.status.in_(("unread", "read", "queued"))).values(status="done"))
    for row in session.scalars(unsent_rows(Outgoing.status != "draft")):
        row.checked_at = None
        if row.game is None or row.game.stage not in ACTIVE:
            # Nothing holds it, so the courier must look for it first.
            row.first_tried_at = row.first_tried_at or taken_at
    # With no cursor, a topic is read in full, which also finds what was edited or deleted meanwhile.
    session.execute(update(Source).where(Source.key.startswith("topic:")).values(cursor=None))
    session.execute(update(Source).values(tried_at=None, retry_at=None))
    games = session.scalars(ACTIVE_GAMES).all()
    # Where no game is held, nothing else keeps a host's old messages from being carried out again.
    if not games:
        session.execute(update(Listening).values(since=now))
    for game in games:
        _hold(session, game, taken_at, now)
    _skip_lost_ids(session, taken_at)


def _hold(session: Session, game: Game, taken_at: datetime, now: datetime) -> None:
    earlier = session.get(Restore, game.id)
    if earlier and earlier.resumed_at is None:
        taken_at = earlier.taken_at
    game.paused_at = game.paused_at or taken_at
    session.merge(
        Restore(game_id=game.id, taken_at=taken_at, restored_at=now, told_at=None, strays=[], resumed_at=None)
    )


def _skip_lost_ids(session: Session, at: datetime) -> None:
    """A mail's Message-ID is made from its row's id, and mailboxes discard one that they have seen before."""
    if last := session.scalar(select(func.max(Outgoing.id))):
        gap = Outgoing(id=last + LOST_ROWS, board="", kind="mail", label="", text="", priority=0, created_at=at)
        gap.status = "dropped"
        session.add(gap)
