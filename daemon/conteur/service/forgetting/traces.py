"""Gathers what belongs to a member, before any of it is erased."""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from email import message_from_bytes
from email.utils import parseaddr
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from conteur.errors import UserError
from conteur.game.values import MASTER
from conteur.mail.tokens import find_tokens
from conteur.reading.text import own_text
from conteur.service.context import Context
from conteur.service.forgetting.quotations import ERASED, Quotations
from conteur.store.contacts import Contact, ReminderAddress
from conteur.store.letters import MasterAddress
from conteur.store.masters import Act
from conteur.store.tables import FreeText, Game, Holder, Incoming, JournalEntry, Member, Outgoing

PRIVATE = ("message", "mail")
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


def find_member(session: Session, name: str) -> Member:
    """By his name, a former one, or the number that tells namesakes apart."""
    members = session.scalars(select(Member).order_by(Member.id)).all()
    wanted = name.strip().casefold()
    found = [each for each in members if wanted in (each.name.casefold(), f"#{each.id}")]
    found = found or [each for each in members if wanted in map(str.casefold, each.former_names)]
    if not found:
        near = get_close_matches(name, {each.name for each in members})
        raise UserError(f"No member named {name} is known." + (f" Did you mean {' or '.join(near)}?" if near else ""))
    if len(found) > 1:
        choices = ", ".join(f"'#{each.id}' ({each.name}, account {each.remote_id} on {each.board})" for each in found)
        raise UserError(f"Several members have had that name. Give one of: {choices}.")
    return found[0]


def decoded(raw: bytes) -> str:
    """A mail's headers, and its texts out of their transfer encodings."""
    texts = [raw.decode(errors="replace")]
    with suppress(RecursionError):
        for part in message_from_bytes(raw).walk():
            if part.get_content_maintype() == "text" and isinstance(body := part.get_payload(decode=True), bytes):
                with suppress(LookupError, ValueError):
                    texts.append(body.decode(part.get_content_charset() or "utf-8", "replace"))
    return "\n".join(texts).replace("\r\n", "\n")


def _addresses_in(*texts: str) -> set[str]:
    return {found.lower() for text in texts for found in _ADDRESS.findall(re.sub(r"[\\\u200b]", "", text))}


def _sender(raw: bytes) -> str:
    header = re.search(rb"(?im)^from:(.*(?:\n[ \t].*)*)", raw)
    return parseaddr(" ".join(header[1].decode(errors="replace").split()))[1].lower() if header else ""


def _free_words(value: Any) -> list[str]:
    if isinstance(value, dict):
        own = [value["text"]] if isinstance(value.get("text"), str) else []
        return own + _free_words(list(value.values()))
    return [text for each in value for text in _free_words(each)] if isinstance(value, list) else []


class Traces:
    def __init__(self, context: Context, session: Session, member: Member) -> None:
        self.session, self.member = session, member
        self.seats = self.his(Holder)
        self.received = [item for item in self.his(Incoming) if item.kind in PRIVATE]
        to_him = select(Outgoing).filter_by(kind="message", board=member.board, recipient=member.remote_id)
        self.sent = list(session.scalars(to_him))

        addresses, others = self._addresses(), self._addresses_of_others()
        self.shared = addresses & others
        """Another member has given them too."""
        self.addresses = addresses - others - {context.config.mail.address if context.config.mail else ""}
        tokens = {row.token for row in (*self.seats, *self.his(MasterAddress), *self.his(ReminderAddress)) if row.token}
        mails = [
            row
            for row in session.scalars(select(Outgoing).filter_by(kind="mail").where(Outgoing.recipient.in_(addresses)))
            if row.recipient in self.addresses or tokens & set(find_tokens(row.subject))
        ]
        self.sent += mails
        self.secrets = self.addresses | tokens | set(find_tokens(*(row.subject for row in mails)))

        # Bounces, replies to reminders, and mails that proved nothing.
        marks = Quotations((), self.secrets)
        strays = session.scalars(select(Incoming).filter_by(kind="mail", member_id=None))
        self.received += [item for item in strays if item.raw and marks.holds_secret(decoded(item.raw))]

        typed = [item.body if item.kind == "mail" else own_text(item.body) for item in self.received]
        typed += [str(act.arguments["text"]) for act in self._relayed()]
        self.words = Quotations({*typed, *(row.text for row in self.his(FreeText))} - {ERASED}, self.secrets)

    def his(self, table: Any) -> Sequence[Any]:
        return self.session.scalars(select(table).filter_by(member_id=self.member.id)).all()

    def declared(self) -> dict[int, list[str]]:
        """By game, the words of his that a rule set keeps in its journal. A storyteller's are the game's own."""
        his = select(JournalEntry.game_id, JournalEntry.command).join(Incoming, JournalEntry.incoming_id == Incoming.id)
        his = his.where(Incoming.member_id == self.member.id, Incoming.kind.in_(PRIVATE), JournalEntry.actor != MASTER)
        found: dict[int, list[str]] = {}
        for game_id, command in self.session.execute(his):
            if texts := [text for text in _free_words(command) if text.strip() and text != ERASED]:
                found.setdefault(game_id, []).extend(texts)
        return found

    def _relayed(self) -> list[Act]:
        """The orders and messages of his that a game master has typed in."""
        names, games = {self.member.name, *self.member.former_names}, select(Game.id).filter_by(board=self.member.board)
        acts = self.session.scalars(select(Act).where(Act.game_id.in_(games)))
        return [act for act in acts if act.arguments.get("player") in names and act.arguments.get("text")]

    def _addresses(self) -> set[str]:
        given = {row.address for row in (*self.seats, *self.his(MasterAddress), *self.his(ReminderAddress))}
        # Where a mail can't be read, whose it is was only guessed.
        senders = {_sender(item.raw) for item in self.received if item.raw and item.status != "set_aside"}
        profile = _addresses_in(*(text for row in self.his(Contact) for text in (row.written, row.last_read)))
        # One that he has since replaced is in his message, and in the bot's answer.
        answers = (row.text for row in self.sent if row.seat not in (None, MASTER) or row.answers_id)
        earlier = _addresses_in(*(item.body for item in self.received)) & _addresses_in(*answers)
        return {address for address in given | senders | profile | earlier if address}

    def _addresses_of_others(self) -> set[str]:
        tables: tuple[Any, ...] = (Holder, MasterAddress, ReminderAddress)
        theirs = (select(table.address).where(table.member_id != self.member.id) for table in tables)
        profiles = self.session.scalars(select(Contact.last_read).where(Contact.member_id != self.member.id))
        return _addresses_in(*profiles) | {address for query in theirs for address in self.session.scalars(query)}
