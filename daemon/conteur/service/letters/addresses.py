"""Her mail address. A mail is hers only with her token and that address together: From proves nothing."""

import re
import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.mail.compose import wire_address
from conteur.mail.tokens import find_tokens, new_token
from conteur.phrases import Phrase
from conteur.reading.mail import MailText
from conteur.service.letters.letter import LABEL, Letter
from conteur.service.narrate.master_mail import queue_mail
from conteur.store.letters import MasterAddress

MOST_WRONG_CODES = 5


def register(letter: Letter, address: str) -> list[object]:
    mail, session, address = letter.context.config.mail, letter.session, address.casefold()
    if mail is None:
        raise UserError(Phrase("I have no mailbox here, so I can only write to you on the forum."))
    if letter.item.kind == "mail":
        raise UserError(Phrase("Give me a new address by private message."))
    if address == mail.address.casefold() or not wire_address(address):
        raise UserError(Phrase("I can't write to {address}.", address=address))
    known = session.get(MasterAddress, letter.member.id) or MasterAddress(member=letter.member)
    known.address, known.token = address, new_token(secrets.token_bytes(32), "master")
    known.code, known.wrong_codes = f"{secrets.randbelow(10**6):06}", 0
    session.add(known)
    invitation = Phrase("To confirm this address, reply with the code that I sent you by private message.")
    if not queue_mail(letter.context, session, known, "Conteur", LABEL, letter.draft([invitation])):
        raise UserError(Phrase("I can't write to {address}.", address=address))
    return [
        Phrase(
            "I have written to {address}. Reply to that mail with this code: {code}", address=address, code=known.code
        )
    ]


def forget(letter: Letter) -> list[object]:
    if known := letter.session.get(MasterAddress, letter.member.id):
        letter.session.delete(known)
        letter.session.flush()
    return [Phrase("I have no address of yours any more.")]


def by_token(session: Session, mail: MailText) -> MasterAddress | None:
    tokens = find_tokens(mail.subject, mail.references)
    return session.scalars(select(MasterAddress).where(MasterAddress.token.in_(tokens))).first() if tokens else None


def by_sender(session: Session, mail: MailText) -> MasterAddress | None:
    return session.scalars(select(MasterAddress).filter_by(address=mail.sender, code=None)).first()


def confirm(letter: Letter, known: MasterAddress, mail: MailText) -> str:
    """It takes the code, which went by private message: a mistyped address gets our invitation, token and all."""
    if known.code in re.findall(r"[0-9]+", mail.text):
        known.address, known.code = mail.sender, None
        done = Phrase(
            "{address} is confirmed. You get my notices there too, and can reply with any command.", address=mail.sender
        )
        letter.reply(done)
        letter.reply(done, by_message=True)
        return "address"
    known.wrong_codes += 1
    if known.wrong_codes >= MOST_WRONG_CODES:
        letter.reply(*forget(letter), by_message=True)
    elif known.wrong_codes == 1:
        letter.reply(Phrase("The reply to my mail did not hold the code: {code}", code=known.code), by_message=True)
    return "ignored"


def ask_for_a_reply(letter: Letter) -> str:
    """To the address that she confirmed, whoever wrote."""
    letter.reply(Phrase("I did nothing: I only obey a reply to one of my mails. Reply to this one with your command."))
    return "ignored"
