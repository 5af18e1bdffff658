"""The daemon's own mailbox: IMAP in, SMTP out, on a fresh connection each time."""

from datetime import datetime

from conteur.clock import Clock
from conteur.mail import imap, smtp
from conteur.mail.model import (
    AddressRefused,
    Arrival,
    Cursor,
    Fetched,
    Letter,
    MailAccount,
    MailError,
    MailLoginRefused,
    Server,
)

__all__ = [
    "AddressRefused",
    "Arrival",
    "Cursor",
    "Fetched",
    "Letter",
    "MailAccount",
    "MailError",
    "MailLoginRefused",
    "Mailbox",
    "Server",
]


class Mailbox:
    def __init__(self, account: MailAccount, clock: Clock) -> None:
        self.account = account
        self._clock = clock

    def fetch(self, cursor: Cursor | None, since: datetime) -> Fetched:
        """The mail after `cursor`, in the server's order. Nothing on the server is changed.

        With no cursor, or one that the server no longer honours, the folder is scanned again for what arrived from
        `since` on: it may be somebody's old, full mailbox. With a good cursor `since` plays no part.
        """
        return imap.fetch(self.account, cursor, since, self._clock.now())

    def try_sending(self) -> None:
        """Logs in as for a letter, and sends none."""
        smtp.try_login(self.account)

    def send(self, letter: Letter) -> None:
        smtp.send(self.account, letter, self._clock.now())
