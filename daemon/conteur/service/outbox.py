"""What both couriers share: which row goes next, and how a try is written down."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from conteur.game.commands import Delivered, to_json
from conteur.service import notices
from conteur.service.context import Context, describe, log
from conteur.service.sources import backoff, note_refusal
from conteur.service.table import Table
from conteur.store.tables import Game, Incoming, Outgoing

UNSENT = ("pending", "held")
TRIES_BEFORE_REPORT = 3
CHANNELS: dict[str, Literal["post", "message", "mail"]] = {
    "post": "post",
    "edit": "post",
    "message": "message",
    "mail": "mail",
}


def due_rows(session: Session, now: datetime, *where: ColumnElement[bool]) -> list[Outgoing]:
    """The most urgent first. A row that waits to be tried again is not overtaken by another for the same reader."""
    unsent = select(Outgoing).join(Game).where(Outgoing.status.in_(UNSENT), *where)
    due, taken = [], set()
    for row in session.scalars(unsent.order_by(Outgoing.priority, Outgoing.id)):
        lane = (row.game_id, row.kind, row.recipient, row.running_post if row.kind == "edit" else None)
        if lane not in taken and (row.retry_at is None or row.retry_at <= now):
            due.append(row)
        taken.add(lane)
    return due


@contextmanager
def updating(context: Context, row_id: int) -> Iterator[tuple[Table, Outgoing]]:
    with context.database.transaction() as session:
        row = session.get_one(Outgoing, row_id)
        yield Table(context, session, row.game), row


def begin_try(context: Context, row_id: int) -> Outgoing | None:
    """Written before the network is touched, so that a crash leaves a row that is checked rather than sent again."""
    with updating(context, row_id) as (table, row):
        if row.status not in UNSENT:
            return None
        if row.expires_at and row.expires_at <= table.now:
            row.status = "dropped"
            return None
        row.status, row.first_tried_at = "pending", row.first_tried_at or table.now
        row.attempts += 1
        row.retry_at = table.now + backoff(row.attempts)
        return row


def mark_sent(context: Context, row_id: int, remote_id: str | None, at: datetime) -> None:
    with updating(context, row_id) as (table, row):
        row.status, row.remote_id, row.sent_at, row.error = "sent", remote_id, at, None
        _report_signal(table, row, at)
        if row.kind == "post":
            log.info("%s: posted %s", table.game.name, row.label)


def mark_trouble(context: Context, row_id: int, login: str, error: Exception, final: bool, refused: bool) -> None:
    """`refused` means that the other end works and said no, which the game master should hear of."""
    with updating(context, row_id) as (table, row):
        note_refusal(context, table.session, login, error)
        row.error = describe(error)
        row.retry_at = table.now + backoff(max(row.attempts, 1), most=timedelta(minutes=15 if refused else 5))
        log.warning("%s: a %s did not go: %s", table.game.name, row.kind, row.error)
        if final:
            row.status = "failed"
            _report_signal(table, row, table.now)
        to_master = row.kind == "message" and row.seat is None
        worth_telling = final or (refused and row.attempts >= TRIES_BEFORE_REPORT)
        if worth_telling and not to_master and table.first_time(f"undelivered:{row.id}"):
            table.tell(notices.NotDelivered(row.seat, CHANNELS[row.kind], row.error))


def drop_unsent(session: Session, *where: ColumnElement[bool]) -> Sequence[Outgoing]:
    rows = session.scalars(select(Outgoing).where(Outgoing.status.in_(UNSENT), *where)).all()
    for row in rows:
        row.status = "dropped"
    return rows


def _report_signal(table: Table, row: Outgoing, at: datetime) -> None:
    if row.signal is None:
        return
    others = select(Outgoing.id).where(
        Outgoing.game_id == row.game_id, Outgoing.signal == row.signal, Outgoing.status.in_(UNSENT)
    )
    if table.session.scalars(others).first() is None:
        body = json.dumps(to_json(Delivered(row.signal, at)))
        table.session.add(Incoming(kind="report", game_id=row.game_id, body=body, sent_at=at, seen_at=table.now))
