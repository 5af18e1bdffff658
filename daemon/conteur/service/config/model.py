"""The keys of the configuration file, and what each may hold."""

import re
from datetime import time, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationInfo,
    field_validator,
    model_validator,
)

from conteur.boards.board import Account
from conteur.errors import UserError
from conteur.game.options import Duration, Hour, Length, Strict, ZoneName
from conteur.game.rooms import WAITING_ROOM
from conteur.mail.mailbox import Server
from conteur.phrases import Phrase
from conteur.rules import find_rules, installed_rules
from conteur.service.config.values import (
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
from conteur.service.database_settings import file_or_server
from conteur.service.health.settings import AlertSettings
from conteur.store.server import DatabaseServer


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
