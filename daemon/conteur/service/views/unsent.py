"""Texts that have not reached the board: to paste, failed, or only shown in shadow mode."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Text, cast, func, select

from conteur.game.values import MASTER
from conteur.service.context import offline_board
from conteur.service.deliver import outbox
from conteur.service.modes.pasting import waiting_rows
from conteur.service.table import Table
from conteur.store.tables import Member, Outgoing


@dataclass(frozen=True)
class Unsent:
    number: int
    kind: str
    """post, edit, room, message or mail."""
    to: str | None
    """A member's or a room's name; None for the topic."""
    subject: str
    text: str
    """In the board's markup. Secret unless `to` is None."""
    at: datetime
    link: str | None = None
    """The topic to post it in, or the post to edit."""
    error: str | None = None
    markup: str = "bbcode"


def to_paste(table: Table) -> list[Unsent]:
    """In the order in which she should send them."""
    return [_shown(table, row) for row in waiting_rows(table)]


def failed(table: Table) -> list[Unsent]:
    """Those that were refused for good, and those that are still being tried after several failures."""
    keeps_failing = (Outgoing.status == "pending") & (Outgoing.attempts >= outbox.TRIES_BEFORE_REPORT)
    rows = select(Outgoing).filter_by(game_id=table.game.id).where(Outgoing.error.is_not(None))
    rows = rows.where((Outgoing.status == "failed") | keeps_failing).order_by(Outgoing.id)
    return [_shown(table, row) for row in table.session.scalars(rows)]


def would_have_sent(table: Table, limit: int = 50) -> list[Unsent]:
    """The latest first. In shadow mode, all that was held back; in paste mode, the notices meant for her."""
    if table.game.mode == "live":
        return []
    rows = select(Outgoing).filter_by(game_id=table.game.id, status="kept").where(Outgoing.kind != "mail")
    if table.game.mode == "paste":
        rows = rows.where(Outgoing.kind == "message", Outgoing.seat.is_(None) | (Outgoing.seat == MASTER))
    # A post that is rewritten is shown once, as it would now read.
    each_once = func.coalesce(Outgoing.running_post, cast(Outgoing.id, Text))
    latest = rows.with_only_columns(func.max(Outgoing.id)).group_by(each_once)
    rows = select(Outgoing).where(Outgoing.id.in_(latest)).order_by(Outgoing.id.desc()).limit(limit)
    return [_shown(table, row) for row in table.session.scalars(rows)]


def _shown(table: Table, row: Outgoing) -> Unsent:
    kind = "post" if row.kind == "edit" and row.status == "kept" else row.kind
    to, link = _reader(table, row), _link(table, row)
    is_known = row.board in table.context.config.boards
    markup = offline_board(table.context, row.board).abilities.markup if is_known else "bbcode"
    return Unsent(row.id, kind, to, row.subject, row.text, row.created_at, link, row.error, markup)


def _reader(table: Table, row: Outgoing) -> str | None:
    if row.kind in ("post", "edit"):
        return None
    if row.kind == "message":
        member = select(Member.name).filter_by(board=row.board, remote_id=row.recipient)
        return table.session.scalar(member) or row.recipient
    return next((holder.name for holder in table.game.seats if holder.seat == row.seat), row.recipient)


def _link(table: Table, row: Outgoing) -> str | None:
    if row.kind in ("message", "mail") or row.board not in table.context.config.boards:
        return None
    if row.kind == "room":
        room = table.forum_of(str(row.recipient))
        return offline_board(table.context, row.board).topic_url(str(room.topic_id)) if room else None
    if row.kind == "edit" and (post_id := outbox.post_to_edit(table.session, row)):
        return offline_board(table.context, row.board).post_url(post_id)
    return row.recipient or table.game.topic_url
