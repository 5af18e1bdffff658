"""Sends mail. Its arrival can't be checked, so a repeat carries the same Message-ID."""

from conteur.mail.mailbox import AddressRefused, Letter, Mailbox
from conteur.service.collect.sources import MAIL
from conteur.service.contacts.parcels import mail_parcels
from conteur.service.context import Context
from conteur.service.deliver import outbox
from conteur.store.tables import Outgoing

_UNSENT = outbox.unsent_rows(Outgoing.kind == "mail")


def deliver_mail(context: Context, mailbox: Mailbox) -> None:
    _deliver_outbox(context, mailbox)
    mail_parcels(context, mailbox)


def _deliver_outbox(context: Context, mailbox: Mailbox) -> None:
    with context.database.transaction() as session:
        if not outbox.may_send(context, session, MAIL):
            return
        letters = {row.id: _letter(row) for row in outbox.due_rows(session.scalars(_UNSENT), context.clock.now())}
    for row_id, letter in letters.items():
        if context.stopping.is_set() or not outbox.begin_try(context, row_id):
            continue
        try:
            mailbox.send(letter)
        except AddressRefused as error:
            outbox.mark_refusal(context, row_id, error, final=True)
        except Exception as error:
            outbox.mark_failure(context, row_id, MAIL, error)
            return
        else:
            outbox.mark_sent(context, row_id, MAIL, letter.message_id, context.clock.now())


def _letter(row: Outgoing) -> Letter:
    assert row.recipient is not None
    assert row.remote_id is not None
    answered = row.answers if row.answers and row.answers.kind == "mail" else None
    in_reply_to = answered.remote_id if answered else None
    return Letter(row.recipient, row.subject, row.text, row.remote_id, in_reply_to, is_answer=answered is not None)
