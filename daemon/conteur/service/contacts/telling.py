"""Queues a text for one channel, and for that channel alone."""

from dataclasses import replace
from typing import Any

from sqlalchemy import func, select

from conteur.game.events import PrivateEvent
from conteur.mail.tokens import message_id, subject_with
from conteur.service.contacts.notices import ContactNoted, Outcome
from conteur.service.context import Context
from conteur.service.narrate.narration import ROUTINE
from conteur.service.table import Table
from conteur.store.contacts import Contact, Nudge, Parcel
from conteur.store.tables import Holder, Outgoing
from conteur.story import markup

LAST = ROUTINE + 1
"""Each private message costs a flood delay, and these must not keep a receipt or a card's warning waiting."""


def in_use(context: Context) -> bool:
    return any(board.reminder_field for board in context.config.boards.values())


def field_of(table: Table) -> str:
    """Empty if this board has no reminders, or the bot does not write for this game."""
    board = table.context.config.boards.get(table.game.board)
    return (board.reminder_field or "") if board and table.game.mode == "live" else ""


def send_message(table: Table, event: PrivateEvent, nudge: Nudge | None = None) -> None:
    last_id = table.session.scalar(select(func.max(Outgoing.id))) or 0
    table.tell(event)
    for row in table.session.scalars(select(Outgoing).where(Outgoing.id > last_id)).all():
        if row.kind == "mail":
            # News is copied to the address that a player sends orders from. He did not ask for these there.
            table.session.delete(row)
        elif nudge:
            row.priority, row.timer, row.expires_at = LAST, nudge.timer, nudge.expires_at


def is_news(contact: Contact, what: str) -> bool:
    """True once, until the field changes."""
    if what in contact.told:
        return False
    contact.told = [*contact.told, what]
    return True


def tell_once(table: Table, holder: Holder, contact: Contact, outcome: Outcome, **details: str) -> None:
    if is_news(contact, outcome):
        send_message(table, ContactNoted(holder.seat, outcome, field_of(table), **details))


def queue_parcel(table: Table, contact: Contact, event: PrivateEvent, token: str | None = None, **fields: Any) -> None:
    """A mail has a `token`, which its reply brings back."""
    narration = table.narration()
    # Not even an edited template can then name a private forum.
    text = markup.write(narration.narrator.tell(event, replace(narration.stage, room_urls={})), "plain")
    narration.report_failures()
    parcel = Parcel(
        game_id=table.game.id,
        member_id=contact.member_id,
        written=contact.written,
        subject=narration.subject,
        text=text,
        **fields,
    )
    table.session.add(parcel)
    table.session.flush()
    if token and (mail := table.context.config.mail):
        parcel.subject = subject_with(parcel.subject, token)
        parcel.message_id = message_id(token, str(parcel.id), mail.address)
