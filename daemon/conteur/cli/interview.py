"""The questions of `conteur init`. A flag answers one beforehand."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from conteur.boards.board import BoardError
from conteur.boards.engines import Recognised, engine_named, recognise
from conteur.cli import terminal
from conteur.cli.common import SYSTEM_CONFIG
from conteur.cli.terminal import tell
from conteur.clock import Clock
from conteur.errors import UserError
from conteur.files import decode, read_bytes
from conteur.phrases import LANGUAGES, Phrase
from conteur.service.config import BoardConfig
from conteur.service.setup.joining import NewBoard, NewMailbox, clean_password, mail_address, mail_server
from conteur.service.setup.writing import ConfigFile
from conteur.service.starting.creation import member_name
from conteur.service.starting.typed_options import language_code

T = TypeVar("T")
SYSTEM_DATABASE = Path("/var/lib/conteur/conteur.db")
"""The systemd unit can write in no other folder."""


@dataclass(frozen=True)
class Flags:
    topic_url: str | None
    username: str | None
    guest: bool
    password_file: Path | None
    master: str | None
    language: str | None
    mail: str | None
    imap: str | None
    smtp: str | None
    mail_password_file: Path | None
    yes: bool


class Interview:
    def __init__(self, path: Path, flags: Flags, clock: Clock) -> None:
        self.flags, self.clock = flags, clock
        self.for_service = path.absolute() == SYSTEM_CONFIG
        self.file = ConfigFile(path, terminal.user_language(), SYSTEM_DATABASE if self.for_service else None)

    def run(self) -> None:
        question = Phrase("Paste the address of a topic of your forum:")
        site = _answer(self.flags.topic_url, "TOPIC_URL", question, self._recognise)
        tell(Phrase("Found a {engine} forum at {url}", engine=engine_named(site.engine).title, url=site.url))
        is_remote = urlsplit(site.url).hostname not in ("127.0.0.1", "localhost", "::1")
        if site.url.startswith("http:") and is_remote and not self._only_reads(site):
            tell(Phrase("It has no https, so the password travels in clear. Use one that serves nowhere else."))
        before, known = self.file.before, self.file.board_at(site.url)
        if before and known:
            self._revisit(site, before.boards[known])
        else:
            if before:
                self._confirm(Phrase("{file} exists. Add this forum to it?", file=self.file.path))
            self._add_board(site)
        tell(Phrase("Written: {files}", files=self.file.save()))
        self._say_what_is_next(site)

    def _recognise(self, url: str) -> Recognised:
        try:
            return recognise(url, self.clock)
        except BoardError as error:
            raise UserError(Phrase("{cause} Open that address in a browser to compare.", cause=error)) from None

    def _only_reads(self, site: Recognised) -> bool:
        return self.flags.guest or not engine_named(site.engine).defaults.writes

    def _add_board(self, site: Recognised) -> None:
        board = self._visit(site) if self._only_reads(site) else self._log_in(site, self._username())
        if self.flags.master or terminal.has_terminal():
            question = Phrase("Your own name on the forum, as game master (Enter to skip):")
            _answer(self.flags.master, "--master", question, lambda name: board.name_master(name) if name else None, "")
        self.file.add_board(board, self._game_language(site))
        self._offer_mailbox()

    def _game_language(self, site: Recognised) -> str | None:
        """The board's own is only proposed: many keep their software in English."""
        if self.flags.language or not terminal.has_terminal():
            return self.flags.language
        proposed = site.language if site.language in LANGUAGES else terminal.user_language()
        return terminal.ask(Phrase("The language of your games (en, es or fr):"), _language, proposed)

    def _username(self) -> str:
        if self.flags.username is None and terminal.has_terminal():
            tell(Phrase("The bot needs an ordinary account of its own there. Register one first, if you have not."))
        return _answer(self.flags.username, "--username", Phrase("Its name:"), member_name)

    def _visit(self, site: Recognised) -> NewBoard:
        if self.flags.username or self.flags.password_file:
            raise UserError(Phrase("This board is only read, with no account. Leave out the name and the password."))
        tell(Phrase("The bot will only read this board, with no account. You paste its texts; orders can go by mail."))
        if site.engine == "discourse":
            tell(Phrase("Discourse's stock terms forbid automated access. Ask the board's administrator first."))
        board = NewBoard(site, "", "", self.clock)
        _warn_of_topic(board)
        return board

    def _revisit(self, site: Recognised, known: BoardConfig) -> None:
        """Its lines are hers now. What can be done for her is a mailbox, or a new password."""
        given = ((self.flags.username, known.username), (self.flags.master, known.game_master or ""))
        differs = any(new and new.casefold() != old.casefold() for new, old in given)
        if differs or not (known.password_file or self.flags.mail):
            text = Phrase("{file} has this forum already. To change its accounts, edit that file.", file=self.file.path)
            raise UserError(text)
        if self.flags.mail:
            self._confirm(Phrase("{file} exists. Add the mailbox to it?", file=self.file.path))
            self._offer_mailbox()
        if known.password_file and (self.flags.password_file or not self.flags.mail):
            question = Phrase(
                "This forum is set up already. Replace the password kept for {name}?", name=known.username
            )
            self._confirm(question)
            self.file.replace_password(known.password_file, self._log_in(site, known.username).password)

    def _log_in(self, site: Recognised, username: str) -> NewBoard:
        question = Phrase("The password of {name} (it won't show as you type):", name=username)
        board = NewBoard(site, username, _password(self.flags.password_file, "--password-file", question), self.clock)
        tell(Phrase("The bot is logged in as {name}.", name=board.bot.name if board.bot else username))
        _warn_of_topic(board)
        return board

    def _offer_mailbox(self) -> None:
        flags = self.flags
        if self.file.before and self.file.before.mail:
            if flags.mail:
                raise UserError(Phrase("{file} has a mailbox already. Edit it under [mail].", file=self.file.path))
            return
        if not flags.mail and not terminal.has_terminal():
            return
        question = Phrase("A mail address of the bot's own, for orders by mail (Enter for none):")
        address = _answer(flags.mail, "--mail", question, lambda typed: typed and mail_address(typed), "")
        if address:
            domain = address.partition("@")[2]
            reading, sending = partial(mail_server, usual_port=993), partial(mail_server, usual_port=465)
            imap = _answer(flags.imap, "--imap", Phrase("Its incoming server (IMAP):"), reading, f"imap.{domain}")
            smtp = _answer(flags.smtp, "--smtp", Phrase("Its outgoing server (SMTP):"), sending, f"smtp.{domain}")
            question = Phrase("The password of {name} (it won't show as you type):", name=address)
            password = _password(flags.mail_password_file, "--mail-password-file", question)
            self.file.add_mailbox(NewMailbox(address, imap, smtp, password))

    def _confirm(self, question: Phrase) -> None:
        if not (self.flags.yes or terminal.confirms(question)):
            raise UserError(Phrase("No file was changed."))

    def _say_what_is_next(self, site: Recognised) -> None:
        config = "" if self.file.path == Path("conteur.toml") else f' --config "{self.file.path}"'
        tell()
        tell(Phrase("What to do next:"))
        for command, why in (
            (f'check "{site.topic_url}"', Phrase("tries everything, and posts nothing")),
            ("run", Phrase("starts the bot; leave it running")),
            ("console", Phrase("in another window: gives your link to the console, where you create a game")),
        ):
            line = f"conteur {command}{config}"
            if command == "run" and self.for_service:
                line = "systemctl restart conteur"
            tell(f"  {line}\n      {terminal.worded(why)}")


def _language(typed: str) -> str:
    if (code := language_code(typed)) not in LANGUAGES:
        raise UserError(Phrase("Write en for English, es for Spanish or fr for French."))
    return code


def _warn_of_topic(board: NewBoard) -> None:
    if trouble := board.topic_trouble():
        tell(Phrase("{cause} Have that put right before a game is played there.", cause=trouble))


def _answer(given: str | None, flag: str, question: Phrase, read: Callable[[str], T], default: str | None = None) -> T:
    if given is not None:
        return read(given)
    _need_terminal(flag)
    return terminal.ask(question, read, default)


def _password(file: Path | None, flag: str, question: Phrase) -> str:
    if file is not None:
        return clean_password(decode(sys.stdin.buffer.readline() if str(file) == "-" else read_bytes(file)))
    _need_terminal(flag)
    return terminal.ask(question, clean_password, hidden=True)


def _need_terminal(flag: str) -> None:
    if not terminal.has_terminal():
        raise UserError(Phrase("There is no terminal to ask in. Give {flag}.", flag=flag))
