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
from conteur.service.config.console_settings import ConsoleSettings
from conteur.service.config.database_settings import file_or_server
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
from conteur.service.contacts.settings import ReminderSettings
from conteur.service.health.settings import AlertSettings
from conteur.store.server import DatabaseServer


class WithPassword(Strict):
    password_file: FileName | None = None
    """A file that holds only the password. Under systemd, it is the name of a credential."""
    password_env: Name | None = None
    """An environment variable that holds the password, in place of `password_file`."""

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
    """The number of the room's private forum."""
    group: Number | None = None
    """The number of the group that may read it. Without one, the game master is told whom to let in."""


class BoardConfig(WithPassword):
    url: BoardUrl
    """The board's front page. No request goes to any other host."""
    engine: EngineName = "phpbb"
    """The board's software."""
    selectors: dict[str, Name] = Field(default_factory=dict)
    """CSS selectors by name, for a custom board or a changed skin."""
    date_format: DateFormat | None = None
    """The order of day, month and year, such as "%d/%m/%Y", for dates that can be read in two ways."""
    timezone: ZoneName | None = None
    """That of the dates on the board's pages, as the bot sees them."""
    language: Literal["en", "es", "fr"] | None = None
    """That of those dates, if the pages don't declare it."""
    username: Name = ""
    """The bot's account, used for nothing else. Without one the board is read as a guest, and needs no password."""
    game_master: Name | None = None
    """The member who gets the daemon's questions, unless a game names another. She may create games."""
    other_masters: tuple[Name, ...] = ()
    """Others who may create games, by message or in the console."""
    game_language: Literal["en", "es", "fr"] | None = None
    """That of its new games, unless their house options name another. If none, each rule set's own."""
    flood_delay: Duration | None = None
    """The board's wait between two posts or messages, if it is not the engine's usual one."""
    max_length: Annotated[int, Field(ge=500)] | None = None
    """The board's longest post, if it is not the engine's usual one."""
    rooms: dict[str, RoomConfig] = Field(default_factory=dict)
    """The private forums, by the name of their room."""
    archive_forum: Number | None = None
    """The number of the forum to which the private forums' topics go after a game."""
    ranking_topic: Name | None = None
    """The link of the topic that holds the ranking. Without one, it follows the last game that paid XP."""
    xp_field: Name | None = None
    """The label of the profile field in which each member's XP is written."""
    reminder_field: Name | None = None
    """The label of the profile field in which members ask for reminders."""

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
    """The provider's token endpoint: HTTPS, except on loopback. No redirect is followed, and no proxy is used."""
    client_id: Name
    """The application's id at the provider."""
    client_secret_file: FileName | None = None
    """For an application that has a secret, which is kept as a password is."""
    state_file: FileName | None = None
    """Where the newest refresh token is kept. If none, `mail-token.json` beside the database; with PostgreSQL, in
    `$STATE_DIRECTORY` or else beside the config."""


class MailConfig(WithPassword):
    address: Address
    """The bot's own address."""
    username: Name | None = None
    """The login, if it is not the address."""
    imap_host: Host
    """The incoming server."""
    imap_port: Port = 993
    """The incoming server's port."""
    imap_security: Security = "tls"
    """How that connection is encrypted. "none" is for loopback only."""
    smtp_host: Host
    """The outgoing server."""
    smtp_port: Port = 465
    """The outgoing server's port."""
    smtp_security: Security = "tls"
    """How that connection is encrypted. "starttls" goes with port 587, and "none" is for loopback only."""
    folder: Name = "INBOX"
    """The folder that is read."""
    ca_file: FileName | None = None
    """The certificate, in PEM, of your own authority, if that is who signed the servers'."""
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
    """How often new posts, messages and mail are fetched."""
    recheck: Length = timedelta(minutes=30)
    """How often recent pages are read again, for edits and late approvals."""
    grace: Duration = timedelta(0)
    """What comes this long after a deadline still counts, for everybody."""
    remind_before: Length = timedelta(hours=4)
    """How long before a deadline those who risk a card are warned."""
    awake_from: Hour = time(9)
    """Reminders and extended deadlines come no earlier than this, in the game's zone."""
    awake_until: Hour = time(23)
    """Reminders and extended deadlines come no later than this."""
    greeting_wait: Length = timedelta(hours=24)
    """How long players have to answer the greeting."""
    answer_wait: Length = timedelta(hours=6)
    """How long a question or a draft waits for the game master."""
    if_no_answer: Literal["default", "hold"] = "default"
    """After `answer_wait`, its stated default applies; "hold" waits for her however long it takes."""
    outage_limit: Length = timedelta(minutes=10)
    """An outage this long, in the last hour of a turn, moves its deadline."""
    outage_extension: Length = timedelta(hours=3)
    """The most time that is then given, from when the board is back."""


def _database(written: object) -> Path | DatabaseServer:
    return file_or_server(written, TypeAdapter(FileName).validate_python)


class Config(Strict):
    database: Annotated[Path | DatabaseServer, PlainValidator(_database)] = Path("conteur.db")
    """An SQLite file, or a `postgresql://` address with no password in it. It holds every game, with its secrets."""
    database_password_file: FileName | None = None
    """A file that holds PostgreSQL's password, if it needs one."""
    vocabulary: FileName | None = None
    """A folder of your community's own words for actions and names."""
    templates: FileName | None = None
    """A folder of your own texts and scenes, which take the place of the theme's or add to them."""
    boards: dict[str, BoardConfig] = Field(default_factory=dict, validate_default=True)
    """At least one board, each under a name that you choose, and keep while games are under way."""
    mail: MailConfig | None = None
    """The bot's mailbox, which lets players and game masters write by mail. It is optional."""
    console: ConsoleSettings = ConsoleSettings()
    """The game master's web console."""
    timing: Timing = Timing()
    """The daemon's pace and patience, in every game."""
    reminders: ReminderSettings = ReminderSettings()
    """Where reminders may go, besides private messages and mail. Each needs the extra `notify`."""
    alerts: AlertSettings = AlertSettings()
    """Where the operator is told of a trouble and of its end, besides the log."""
    options: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """House options for new games, by rule set. A game keeps those that it was created with."""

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
