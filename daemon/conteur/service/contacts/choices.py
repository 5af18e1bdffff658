"""Follows a member's profile field: where his reminders go now, and what he must be told about that."""

import hmac

from sqlalchemy import select

from conteur.mail.tokens import new_token
from conteur.service.contacts.destinations import MAIL, MESSAGE, Destination, destination_of, is_blank
from conteur.service.contacts.notices import ContactRefused, ReminderInvitation
from conteur.service.contacts.telling import field_of, is_news, queue_parcel, send_message, tell_once
from conteur.service.table import Table
from conteur.store.contacts import Contact, ReminderAddress
from conteur.store.tables import Holder


def choose_destination(table: Table, holder: Holder, contact: Contact) -> Destination | None:
    """None if he wants no reminders."""
    config = table.context.config
    _take_in(table, holder, contact)
    if not contact.written or contact.stopped:
        return None
    destination = destination_of(contact.written, config)
    if destination is None:
        if is_news(contact, "refused"):
            channels = (*([MAIL] if config.mail else []), *config.reminders.services)
            send_message(table, ContactRefused(holder.seat, field_of(table), channels, config.reminders.ntfy_hosts))
        return Destination(MESSAGE)
    if destination.channel == MAIL and not _may_mail(table, holder, contact, destination.key):
        return Destination(MESSAGE)
    return destination


def _take_in(table: Table, holder: Holder, contact: Contact) -> None:
    written = "" if is_blank(contact.last_read, table.context.config) else contact.last_read
    if written == contact.written:
        return
    had_stopped = contact.stopped
    contact.written, contact.stopped, contact.told = written, False, []
    if not written and not had_stopped:
        tell_once(table, holder, contact, "cleared")


def _may_mail(table: Table, holder: Holder, contact: Contact, address: str) -> bool:
    if table.context.config.mail is None:
        tell_once(table, holder, contact, "no_mailbox")
        return False
    if "bounced" in contact.told:
        return False
    given = table.session.get(ReminderAddress, (contact.member_id, address)) or _invite(table, holder, contact, address)
    if not given.confirmed:
        tell_once(table, holder, contact, "invited", address=address, code=given.code)
    return given.confirmed


def _invite(table: Table, holder: Holder, contact: Contact, address: str) -> ReminderAddress:
    secret, label = table.state.seed.encode(), f"{contact.member_id}:{address}"
    invitation = table.session.scalars(select(ReminderAddress.invitation).filter_by(address=address)).first()
    if invitation is None:
        invitation = new_token(secret, f"invitation:{label}")
        queue_parcel(table, contact, ReminderInvitation(holder.seat), invitation, channel=MAIL)
    digest = hmac.digest(secret, f"reminder code:{label}".encode(), "sha256")
    given = ReminderAddress(
        member_id=contact.member_id,
        address=address,
        invitation=invitation,
        code=f"{int.from_bytes(digest) % 10**6:06}",
        token=new_token(secret, f"reminders:{label}"),
        confirmed=False,
    )
    table.session.add(given)
    return given
