"""Mail to a game master. Each one carries her token, which her reply brings back."""

from datetime import timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conteur.mail.tokens import message_id, subject_with
from conteur.service.context import Context
from conteur.store.letters import MasterAddress
from conteur.store.tables import Game, Incoming, Member, Outgoing
from conteur.story import markup
from conteur.story.markup import Draft

MOST_MAILS_AN_HOUR = 30
"""It ends a loop with a robot that does not declare itself."""


def mail_copy(context: Context, session: Session, game: Game, master: Member, label: str, draft: Draft) -> None:
    """Queues a copy of what she is told by message, if she has confirmed an address."""
    known = session.get(MasterAddress, master.id) if context.config.mail and game.mode != "shadow" else None
    if known and known.code is None and (row := queue_mail(context, session, known, game.name, label, draft)):
        row.game_id = game.id


def queue_mail(
    context: Context,
    session: Session,
    to: MasterAddress,
    subject: str,
    label: str,
    draft: Draft,
    answering: Incoming | None = None,
) -> Outgoing | None:
    """None if it can't go."""
    now = context.clock.now()
    recent = select(func.count()).where(
        Outgoing.recipient == to.address, Outgoing.created_at > now - timedelta(hours=1)
    )
    if context.config.mail is None or session.scalars(recent).one() >= MOST_MAILS_AN_HOUR:
        return None
    row = Outgoing(
        board=to.member.board,
        kind="mail",
        label=label,
        recipient=to.address,
        subject=subject_with(subject, to.token),
        text=markup.write(draft, "plain"),
        priority=1,
        created_at=now,
        answers_id=answering.id if answering else None,
    )
    session.add(row)
    session.flush()
    row.remote_id = message_id(to.token, str(row.id), context.config.mail.address)
    return row
