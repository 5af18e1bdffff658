"""The daemon's own mailbox: IMAP in, SMTP out, on a fresh connection each time.

The two protocols are imported when they are used: many sites have no mailbox.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from conteur.clock import Clock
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
from conteur.mail.oauth import AccessTokens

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

T = TypeVar("T")


class Mailbox:
    def __init__(self, account: MailAccount, clock: Clock) -> None:
        self.account = account
        self._clock = clock
        self.tokens = AccessTokens(account, account.oauth, clock) if account.oauth else None

    def fetch(self, cursor: Cursor | None, since: datetime) -> Fetched:
        """The mail after `cursor`, in the server's order. Nothing on the server is changed.

        With no cursor, or one that the server no longer honours, the folder is scanned again for what arrived from
        `since` on: it may be somebody's old, full mailbox. With a good cursor `since` plays no part.
        """
        from conteur.mail import imap

        return self._as_user(lambda account: imap.fetch(account, cursor, since, self._clock.now()))

    def try_sending(self) -> None:
        """Logs in as for a letter, and sends none."""
        from conteur.mail import smtp

        self._as_user(smtp.try_login)

    def send(self, letter: Letter) -> None:
        from conteur.mail import smtp

        self._as_user(lambda account: smtp.send(account, letter, self._clock.now()))

    def _as_user(self, use: Callable[[MailAccount], T]) -> T:
        if self.tokens is None:
            return use(self.account)
        if token := self.tokens.cached():
            # An access token can lapse early, so only the refusal of a new one counts.
            with suppress(MailLoginRefused):
                return use(replace(self.account, password=token))
        return use(replace(self.account, password=self.tokens.renew()))
