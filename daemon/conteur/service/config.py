"""The configuration file. config/conteur.example.toml explains each key."""

import os
import re
import ssl
from datetime import time, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from conteur.boards.board import Account
from conteur.boards.engines import open_board
from conteur.clock import SystemClock
from conteur.errors import UserError
from conteur.files import decode, explain, read_table
from conteur.game.options import Duration, Hour, Length, Options, Strict, ZoneName
from conteur.game.rooms import WAITING_ROOM
from conteur.mail.mailbox import MailAccount, Server
from conteur.mail.model import OAuth
from conteur.phrases import Phrase
from conteur.rules import find_rules, installed_rules
from conteur.service.config_values import (
    Address,
    BoardUrl,
    DateFormat,
    EngineName,
    FileName,
    Host,
    Name,
    Number,
    Port,
    Security,
    TokenUrl,
)
from conteur.service.console_settings import ConsoleSettings
from conteur.service.contacts.settings import ReminderSettings
from conteur.service.credentials import secret_file
from conteur.service.database_settings import file_or_server, locate
from conteur.service.health.settings import AlertSettings
from conteur.store.server import DatabaseServer

TOKEN_FILE = "mail-token.json"


class WithPassword(Strict):
    password_file: FileName | None = None
    password_env: Name | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        given = sum(source is not None for source in (self.password_file, self.password_env))
        if self.logs_in and given != 1:
            raise ValueError("give either password_file or password_env")
        if given and not self.logs_in:
            raise ValueError("give the username that goes with this password, or neither to read as a guest")
        return self

    @property
    def logs_in(self) -> bool:
        return True


class RoomConfig(Strict):
    forum: Number
    group: Number | None = None


class BoardConfig(WithPassword):
    url: BoardUrl
    engine: EngineName = "phpbb"
    selectors: dict[str, Name] = Field(default_factory=dict)
    date_format: DateFormat | None = None
    timezone: ZoneName | None = None
    language: Literal["en", "es", "fr"] | None = None
    username: Name = ""
    """Empty for a board that is read as a guest."""
    game_master: Name | None = None
    other_masters: tuple[Name, ...] = ()
    flood_delay: Duration | None = None
    max_length: Annotated[int, Field(ge=500)] | None = None
    rooms: dict[str, RoomConfig] = Field(default_factory=dict)
    archive_forum: Number | None = None
    ranking_topic: Name | None = None
    xp_field: Name | None = None
    reminder_field: Name | None = None

    @property
    def logs_in(self) -> bool:
        return bool(self.username)

    def account(self, password: str = "") -> Account:
        return Account(
            self.url,
            self.username,
            password,
            self.flood_delay,
            self.max_length,
            selectors=self.selectors,
            date_format=self.date_format,
            timezone=ZoneInfo(self.timezone) if self.timezone else None,
            language=self.language,
        )

    @property
    def hosts(self) -> list[str]:
        """Those who may create games."""
        return [*filter(None, [self.game_master]), *self.other_masters]

    @model_validator(mode="after")
    def _rooms_are_apart(self) -> Self:
        if not self.rooms:
            return self
        known = [WAITING_ROOM, *(name for rules in installed_rules() for name in find_rules(rules).room_names)]
        if unknown := [name for name in self.rooms if name not in known]:
            raise ValueError(f"no room is named {unknown[0]}; choose among {', '.join(known)}")
        forums = [self.archive_forum, *(room.forum for room in self.rooms.values())]
        groups = [room.group for room in self.rooms.values() if room.group]
        if len(set(forums)) < len(forums) or len(set(groups)) < len(groups):
            raise ValueError("give each room a forum and a group of its own, and the archive another forum")
        return self


class OAuthConfig(Strict):
    token_url: TokenUrl
    client_id: Name
    client_secret_file: FileName | None = None
    state_file: FileName | None = None


class MailConfig(WithPassword):
    address: Address
    username: Name | None = None
    imap_host: Host
    imap_port: Port = 993
    imap_security: Security = "tls"
    smtp_host: Host
    smtp_port: Port = 465
    smtp_security: Security = "tls"
    folder: Name = "INBOX"
    ca_file: FileName | None = None
    oauth: OAuthConfig | None = None
    """With this, the password is a refresh token."""

    @field_validator("imap_security", "smtp_security")
    @classmethod
    def _not_in_clear(cls, security: Security, info: ValidationInfo) -> Security:
        host = info.data.get(str(info.field_name).replace("security", "host"), "localhost")
        try:
            Server(host, 0, security)
        except UserError:
            raise ValueError('"none" would send the password in clear; write "tls" or "starttls"') from None
        return security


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


def _database(written: object) -> Path | DatabaseServer:
    return file_or_server(written, TypeAdapter(FileName).validate_python)


class Config(Strict):
    database: Annotated[Path | DatabaseServer, PlainValidator(_database)] = Path("conteur.db")
    database_password_file: FileName | None = None
    vocabulary: FileName | None = None
    boards: dict[str, BoardConfig] = Field(default_factory=dict, validate_default=True)
    mail: MailConfig | None = None
    console: ConsoleSettings = ConsoleSettings()
    timing: Timing = Timing()
    reminders: ReminderSettings = ReminderSettings()
    alerts: AlertSettings = AlertSettings()
    options: dict[str, dict[str, Any]] = Field(default_factory=dict)

    @field_validator("boards", mode="before")
    @classmethod
    def _each_under_a_heading(cls, boards: object) -> object:
        if not boards or not isinstance(boards, dict) or isinstance(boards.get("url"), str):
            raise ValueError(
                "give each board a heading of its own, such as [boards.foro]; see `conteur example-config`"
            )
        return boards

    def board_of(self, topic_url: str) -> str:
        def bare(url: str) -> str:
            return re.sub(r"^https?://(www\.)?", "", url.strip().lower())

        found = [name for name, board in self.boards.items() if bare(topic_url).startswith(bare(board.url))]
        if not found:
            known = [board.url for board in self.boards.values()]
            raise UserError(
                Phrase("That topic is on none of the boards in the config ({known}). Check the link.", known=known)
            )
        return max(found, key=lambda name: len(self.boards[name].url))


_KEYS = [
    key
    for model in (
        Config,
        BoardConfig,
        RoomConfig,
        MailConfig,
        OAuthConfig,
        ConsoleSettings,
        Timing,
        ReminderSettings,
        AlertSettings,
    )
    for key in model.model_fields
]


def load_config(path: Path) -> Config:
    try:
        path.stat()
    except FileNotFoundError:
        fix = f"Write one with `conteur init` or `conteur example-config > {path}`, or give --config."
        raise UserError(f"There is no {path}. {fix}") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}.") from None
    try:
        config = Config.model_validate(read_table(path))
    except ValidationError as error:
        raise UserError(f"{path} has a mistake:\n{explain(error, _KEYS)}") from None
    for name, board in config.boards.items():
        if board.selectors or board.engine == "custom":
            try:
                # It makes no request, and only the engine knows which selectors it has.
                open_board(board.engine, board.account(), SystemClock())
            except UserError as error:
                raise UserError(f"{path}, under [boards.{name}]: {error}") from None
    for rules, written in config.options.items():
        try:
            house_options(rules, written, under=f"options.{rules}")
        except UserError as error:
            raise UserError(f"{path}, under [options.{rules}]: {error}") from None
    vocabulary = path.parent / config.vocabulary if config.vocabulary else None
    if vocabulary and not os.path.isdir(vocabulary):  # noqa: PTH112 (it raises nothing, whatever the name)
        raise UserError(f"{path}: vocabulary: there is no such folder in {path.parent.resolve()}. Create it.")
    database = locate(config.database, config.database_password_file, path)
    return config.model_copy(
        update={"database": database, "mail": _with_token_file(config.mail, database), "vocabulary": vocabulary}
    )


def house_options(rules: str, written: dict[str, Any], under: str = "") -> Options:
    model = find_rules(rules).options_type
    try:
        return model.model_validate(written)
    except ValidationError as error:
        mistakes = "\n" + explain(error, list(model.model_fields), under)
        raise UserError(Phrase("A house option is wrong:{mistakes}", mistakes=mistakes)) from None


def board_account(config: Config, name: str, path: Path) -> Account:
    board = config.boards[name]
    return board.account(_password(board, path, f"boards.{name}") if board.logs_in else "")


def mail_account(mail: MailConfig, path: Path) -> MailAccount:
    ca_file = mail_authorities(mail, path)
    imap = Server(mail.imap_host, mail.imap_port, mail.imap_security)
    smtp = Server(mail.smtp_host, mail.smtp_port, mail.smtp_security)
    password, oauth = _password(mail, path, "mail"), oauth_client(mail.oauth, path) if mail.oauth else None
    return MailAccount(mail.address, mail.username or mail.address, password, imap, smtp, mail.folder, ca_file, oauth)


def mail_authorities(mail: MailConfig, path: Path) -> Path | None:
    ca_file = path.parent / mail.ca_file if mail.ca_file else None
    if ca_file:
        try:
            ssl.create_default_context(cafile=ca_file)
        except OSError as error:
            cause = "That file holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise UserError(f"{path}: mail.ca_file: {cause}. Remove the key to use the system's list.") from None
    return ca_file


def oauth_client(oauth: OAuthConfig, path: Path) -> OAuth:
    file = oauth.client_secret_file
    secret = read_secret(path, file, "mail.oauth.client_secret_file") if file else None
    return OAuth(oauth.token_url, oauth.client_id, secret, path.parent / (oauth.state_file or TOKEN_FILE))


def _with_token_file(mail: MailConfig | None, database: Path | DatabaseServer) -> MailConfig | None:
    """Under systemd the config's folder is read-only."""
    if mail is None or mail.oauth is None or mail.oauth.state_file:
        return mail
    folder = database.absolute().parent if isinstance(database, Path) else Path(os.environ.get("STATE_DIRECTORY", ""))
    return mail.model_copy(update={"oauth": mail.oauth.model_copy(update={"state_file": folder / TOKEN_FILE})})


def _password(section: WithPassword, path: Path, heading: str) -> str:
    # No error shows the key's value: people put the password itself there by mistake.
    if section.password_file:
        return read_secret(path, section.password_file, f"{heading}.password_file")
    if password := os.environ.get(section.password_env or ""):
        return password
    raise UserError(f"{path}: {heading}.password_env: no such variable is set. Export it, or use password_file.")


def read_secret(path: Path, name: Path, key: str) -> str:
    try:
        password = decode(secret_file(path, name).read_bytes()).strip(" \t\n")
    except OSError as error:
        fix = f"Name a file in {path.parent.resolve()} that holds the password."
        if "CREDENTIALS_DIRECTORY" in os.environ:
            fix = f"Put it in {path.parent.resolve()}, and restart the service: systemd reads it only at the start."
        raise UserError(f"{path}: {key}: {error.strerror}. {fix}") from None
    # Trying a wrong password counts towards locking the account.
    if not password or re.search(r"[\x00-\x1f]", password):
        problem = "holds more than one line of text" if password else "is empty"
        raise UserError(f"{path}: {key}: that file {problem}. Write only the password in it.")
    return password
