"""The configuration file. config/conteur.example.toml explains each key."""

import os
import re
from datetime import time, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, ValidationError, model_validator

from conteur.boards.board import Account
from conteur.boards.engines import ENGINES
from conteur.errors import UserError
from conteur.files import decode, explain, read_table
from conteur.game.options import Duration, Hour, Length, Options, Strict
from conteur.mail.mailbox import MailAccount, Server
from conteur.rules import find_rules

Name = Annotated[str, Field(min_length=1)]
Port = Annotated[int, Field(ge=1, le=65535)]
Security = Literal["tls", "starttls", "none"]


def _board_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc or parts.query:
        raise ValueError('write the address of the board\'s front page, such as "https://example.org/foro/"')
    return url.removesuffix("index.php").rstrip("/") + "/"


def _engine(name: str) -> str:
    if name.lower() not in ENGINES:
        raise ValueError(f"write one of: {', '.join(ENGINES)}")
    return name.lower()


def _address(address: str) -> str:
    if not re.fullmatch(r"[\w.+-]+@[\w.-]+", address, re.ASCII):
        raise ValueError('write a bare address, such as "conteur@example.org"')
    return address.lower()


class WithPassword(Strict):
    password_file: Path | None = None
    password_env: Name | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.password_file is None) == (self.password_env is None):
            raise ValueError("give either password_file or password_env")
        return self


class BoardConfig(WithPassword):
    url: Annotated[str, AfterValidator(_board_url)]
    engine: Annotated[str, AfterValidator(_engine)] = "phpbb"
    username: Name
    game_master: Name | None = None
    flood_delay: Duration | None = None
    max_length: Annotated[int, Field(ge=500)] | None = None


class MailConfig(WithPassword):
    address: Annotated[str, AfterValidator(_address)]
    username: Name | None = None
    imap_host: Name
    imap_port: Port = 993
    imap_security: Security = "tls"
    smtp_host: Name
    smtp_port: Port = 465
    smtp_security: Security = "tls"
    folder: Name = "INBOX"
    ca_file: Path | None = None


class Timing(Strict):
    poll: Length = timedelta(minutes=1)
    recheck: Length = timedelta(minutes=30)
    grace: Duration = timedelta(0)
    remind_before: Length = timedelta(hours=4)
    awake_from: Hour = time(9)
    awake_until: Hour = time(23)
    greeting_wait: Length = timedelta(hours=24)
    answer_wait: Length = timedelta(hours=6)
    if_no_answer: Literal["default", "hold"] = "default"
    outage_limit: Length = timedelta(minutes=10)
    outage_extension: Length = timedelta(hours=3)


class Config(Strict):
    database: Path = Path("conteur.db")
    boards: Annotated[dict[str, BoardConfig], Field(min_length=1)]
    mail: MailConfig | None = None
    timing: Timing = Timing()
    options: dict[str, dict[str, Any]] = Field(default_factory=dict)

    def board_of(self, topic_url: str) -> str:
        def bare(url: str) -> str:
            return re.sub(r"^https?://(www\.)?", "", url.strip().lower())

        found = [name for name, board in self.boards.items() if bare(topic_url).startswith(bare(board.url))]
        if not found:
            known = ", ".join(board.url for board in self.boards.values())
            raise UserError(f"That topic is on none of the boards in the config ({known}). Check the link.")
        return max(found, key=lambda name: len(self.boards[name].url))


_KEYS = [key for model in (Config, BoardConfig, MailConfig, Timing) for key in model.model_fields]


def load_config(path: Path) -> Config:
    if not path.exists():
        raise UserError(f"There is no {path}. Write one with `conteur example-config > {path}`, or give --config.")
    try:
        config = Config.model_validate(read_table(path))
    except ValidationError as error:
        raise UserError(f"{path} has a mistake:\n{explain(error, _KEYS)}") from None
    for rules, written in config.options.items():
        try:
            house_options(rules, written, under=f"options.{rules}")
        except UserError as error:
            raise UserError(f"{path}, under [options.{rules}]: {error}") from None
    return config.model_copy(update={"database": path.parent / config.database.expanduser()})


def house_options(rules: str, written: dict[str, Any], under: str = "") -> Options:
    model = find_rules(rules).options_type
    try:
        return model.model_validate(written)
    except ValidationError as error:
        raise UserError(f"A house option is wrong:\n{explain(error, list(model.model_fields), under)}") from None


def board_account(config: Config, name: str, path: Path) -> Account:
    board = config.boards[name]
    password = _password(board, path, f"boards.{name}")
    return Account(board.url, board.username, password, board.flood_delay, board.max_length)


def mail_account(mail: MailConfig, path: Path) -> MailAccount:
    ca_file = path.parent / mail.ca_file if mail.ca_file else None
    if ca_file and not ca_file.is_file():
        raise UserError(f"{path}: mail.ca_file: there is no {ca_file}. Remove the key to use the system's list.")
    try:
        imap = Server(mail.imap_host, mail.imap_port, mail.imap_security)
        smtp = Server(mail.smtp_host, mail.smtp_port, mail.smtp_security)
    except (UserError, ValueError) as error:
        raise UserError(f"{path}: mail.imap_security or mail.smtp_security: {error}") from None
    password = _password(mail, path, "mail")
    return MailAccount(mail.address, mail.username or mail.address, password, imap, smtp, mail.folder, ca_file)


def _password(section: WithPassword, path: Path, heading: str) -> str:
    # No error shows the key's value: people put the password itself there by mistake.
    if section.password_file is None:
        password = os.environ.get(section.password_env or "", "")
        problem = "password_env: no such variable is set. Export it, or use password_file."
    else:
        folder = Path(os.environ.get("CREDENTIALS_DIRECTORY") or path.parent)
        problem = "password_file: that file is empty. Write the password in it."
        try:
            password = decode((folder / section.password_file.expanduser()).read_bytes()).strip("\n")
        except OSError as error:
            password = ""
            problem = f"password_file: {error.strerror}. Name a file in {folder.resolve()} that holds the password."
    if not password:
        raise UserError(f"{path}: {heading}.{problem}")
    return password
