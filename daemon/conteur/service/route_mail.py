"""Decides who wrote a mail. It takes a player's token and his registered address together: From proves nothing."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.mail.tokens import find_tokens
from conteur.reading.answers import is_yes
from conteur.reading.mail import MailText, read_mail
from conteur.service import notices
from conteur.service.context import ACTIVE, Context
from conteur.service.conversation import converse
from conteur.service.route_message import likely_places, places_of
from conteur.service.table import Table
from conteur.store.tables import Game, Holder, Incoming, Outgoing

SHORTEST_ECHO = 25
"""A shorter line that is also in one of our mails may well have been typed."""
MAILS_COMPARED = 20


def handle_mail(context: Context, session: Session, item: Incoming) -> str | None:
    if item.game_id:
        # Its sender has been proved already: it waited for a deadline, or for his confirmation.
        places = places_of(context, session, item, Holder.member_id == item.member_id)
        return converse(*places[0], item, item.body) if places else "ignored"
    mail = read_mail(item.raw or b"")
    item.subject, item.remote_id = mail.subject, mail.message_id
    places = places_of(context, session, item, Holder.token.in_(find_tokens(mail.subject, mail.references)))
    own_address = context.config.mail.address if context.config.mail else ""
    if mail.automatic or mail.bounce or mail.sender in ("", own_address):
        for table, holder in places if mail.bounce else []:
            if table.first_time(f"bounce:{holder.seat}:{holder.address}"):
                table.tell(notices.NotDelivered(holder.seat, "mail", "bounced"))
        return "automatic"
    for table, holder in places:
        # Before the deal the token alone will do, so that a member who can't send messages yet has a way in.
        if holder.address == mail.sender or (table.game.stage == "greeting" and not holder.address_confirmed):
            return _from_player(table, holder, item, mail)
    return _ask_to_confirm(context, session, item, mail)


def likely_sender(session: Session, item: Incoming) -> int | None:
    """For a mail that can't be read. It is only a hint of whom to warn, and nothing is done in his name."""
    raw = (item.raw or b"").decode("ascii", "replace").lower()
    holders = session.scalars(select(Holder).join(Game).where(Game.stage.in_(ACTIVE)))
    marks = ((holder, mark) for holder in holders for mark in (holder.token, holder.address))
    return next((holder.member_id for holder, mark in marks if mark and mark.lower() in raw), None)


def _from_player(table: Table, holder: Holder, item: Incoming, mail: MailText) -> str | None:
    item.member_id, item.body = holder.member_id, _without_echo(table, holder, mail.text)
    if not holder.address_confirmed:
        holder.address, holder.address_confirmed = mail.sender, True
        table.tell(notices.AddressNoted(holder.seat, mail.sender, "confirmed"))
    if is_yes(item.body, table.vocabulary) and (held := _mail_to_confirm(table, holder, mail)):
        held.status, held.game_id = "pending", table.game.id
        return "answered"
    return converse(table, holder, item, item.body)


def _ask_to_confirm(context: Context, session: Session, item: Incoming, mail: MailText) -> str:
    places = places_of(context, session, item, Holder.address == mail.sender, Holder.address_confirmed.is_(True))
    places = [place for place in places if place[1].member_id == places[0][1].member_id]
    if not places or not mail.text.strip():
        return "ignored"
    item.member_id, item.body = places[0][1].member_id, mail.text
    for table, holder in likely_places(places, mail.subject, mail.text):
        table.tell(notices.ConfirmMail(holder.seat, mail.text), answering=item)
    return "unconfirmed"


def _mail_to_confirm(table: Table, holder: Holder, answer: MailText) -> Incoming | None:
    requests = select(Outgoing).where(
        Outgoing.game_id == table.game.id, Outgoing.seat == holder.seat, Outgoing.label == notices.ConfirmMail.__name__
    )
    waiting = [row for row in table.session.scalars(requests) if row.answers and row.answers.status == "held"]
    # Some providers replace our Message-ID. A bare yes is then clear only if there is a single question.
    meant = [row for row in waiting if row.remote_id and row.remote_id in answer.references] or waiting
    return meant[0].answers if len(meant) == 1 else None


def _without_echo(table: Table, holder: Holder, text: str) -> str:
    """Our receipts name an action and a target. If a quotation of one slips through, it must not be an order."""
    ours = select(Outgoing.text).where(
        Outgoing.game_id == table.game.id,
        Outgoing.seat == holder.seat,
        Outgoing.kind == "mail",
        Outgoing.label != notices.ConfirmMail.__name__,
    )
    sent = " ".join(" ".join(table.session.scalars(ours.order_by(Outgoing.id.desc()).limit(MAILS_COMPARED))).split())
    lines = ((line, " ".join(line.split())) for line in text.splitlines())
    return "\n".join(line for line, tidy in lines if len(tidy) < SHORTEST_ECHO or tidy not in sent)
