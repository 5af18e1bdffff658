"""Writes a config, or adds to one, with comments in her language. Passwords go in files of their own."""

import json
import os
import re
import tempfile
import tomllib
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from conteur.errors import UserError
from conteur.files import read_text
from conteur.phrases import LANGUAGES, Phrase, translate
from conteur.service.config import Config, load_config
from conteur.service.setup.joining import NewBoard, NewMailbox

COMMENT_COLUMN = 42


class ConfigFile:
    """Nothing is written before `save`."""

    def __init__(self, path: Path, language: str, database: Path | None = None) -> None:
        self.path, self._language = path, language
        self.before = load_config(path) if os.path.lexists(path) else None
        self._text = read_text(path).rstrip("\n") + "\n" if self.before else "".join(self._preamble())
        if database and not self.before:
            self._add((f"database = {_quoted(database.as_posix())}", None))
        self._passwords: dict[Path, str] = {}
        if not os.access(path.parent, os.W_OK):
            raise UserError(Phrase("{folder} does not exist, or you may not write in it.", folder=path.parent))

    def board_at(self, url: str) -> str | None:
        boards = self.before.boards if self.before else {}
        return next((name for name, board in boards.items() if _bare(board.url) == _bare(url)), None)

    def add_board(self, board: NewBoard, language: str | None) -> None:
        name = _board_name(board.site.url, self.before.boards if self.before else ())
        master = f"game_master = {_quoted(board.master)}" if board.master else '# game_master = "Marisa"'
        lines: list[tuple[str, Phrase | None]] = [
            (f"[boards.{name}]", Phrase("keep this name while games are under way")),
            (f"url = {_quoted(board.site.url)}", None),
            (f"engine = {_quoted(board.site.engine)}", None),
        ]
        if board.bot:
            lines += [
                (f"username = {_quoted(board.bot.name)}", Phrase("the bot's account, used for nothing else")),
                self._password_line(name, board.password),
                ('# flood_delay = "15s"', Phrase("the board's wait between two posts or messages")),
            ]
        proposed = board.site.language if board.site.language in LANGUAGES else self._language
        spoken = f"game_language = {_quoted(language)}" if language else f"# game_language = {_quoted(proposed)}"
        self._add(
            *lines,
            (spoken, Phrase("en, es or fr; without it, each rule set's own")),
            (master, Phrase("gets the bot's questions, and may create games")),
            ('# other_masters = ["Odile"]', Phrase("others who may create games")),
        )

    def add_mailbox(self, mail: NewMailbox) -> None:
        lines: list[tuple[str, Phrase | None]] = [
            ("[mail]", Phrase("players may also send their orders here")),
            (f"address = {_quoted(mail.address)}", None),
            ('# username = "conteur"', Phrase("if the login is not the address")),
            self._password_line("mail", mail.password),
        ]
        for key, server in (("imap", mail.imap), ("smtp", mail.smtp)):
            lines += [
                (f"{key}_{part} = {_quoted(getattr(server, part))}", None) for part in ("host", "port", "security")
            ]
        self._add(*lines)

    def replace_password(self, file: Path, password: str) -> None:
        self._passwords[self.path.parent / file] = password

    def save(self) -> list[Path]:
        """Returns the files that it wrote."""
        files = {path: f"{password}\n" for path, password in self._passwords.items()}
        if not self.before or self._text.strip() != read_text(self.path).strip():
            self._check()
            files[self.path] = self._text
        for path, text in files.items():
            try:
                _write(path, text, is_secret=path != self.path)
            except OSError as error:
                cause = error.strerror
                raise UserError(Phrase("{file} could not be written: {cause}.", file=path, cause=cause)) from None
        return list(files)

    def _check(self) -> None:
        try:
            Config.model_validate(tomllib.loads(self._text))
        except ValueError:
            raise UserError(
                Phrase("This can't be added to {file} as it is laid out. See `conteur example-config`.", file=self.path)
            ) from None

    def _preamble(self) -> Iterator[str]:
        for line in (
            Phrase("Conteur's configuration. A line that starts with # is off. No password goes in this file."),
            Phrase("`conteur example-config` shows every key: private forums, delays, house options, the console."),
            Phrase("After a change, run `conteur check`, then restart `conteur run`."),
        ):
            yield f"# {translate(line, self._language)}\n"

    def _add(self, *lines: tuple[str, Phrase | None]) -> None:
        self._text += "\n"
        for line, why in lines:
            self._text += f"{line:{COMMENT_COLUMN}} # {translate(why, self._language)}\n" if why else f"{line}\n"

    def _password_line(self, name: str, password: str) -> tuple[str, Phrase]:
        files = (self.path.with_name(f"{each}.secret") for each in _numbered(name))
        file = next(file for file in files if not os.path.lexists(file) and file not in self._passwords)
        self._passwords[file] = password
        return f"password_file = {_quoted(file.name)}", Phrase("holds the password and nothing else")


def _write(path: Path, text: str, is_secret: bool) -> None:
    """Whole or not at all, and a secret is never readable by others, even for a moment."""
    path = path.resolve()
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
        old = path.stat() if path.exists() else None
        if not is_secret:
            draft.chmod(old.st_mode if old else 0o644)
        if old and hasattr(os, "chown") and os.geteuid() == 0:
            os.chown(draft, old.st_uid, old.st_gid)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _board_name(url: str, taken: Collection[str]) -> str:
    """Of www.foro.lataberna.org, "lataberna"."""
    labels = (urlsplit(url).hostname or "").split(".")
    words = [label for label in labels[:-1] or labels if re.fullmatch(r"[a-z][a-z0-9-]*", label)]
    name = next((word for word in words if word not in ("www", "forum", "forums", "foro", "foros")), "forum")
    return next(each for each in _numbered(name) if each not in taken)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def _bare(url: str) -> str:
    return re.sub(r"^https?://(www\.)?", "", url.lower())


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
