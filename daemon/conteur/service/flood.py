"""The board's flood clock, which all of the bot's posts, topics and messages share."""

from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from conteur.service.context import Context
from conteur.service.sources import SECOND, row_for
from conteur.store.tables import Login


def may_write(session: Session, login_key: str, delay: timedelta, now: datetime) -> bool:
    wrote_at = row_for(session, Login, login_key).wrote_at
    return not delay or wrote_at is None or not wrote_at <= now < wrote_at + delay + SECOND


def restart_clock(context: Context, login_key: str, delay: timedelta) -> None:
    if delay:
        with context.database.transaction() as session:
            row_for(session, Login, login_key).wrote_at = context.clock.now()
