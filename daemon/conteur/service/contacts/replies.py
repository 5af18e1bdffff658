"""What comes back: a "stop", the code that confirms an address, or a bounce."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from conteur.mail.tokens import find_tokens
from conteur.reading.mail import MailText
from conteur.service.contacts.destinations import MAIL, Destination, destination_of
from conteur.service.contacts.notices import ContactNoted, Outcome
from conteur.service.contacts.nudges import withdraw
from conteur.service.contacts.occasions import turn_name
from conteur.service.contacts.telling import field_of, in_use, is_news, send_message, tell_once
from conteur.service.contacts.words import says
from conteur.service.context import Context
from conteur.service.table import Table
from conteur.store.contacts import Contact, Nudge, ReminderAddress
from conteur.store.tables import Game, Holder


def take_stop(context: Context, session: Session, member_id: int | None, text: str) -> bool:
    """False unless this is a "stop" from a member who has asked for reminders."""
    if member_id is None or not in_use(context) or not says("stop", text, context.config.vocabulary):
        return False
    contact = session.get(Contact, member_id)
    if contact is None or not contact.written:
        return False
    _stop(context, session, contact)
    return True


def take_reply(context: Context, session: Session, mail: MailText) -> str | None:
    """What became of a reply to a reminder or an invitation. None leaves it to be read as any other mail."""
    if not in_use(context) or not (tokens := find_tokens(mail.subject, mail.references)):
        return None
    carried = or_(ReminderAddress.token.in_(tokens), ReminderAddress.invitation.in_(tokens))
    addresses = session.scalars(select(ReminderAddress).where(carried)).all()
    outcomes = [_take(context, session, given, mail) for given in addresses]
    return next(filter(None, outcomes), None)


def _take(context: Context, session: Session, given: ReminderAddress, mail: MailText) -> str | None:
    contact, place = session.get_one(Contact, given.member_id), _last_place(context, session, given.member_id)
    if place is None or destination_of(contact.written, context.config) != Destination(MAIL, given.address):
        return None
    if mail.automatic:
        if mail.bounce and is_news(contact, "bounced"):
            tell_once(*place, contact, "failed")
        return "automatic"
    # Only the first line: a name often follows.
    is_stop = says("stop", mail.text.strip().partition("\n")[0], context.config.vocabulary)
    if not given.confirmed:
        # Until the code comes with the token, whoever writes may be a stranger, and decides nothing for the member.
        given.confirmed = given.code in mail.text
        if given.confirmed:
            contact.told = []
        if given.confirmed or not is_stop:
            outcome: Outcome = "confirmed" if given.confirmed else "no_code"
            tell_once(*place, contact, outcome, address=given.address, code=given.code)
        return "address"
    if is_stop:
        _stop(context, session, contact)
        return "stopped"
    if given.code in mail.text:
        return "address"
    table, holder = place
    # A reminder's token proves too little for an order, and he must not believe that he has sent one.
    may_order = holder.address_confirmed and holder.address == mail.sender
    if not may_order and table.first_time(f"not-read:{holder.member_id}:{turn_name(table)}"):
        send_message(table, ContactNoted(holder.seat, "not_read", field_of(table)))
    return None


def _stop(context: Context, session: Session, contact: Contact) -> None:
    contact.stopped = True
    for nudge in session.scalars(select(Nudge).filter_by(member_id=contact.member_id, status="queued")).all():
        withdraw(Table(context, session, session.get_one(Game, nudge.game_id)), nudge)
    if place := _last_place(context, session, contact.member_id):
        tell_once(*place, contact, "stopped")


def _last_place(context: Context, session: Session, member_id: int) -> tuple[Table, Holder] | None:
    """The game may be over: a message needs one only for its language and its subject."""
    seats = select(Holder).join(Game).where(Holder.member_id == member_id, Game.began_at.is_not(None))
    holder = session.scalars(seats.where(Game.board.in_(context.config.boards)).order_by(Game.id.desc())).first()
    return (Table(context, session, holder.game), holder) if holder else None
