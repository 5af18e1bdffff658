"""Handles what has come in, oldest first, each item in a transaction of its own."""

import json
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.game.commands import command_from_json
from conteur.service import notices
from conteur.service.context import ACTIVE_GAMES, Context, describe, log
from conteur.service.read.posts import handle_post
from conteur.service.rooms.posts import handle_room_post
from conteur.service.route.mail import handle_mail, likely_sender
from conteur.service.route.message import handle_message
from conteur.service.signups.topic import handle_signup
from conteur.service.table import Table
from conteur.store.tables import Game, Incoming

# A report goes ahead of a vote from the same second: it is what opens the vote.
_ORDER = (Incoming.sent_at, Incoming.kind != "report", Incoming.id)
PENDING = select(Incoming.id).where(Incoming.status == "pending").order_by(*_ORDER)


def handle_inbox(context: Context) -> None:
    """A report or a "yes" frees what was waiting for it, so it goes round until nothing changes."""
    tried: Sequence[int] = []
    while (pending := _pending(context)) != tried:
        tried = pending
        for item_id in pending:
            try:
                with context.database.transaction() as session:
                    _handle(context, session, session.get_one(Incoming, item_id))
            except OperationalError:
                # A full disk or a busy database is no fault of this item's.
                raise
            except Exception as error:
                _set_aside(context, item_id, describe(error))


def _pending(context: Context) -> Sequence[int]:
    with context.database.transaction() as session:
        return session.scalars(PENDING).all()


def _handle(context: Context, session: Session, item: Incoming) -> None:
    """A handler returns what became of the item, or None if it has to wait."""
    if item.kind == "unreadable":
        raise UserError(item.body)
    if item.kind == "message":
        outcome = handle_message(context, session, item)
    elif item.kind == "mail":
        outcome = handle_mail(context, session, item)
    else:
        table = Table(context, session, session.get_one(Game, item.game_id))
        if table.game.stage == "signups":
            outcome = handle_signup(table, item)
        elif table.game.stage != "playing":
            outcome = "ignored"
        elif item.kind == "report":
            table.apply(command_from_json(json.loads(item.body)), cause=item)
            outcome = "reported"
        else:
            outcome = handle_room_post(table, item) if item.room else handle_post(table, item)
    if outcome is not None:
        _close(item, "held" if outcome in ("which_game", "unconfirmed") else "done", outcome, context.clock.now())


def _close(item: Incoming, status: str, outcome: str, now: datetime) -> None:
    item.status, item.outcome, item.handled_at = status, outcome, now


def _set_aside(context: Context, item_id: int, reason: str) -> None:
    with context.database.transaction() as session:
        item = session.get_one(Incoming, item_id)
        if item.kind == "report":
            # The game can't go on without it, so it is tried again at each tick.
            if item.outcome != reason:
                item.outcome = reason
                log.error("a delivery report can't be applied: %s", reason)
            return
        _close(item, "set_aside", reason, context.clock.now())
        if item.kind == "mail" and item.member_id is None:
            item.member_id = likely_sender(session, item)
        log.error("item %d was set aside: %s. `conteur unread` shows it.", item_id, reason)
        # A mailbox gets junk, and the game master need not hear of it.
        if item.kind == "mail" and item.member_id is None:
            return
        try:
            with session.begin_nested():
                _report(context, session, item)
        except Exception as error:
            log.error("item %d could not be reported to the game master: %s", item_id, describe(error))


def _report(context: Context, session: Session, item: Incoming) -> None:
    for game in session.scalars(ACTIVE_GAMES).all():
        table = Table(context, session, game)
        holder = table.holder_for(item.member_id)
        elsewhere = item.game_id not in (None, game.id) or item.board not in (None, game.board)
        if elsewhere or (item.member_id and holder is None):
            continue
        table.tell(notices.SetAside(item.id, holder.seat if holder else None))
        if holder:
            table.tell(notices.Unreadable(holder.seat))
