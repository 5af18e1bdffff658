"""Whether a player is told something by private message, by mail or both."""

from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conteur.game.events import Event
from conteur.service import notices
from conteur.store.tables import Holder, Incoming, Outgoing

MOST_MAILS_AN_HOUR = 12
"""To one address. It ends a loop with a robot that does not declare itself."""


def channels_to(
    session: Session, holder: Holder, event: Event, answering: Incoming | None, now: datetime
) -> tuple[bool, bool]:
    """An answer goes back the way that the question came. News goes by message, with a copy by mail."""
    mail_allowed = holder.address is not None and _recent_mails(session, holder, now) < MOST_MAILS_AN_HOUR
    if isinstance(event, notices.MailInvitation | notices.ConfirmMail):
        return False, mail_allowed
    by_mail = mail_allowed and holder.address_confirmed
    if answering is None or answering.kind not in ("message", "mail"):
        return True, by_mail
    by_mail = by_mail and answering.kind == "mail"
    return not by_mail, by_mail


def _recent_mails(session: Session, holder: Holder, now: datetime) -> int:
    recent = select(func.count()).where(
        Outgoing.game_id == holder.game_id,
        Outgoing.recipient == holder.address,
        Outgoing.created_at > now - timedelta(hours=1),
    )
    return session.scalars(recent).one()
