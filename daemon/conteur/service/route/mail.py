"""Decides who wrote a mail. It takes a player's token and his registered address together: From proves nothing."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.mail.tokens import find_tokens
from conteur.reading.mail import MailText, read_mail
from conteur.reading.orders import Talk
from conteur.reading.replies import is_yes
from conteur.reading.text import without_code
from conteur.service import notices
from conteur.service.contacts.replies import take_reply, take_stop
from conteur.service.context import ACTIVE, Context
from conteur.service.letters import addresses, door, sides
from conteur.service.letters.letter import Letter
from conteur.service.people.codes import confirmation_code
from conteur.service.read.conversation import converse, read
from conteur.service.route.message import likely_places, places_of
from conteur.service.table import Table
from conteur.store.letters import MasterAddress
from conteur.store.tables import FreeText, Game, Holder, Incoming, Outgoing

SHORTEST_ECHO = 25
"""A shorter line that is also in one of our mails may well have been typed."""
MAILS_COMPARED = 20


def handle_mail(context: Context, session: Session, item: Incoming) -> str | None:
    if item.game_id:
        # Its sender has been proved already: it waited for a deadline, or for his confirmation.
        places = places_of(context, session, item, Holder.member_id == item.member_id)
        return converse(*places[0], item, item.body) if places else "ignored"
    mail = read_mail(item.raw or b"", context.config.vocabulary)
    item.subject, item.remote_id = mail.subject, mail.message_id
    if outcome := take_reply(context, session, mail):
        return outcome
    places = places_of(context, session, item, Holder.token.in_(find_tokens(mail.subject, mail.references)))
    own_address = context.config.mail.address if context.config.mail else ""
    if mail.automatic or mail.bounce or mail.sender in ("", own_address):
        for table, holder in places if mail.bounce else []:
            if table.first_time(f"bounce:{holder.seat}:{holder.address}"):
                table.tell(notices.NotDelivered(holder.seat, "mail", "bounced"))
        return "automatic"
    if not places and (known := addresses.by_token(session, mail)):
        return _from_master(Letter(context, session, item, known.member), known, mail)
    for table, holder in places:
        if not holder.address_confirmed:
            return _confirm_address(table, holder, item, mail)
        if holder.address == mail.sender:
            return _from_player(table, holder, item, mail)
    outcome = _ask_to_confirm(context, session, item, mail)
    if outcome == "ignored" and mail.text.strip() and (known := addresses.by_sender(session, mail)):
        return addresses.ask_for_a_reply(Letter(context, session, item, known.member))
    return outcome


def _from_master(letter: Letter, known: MasterAddress, mail: MailText) -> str | None:
    if not letter.games and not letter.is_host:
        return "ignored"
    if known.code is not None:
        return addresses.confirm(letter, known, mail)
    if known.address != mail.sender:
        return "ignored"
    letter.item.member_id, letter.item.body = known.member_id, mail.text
    return door.take(letter, sides.stated_side(letter, mail.text)[1])


def likely_sender(session: Session, item: Incoming) -> int | None:
    """For a mail that can't be read. It is only a hint of whom to warn, and nothing is done in his name."""
    raw = (item.raw or b"").decode("ascii", "replace").lower()
    holders = session.scalars(select(Holder).join(Game).where(Game.stage.in_(ACTIVE)))
    marks = ((holder, mark) for holder in holders for mark in (holder.token, holder.address))
    return next((holder.member_id for holder, mark in marks if mark and mark.lower() in raw), None)


def _confirm_address(table: Table, holder: Holder, item: Incoming, mail: MailText) -> str | None:
    """It takes something that went by private message: a mistyped address gets our invitation, token and all."""
    code = confirmation_code(table, holder)
    # Before the deal the greeting's token will do, so that a member who can't send messages yet has a way in.
    has_greeting = holder.address is None and table.game.stage == "greeting"
    if not has_greeting and code not in mail.text:
        if holder.address and table.first_time(f"no-code:{holder.seat}:{code}"):
            table.tell(notices.AddressNoted(holder.seat, holder.address, "no_code", code))
        return "ignored"
    holder.address, holder.address_confirmed = mail.sender, True
    table.tell(notices.AddressNoted(holder.seat, mail.sender, "confirmed", code))
    item.member_id, item.body = holder.member_id, without_code(mail.text, code, table.vocabularies)
    is_talk = all(isinstance(reading, Talk) for reading in read(table, holder, item.body))
    return "address" if is_talk and not has_greeting else converse(table, holder, item, item.body)


def _from_player(table: Table, holder: Holder, item: Incoming, mail: MailText) -> str | None:
    item.member_id, item.body = holder.member_id, _without_echo(table, holder, mail.text)
    if take_stop(table.context, table.session, holder.member_id, item.body):
        return "stopped"
    if is_yes(item.body, table.own_words) and (held := _mail_to_confirm(table, holder, mail)):
        held.status, held.game_id = "pending", table.game.id
        return "answered"
    return converse(table, holder, item, item.body)


def _ask_to_confirm(context: Context, session: Session, item: Incoming, mail: MailText) -> str:
    places = places_of(context, session, item, Holder.address == mail.sender, Holder.address_confirmed.is_(True))
    places = [place for place in places if place[1].member_id == places[0][1].member_id]
    if not places or not mail.text.strip():
        return "ignored"
    item.member_id, item.body = places[0][1].member_id, mail.text
    if len(places_of(context, session, item, Holder.member_id == item.member_id)) == 1:
        item.game_id = places[0][0].game.id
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
    # A receipt repeats his whisper, which he may well send again.
    for own in table.session.scalars(select(FreeText.text).where(FreeText.member_id == holder.member_id)):
        if len(own) >= SHORTEST_ECHO:
            sent = sent.replace(" ".join(own.split()), "")
    lines = ((line, " ".join(line.split())) for line in text.splitlines())
    return "\n".join(line for line, tidy in lines if len(tidy) < SHORTEST_ECHO or tidy not in sent)
