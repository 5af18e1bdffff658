"""What both couriers share: which row goes next, and how a try is written down."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import ColumnElement, Select, bindparam, select
from sqlalchemy.orm import Session, joinedload, object_session

from conteur.game.commands import Delivered, to_json
from conteur.game.values import MASTER
from conteur.service import notices
from conteur.service.collect.sources import backoff, may_connect, note_refusal, row_for
from conteur.service.context import Context, describe, log
from conteur.service.health.unsent import is_news
from conteur.service.people.masters import masters_of
from conteur.service.restoring.holding import is_held
from conteur.service.table import Table
from conteur.store.tables import Incoming, Login, Outgoing

UNSENT = ("draft", "pending", "held")
TRIES_BEFORE_REPORT = 3
LONGEST_WAIT = timedelta(minutes=15)
CHANNELS: dict[str, Literal["post", "room", "message", "mail"]] = {
    "post": "post",
    "edit": "post",
    "room": "room",
    "message": "message",
    "mail": "mail",
}
_ROW = select(Outgoing).filter_by(id=bindparam("id"))
_WITH_GAME = _ROW.options(joinedload(Outgoing.game))
_AWAITED = (
    select(Outgoing.id)
    .filter_by(game_id=bindparam("game"), signal=bindparam("signal"))
    .where(Outgoing.status.in_(UNSENT))
)


def unsent_rows(*where: ColumnElement[bool]) -> Select[Any]:
    """The most urgent first."""
    rows = select(Outgoing).where(Outgoing.status.in_(UNSENT), *where)
    return rows.order_by(Outgoing.priority, Outgoing.id)


def is_for_courier(row: Outgoing) -> bool:
    """Of a shadow game, only the answers to its masters are sent. Of a paste game, those and the mail.

    Of a game that was just restored, only what is for its masters.
    """
    if is_held(row):
        return False
    if row.game is None or row.game.mode == "live" or (row.game.mode == "paste" and row.kind == "mail"):
        return True
    if row.kind not in ("message", "mail") or row.seat not in (None, MASTER) or row.answers is None:
        return False
    session = object_session(row)
    assert session is not None
    return any(master.id == row.answers.member_id for master in masters_of(session, row.game))


def is_over(wait_until: datetime | None, now: datetime, longest: timedelta = LONGEST_WAIT) -> bool:
    """A wait longer than any that we set means that the clock has been put back since."""
    return wait_until is None or not now < wait_until <= now + longest


def due_rows(unsent: Iterable[Outgoing], now: datetime) -> list[Outgoing]:
    """A row that waits to be tried again is not overtaken by another for the same reader."""
    due, taken = [], set()
    for row in filter(is_for_courier, unsent):
        lane = (row.game_id, row.kind, row.recipient, row.running_post if row.kind == "edit" else None)
        if lane not in taken and row.status != "draft" and is_over(row.retry_at, now):
            due.append(row)
        taken.add(lane)
    return due


@contextmanager
def updating(context: Context, row_id: int) -> Iterator[tuple[Session, Outgoing]]:
    with context.database.transaction() as session:
        yield session, session.scalars(_WITH_GAME, {"id": row_id}).one()


def begin_try(context: Context, row_id: int) -> Outgoing | None:
    """Written before the network is touched, so that a crash leaves a row that is checked rather than sent again."""
    with context.database.transaction() as session:
        row, now = session.scalars(_ROW, {"id": row_id}).one(), context.clock.now()
        if row.status not in UNSENT or not is_for_courier(row):
            return None
        if row.expires_at and row.expires_at <= now:
            row.status = "dropped"
            return None
        row.status, row.first_tried_at = "pending", row.first_tried_at or now
        row.attempts += 1
        row.retry_at = now + backoff(row.attempts)
        return row


def may_send(context: Context, session: Session, login_key: str) -> bool:
    again_at = row_for(session, Login, login_key).send_again_at
    return may_connect(context, session, login_key) and is_over(again_at, context.clock.now())


def mark_sent(context: Context, row_id: int, login_key: str, remote_id: str | None, at: datetime) -> None:
    with updating(context, row_id) as (session, row):
        now = context.clock.now()
        login = row_for(session, Login, login_key)
        login.send_failures, login.send_again_at = 0, None
        note_sent(session, row, remote_id, at, now, surely_by=now if row.status == "held" else None)
        if row.kind == "post" and row.game:
            log.info("%s: posted %s", row.game.name, row.label)


def note_sent(
    session: Session,
    row: Outgoing,
    remote_id: str | None,
    at: datetime,
    now: datetime,
    surely_by: datetime | None = None,
) -> None:
    row.status, row.remote_id, row.sent_at, row.error = "sent", remote_id, at, None
    report_signal(session, row, now, at, surely_by)


def mark_failure(context: Context, row_id: int, login_key: str, error: Exception) -> None:
    """The channel itself is failing, so all that waits for it pauses."""
    with updating(context, row_id) as (session, row):
        now = context.clock.now()
        note_refusal(context, session, login_key, error)
        login = row_for(session, Login, login_key)
        login.send_failures += 1
        pause = backoff(login.send_failures)
        # This row waits longer than the rest, in case it is the cause.
        login.send_again_at, row.retry_at, row.error = now + pause, now + 2 * pause, describe(error)
        if login.send_failures == 1:
            log.warning("%s: a %s did not go: %s", login_key, row.kind, row.error)
        if row.attempts >= TRIES_BEFORE_REPORT and is_news(session, row):
            _tell_master(context, session, row)


def mark_refusal(context: Context, row_id: int, error: Exception, final: bool) -> None:
    """The channel works, and said no to this one row."""
    with updating(context, row_id) as (session, row):
        now = context.clock.now()
        if row.error != describe(error):
            log.warning("%s: a %s did not go: %s", row.game.name if row.game else row.board, row.kind, describe(error))
        row.error, row.retry_at = describe(error), now + backoff(max(row.attempts, 1), LONGEST_WAIT)
        if final:
            row.status = "failed"
            report_signal(session, row, now, now)
        if final or row.attempts >= TRIES_BEFORE_REPORT:
            _tell_master(context, session, row)


def _tell_master(context: Context, session: Session, row: Outgoing) -> None:
    if row.game is None or (row.kind in ("message", "mail") and row.seat in (None, MASTER)):
        return
    table = Table(context, session, row.game)
    if table.first_time(f"undelivered:{row.id}"):
        table.tell(notices.NotDelivered(row.seat, CHANNELS[row.kind], row.error or ""))


def drop_unsent(session: Session, *where: ColumnElement[bool]) -> Sequence[Outgoing]:
    rows = session.scalars(select(Outgoing).where(Outgoing.status.in_(UNSENT), *where)).all()
    for row in rows:
        row.status = "dropped"
    return rows


def post_to_edit(session: Session, edit: Outgoing) -> str | None:
    posts = select(Outgoing.remote_id).filter_by(game_id=edit.game_id, running_post=edit.running_post, kind="post")
    return session.scalar(posts.order_by(Outgoing.id.desc()).limit(1))


def start_posts_anew(session: Session, *where: ColumnElement[bool]) -> None:
    """The next version of these running posts is a new post, since the old one is missing or somebody else's."""
    for row in session.scalars(select(Outgoing).where(Outgoing.running_post.is_not(None), *where)).all():
        if row.status not in UNSENT:
            row.running_post = None
        elif row.kind == "edit":
            row.kind, row.first_tried_at = "post", None


def report_signal(
    session: Session, row: Outgoing, now: datetime, at: datetime, surely_by: datetime | None = None
) -> None:
    if row.signal is None:
        return
    if session.scalars(_AWAITED, {"game": row.game_id, "signal": row.signal}).first() is None:
        body = json.dumps(to_json(Delivered(row.signal, at, surely_by)))
        session.add(Incoming(kind="report", game_id=row.game_id, body=body, sent_at=at, seen_at=now))
