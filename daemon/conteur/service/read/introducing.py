"""What a player says of himself: his character, its gender and his mail address."""

from conteur.reading.claims import names_a_role
from conteur.reading.introductions import read_introduction
from conteur.reading.text import mentions
from conteur.service import notices
from conteur.service.people.codes import confirmation_code
from conteur.service.people.rosters import names_of
from conteur.service.starting.seating import renew_token
from conteur.service.table import Table
from conteur.store.tables import Holder, Incoming


def introduce(table: Table, holder: Holder, item: Incoming, text: str) -> str:
    told = read_introduction(text, table.vocabulary)
    if item.kind == "mail" and not (told.character or told.gender or "?" in text):
        return "introduction"
    refused = told.character is not None and not _is_free(table, holder, told.character)
    if told.character and not refused:
        holder.character = told.character
    holder.gender = told.gender or holder.gender
    about_mail = take_address(table, holder, told.address) if told.address and item.kind == "message" else []
    table.tell(notices.IntroductionNoted(holder.seat, refused), *about_mail, answering=item)
    if "?" in text:
        table.tell(notices.PlayerWrote(holder.seat, text))
    return "introduction"


def _is_free(table: Table, holder: Holder, character: str) -> bool:
    """Votes may name a character, so none may hold another's name, nor be held in one."""
    taken = [name for other in table.game.seats if other is not holder for name in names_of(other)]
    clashes = any(mentions(character, name) or mentions(name, character) for name in [*taken, table.game.master_name])
    return not clashes and not names_a_role(character, table.vocabulary)


def take_address(table: Table, holder: Holder, address: str) -> list[notices.AddressNoted]:
    mail = table.context.config.mail
    if mail is None or address == mail.address:
        return [notices.AddressNoted(holder.seat, address, "no_mailbox", code="")]
    holder.address, holder.address_confirmed = address, False
    renew_token(table, holder)
    table.tell(notices.MailInvitation(holder.seat))
    return [notices.AddressNoted(holder.seat, address, "invited", confirmation_code(table, holder))]
