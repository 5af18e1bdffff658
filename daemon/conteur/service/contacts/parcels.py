"""Sends what leaves the board. Its arrival can't be checked, so a try that was cut short is not made again."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import bindparam, select

from conteur.mail.mailbox import AddressRefused, Letter, Mailbox, MailLoginRefused
from conteur.service.collect import sources
from conteur.service.contacts.destinations import MAIL, Destination, destination_of
from conteur.service.contacts.nudges import send_on_board
from conteur.service.contacts.occasions import still_holds
from conteur.service.contacts.telling import in_use, tell_once
from conteur.service.context import Context, describe, log
from conteur.service.deliver import outbox
from conteur.service.table import Table, open_table
from conteur.store.contacts import Contact, Nudge, Parcel

TRIES = 3
INVITATION_TRIES = 30
"""It is the only one that its address gets, so it outlasts a mail server that is down for a day."""
LONGEST_PAUSE = timedelta(hours=1)

_PENDING = select(Parcel).filter_by(status="pending", channel=bindparam("channel")).order_by(Parcel.attempts, Parcel.id)


class Unanswered(Exception):
    """The text went out and no answer came. It may have arrived."""


def send_parcels(context: Context, channel: str, send: Callable[[Destination, Parcel], None]) -> None:
    """Stops at the first failure, which may have cost a time-out."""
    if not in_use(context):
        return
    with context.database.transaction() as session:
        pending, now = session.scalars(_PENDING, {"channel": channel}), context.clock.now()
        due = [parcel for parcel in pending if outbox.is_over(parcel.retry_at, now, _pause(parcel))]
        if due and channel == MAIL and not outbox.may_send(context, session, sources.MAIL):
            return
    for parcel in due:
        if context.stopping.is_set() or not (destination := _begin_try(context, parcel)):
            continue
        try:
            send(destination, parcel)
        except Exception as error:
            _note_failure(context, parcel, error)
            return
        with context.database.transaction() as session:
            session.get_one(Parcel, parcel.id).status = "sent"


def mail_parcels(context: Context, mailbox: Mailbox) -> None:
    def send(destination: Destination, parcel: Parcel) -> None:
        assert parcel.message_id is not None
        mailbox.send(Letter(destination.key, parcel.subject, parcel.text, parcel.message_id))

    send_parcels(context, MAIL, send)


def _pause(parcel: Parcel) -> timedelta:
    return sources.backoff(max(parcel.attempts, 1), LONGEST_PAUSE)


def _begin_try(context: Context, due: Parcel) -> Destination | None:
    with open_table(context, due.game_id) as table:
        parcel = table.session.get_one(Parcel, due.id)
        if parcel.status != "pending":
            return None
        destination = destination_of(parcel.written, context.config)
        if destination is None or destination.channel != parcel.channel or not _is_wanted(table, parcel):
            parcel.status = "dropped"
            return None
        parcel.status, parcel.attempts = "tried", parcel.attempts + 1
        return destination


def _is_wanted(table: Table, parcel: Parcel) -> bool:
    if parcel.nudge_id is None:
        return True
    contact = table.session.get_one(Contact, parcel.member_id)
    is_asked_for = contact.written == parcel.written and not contact.stopped
    return is_asked_for and still_holds(table, table.session.get_one(Nudge, parcel.nudge_id))


def _note_failure(context: Context, tried: Parcel, error: Exception) -> None:
    with open_table(context, tried.game_id) as table:
        parcel = table.session.get_one(Parcel, tried.id)
        if isinstance(error, Unanswered):
            log.warning("%s: %s did not answer; a reminder may not have arrived", table.game.name, parcel.channel)
            return
        if isinstance(error, MailLoginRefused):
            sources.note_refusal(context, table.session, sources.MAIL, error)
        is_refused = isinstance(error, AddressRefused)
        if not is_refused and parcel.attempts < (TRIES if parcel.nudge_id else INVITATION_TRIES):
            parcel.status, parcel.retry_at = "pending", table.now + _pause(parcel)
            return
        parcel.status = "failed"
        log.warning("%s: a reminder did not go by %s: %s", table.game.name, parcel.channel, describe(error))
        _fall_back(table, parcel)


def _fall_back(table: Table, parcel: Parcel) -> None:
    holder, contact = table.holder_for(parcel.member_id), table.session.get_one(Contact, parcel.member_id)
    if holder is None or contact.written != parcel.written or not _is_wanted(table, parcel):
        return
    tell_once(table, holder, contact, "failed")
    if parcel.nudge_id:
        send_on_board(table, holder, table.session.get_one(Nudge, parcel.nudge_id))
