"""What goes into a mailbox and what comes out of it."""

import ipaddress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from conteur.errors import UserError


class MailError(Exception):
    """The mail server failed, perhaps only for now. After a send, it is unknown whether the letter left.

    The message is logged, so it never holds a password, a player's address, a token or a mail's text. Servers echo
    those, so their own words are left out too.
    """


class MailLoginRefused(MailError):
    """The user name, the password or the token is wrong. Trying again might lock the account."""


class AddressRefused(MailError):
    """This recipient will never get mail. The rest of the mailbox works."""


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Literal["tls", "starttls", "none"]

    def __post_init__(self) -> None:
        if self.security not in ("tls", "starttls", "none"):
            raise UserError(f'The security of {self} must be "tls", "starttls" or "none".')
        if self.security == "none" and not _is_loopback(self.host):
            raise UserError(f'Security "none" would send the password to {self} in clear. Use "tls" or "starttls".')

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class OAuth:
    token_url: str
    client_id: str
    client_secret: str | None = field(repr=False)
    state_file: Path
    """Where the newest refresh token is kept."""

    def __post_init__(self) -> None:
        url = urlsplit(self.token_url)
        if url.scheme != "https" and not _is_loopback(url.hostname or ""):
            raise UserError(f'The token would go to {self} in clear. Use "https://".')

    def __str__(self) -> str:
        return urlsplit(self.token_url).netloc


@dataclass(frozen=True)
class MailAccount:
    address: str
    username: str
    password: str = field(repr=False)
    """With `oauth`, the refresh token. `Mailbox` puts an access token in its place for each login."""
    imap: Server
    smtp: Server
    folder: str = "INBOX"
    ca_file: Path | None = None
    """The authorities to trust instead of the system's."""
    oauth: OAuth | None = None


@dataclass(frozen=True)
class Cursor:
    """How far a folder has been read. UIDs mean nothing once the server changes `uid_validity`."""

    uid_validity: int
    last_uid: int


@dataclass(frozen=True)
class Arrival:
    digest: str
    """A hash of the content, for dropping duplicates after a rescan."""
    arrived_at: datetime
    """When the server took it, in UTC. The `Date:` header is whatever the sender likes."""
    raw: bytes = field(repr=False)
    truncated: bool
    """Only the start and the end of a big mail are downloaded. What was typed lies around the attachments."""


@dataclass(frozen=True)
class Fetched:
    cursor: Cursor
    arrivals: list[Arrival]
    complete: bool
    """False when the batch limit left more to fetch."""


@dataclass(frozen=True, repr=False)
class Letter:
    to: str
    subject: str
    text: str
    message_id: str
    in_reply_to: str | None = None
    is_answer: bool = False
    """Marks it `auto-replied` rather than `auto-generated`."""
