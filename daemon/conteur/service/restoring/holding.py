"""From a restore until the game master resumes it, a game sends nothing to its players."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session, object_session

from conteur.game.timers import Timer
from conteur.game.values import MASTER
from conteur.service.context import Context
from conteur.store.restores import Restore
from conteur.store.tables import Game, Incoming, Outgoing

FROM_BEFORE = "before_restore"
"""The outcome of a game master's message that may have been carried out already."""


def hold_on(game: Game | None) -> Restore | None:
    """Costs no query unless the game is paused."""
    session = object_session(game) if game and game.paused_at else None
    restore = session.get(Restore, game.id) if session and game else None
    return restore if restore and restore.resumed_at is None else None


def surveyed_until(context: Context, restore: Restore) -> datetime:
    return context.vitals.surveyed_until.get(restore.game_id, restore.taken_at)


def is_held(row: Outgoing) -> bool:
    restore = hold_on(row.game)
    if restore is None:
        return False
    if row.kind not in ("message", "mail") or row.seat not in (None, MASTER):
        return True
    return restore.told_at is None and not answers_something_new(row, restore)


def answers_something_new(row: Outgoing, restore: Restore) -> bool:
    return row.answers is not None and row.answers.sent_at >= restore.restored_at


def predates_restore(session: Session, item: Incoming) -> bool:
    """An old "resume" would lift the hold, and an old "undo" take back another step."""
    return session.scalars(select(Restore.game_id).where(Restore.restored_at > item.sent_at)).first() is not None


def spans_restore(session: Session, game: Game, timer: Timer) -> bool:
    """What a player sent in such a turn may have been deleted from the bot's inbox."""
    restore = session.get(Restore, game.id)
    return restore is not None and (timer.opened_at or timer.set_at) <= restore.restored_at
