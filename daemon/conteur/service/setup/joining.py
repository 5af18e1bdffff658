"""Tries a new board and its account, before anything is written."""

import re
from dataclasses import dataclass, field

from conteur.boards.board import Account, LoginRefused, TopicUnavailable
from conteur.boards.engines import Recognised, open_board
from conteur.clock import Clock
from conteur.errors import UserError
from conteur.phrases import Phrase
from conteur.service.starting.creation import member_name

_STARTTLS_PORTS = (25, 143, 587)


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int

    @property
    def security(self) -> str:
        return "starttls" if self.port in _STARTTLS_PORTS else "tls"


@dataclass(frozen=True)
class NewMailbox:
    address: str
    imap: MailServer
    smtp: MailServer
    password: str = field(repr=False)


class NewBoard:
    """It logs in at once, and only once: a few wrong passwords would lock the account behind a CAPTCHA.

    With no username it is a guest, who can't look a member up.
    """

    def __init__(self, site: Recognised, username: str, password: str, clock: Clock) -> None:
        self.site, self.password = site, password
        self._board = open_board(site.engine, Account(site.url, username and member_name(username), password), clock)
        self.master: str | None = None
        try:
            self.bot = self._board.me() if username else None
        except LoginRefused as error:
            raise UserError(refused_login(error)) from None

    def name_master(self, written: str) -> None:
        if self.bot is None:
            self.master = member_name(written)
            return
        member = self._board.find_member(member_name(written))
        if member is None:
            raise UserError(no_such_member(written))
        if member.id == self.bot.id:
            raise UserError(master_is_the_bot(member.name))
        self.master = member.name

    def topic_trouble(self) -> TopicUnavailable | None:
        try:
            self._board.find_topic(self.site.topic_url)
        except TopicUnavailable as error:
            return error
        return None


def refused_login(error: LoginRefused) -> Phrase:
    return Phrase("{cause} Try it in a browser before you try again: a few failures bring a CAPTCHA.", cause=error)


def no_such_member(name: str) -> Phrase:
    return Phrase("The board has no member named {name}. Copy the name from a post, accents included.", name=name)


def master_is_the_bot(name: str) -> Phrase:
    return Phrase("{name} is the bot. Name the account with which you post yourself.", name=name)


def clean_password(written: str) -> str:
    """As it will be read back from its file."""
    password = written.strip(" \t\r\n")
    if not password or re.search(r"[\x00-\x1f\ud800-\udfff]", password):
        raise UserError(Phrase("A password is one line of text, and is not empty."))
    return password


def mail_address(written: str) -> str:
    if not re.fullmatch(r"[\w.+-]+@[\w.-]+", written.strip(), re.ASCII):
        raise UserError(Phrase("Write a bare address, such as conteur@example.org."))
    return written.strip().lower()


def mail_server(written: str, usual_port: int) -> MailServer:
    found = re.fullmatch(r"([\w-]{1,63}(?:\.[\w-]{1,63})*)(?::([0-9]{1,5}))?", written.strip())
    if not found or not 0 < (port := int(found[2] or usual_port)) <= 65535:
        raise UserError(Phrase("Write a server as mail.example.org, or with its port as mail.example.org:587."))
    return MailServer(found[1].lower(), port)
