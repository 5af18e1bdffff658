"""Reads new mail. The cursor is the only state: flags belong to whoever else opens the mailbox."""

import hashlib
import logging
import re
import socket
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from imaplib import IMAP4
from typing import Any

from imapclient import IMAPClient

from conteur.mail import network
from conteur.mail.model import Arrival, Cursor, Fetched, MailAccount, MailError

MAX_MAIL_BYTES = 512 * 1024
END_BYTES = 64 * 1024
"""Of a bigger mail the end is kept as well as the start, since Apple Mail goes on with the text after a photo."""
GAP = b"\r\n\0\r\n"
"""Stands for the middle. The mail reader refuses a text that holds it."""
BATCH_SIZE = 50

# Not every server sends a response code (RFC 5530), so the usual words count too.
_WRONG_CREDENTIALS = re.compile(
    r"authenticationfailed|authorizationfailed|\[expired]|password|credentials"
    r"|(login|authenticate|authentication) fail|invalid (login|user)",
    re.IGNORECASE,
)
_TEMPORARY = re.compile(r"\[(unavailable|inuse|limit|serverbug)]|temporar|try again|too many", re.IGNORECASE)

# At DEBUG imapclient logs the conversation: whole mails, and a password sent by AUTHENTICATE.
logging.getLogger("imapclient").setLevel(logging.WARNING)


def fetch(account: MailAccount, cursor: Cursor | None, since: datetime, now: datetime) -> Fetched:
    server = account.imap
    context = None if server.security == "none" else network.tls_context(account.ca_file)
    try:
        with IMAPClient(
            server.host, server.port, ssl=server.security == "tls", ssl_context=context, timeout=network.TIMEOUT_SECONDS
        ) as client:
            # imapclient sends a SEARCH in several writes, and the last would wait 40 ms for an acknowledgement.
            client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # The default gives naive times at today's UTC offset: an hour wrong across a clock change.
            client.normalise_times = False
            if server.security == "starttls":
                if not client.has_capability("STARTTLS"):
                    raise MailError(f"The IMAP server {server} does not offer STARTTLS.")
                client.starttls(context)
            _log_in(client, account)
            return _read(client, _open_folder(client, account), cursor, since, now)
    # ValueError and LookupError are what imapclient makes of a malformed answer.
    except (OSError, IMAP4.error, ValueError, LookupError) as error:
        raise MailError(f"The IMAP server {server} failed: {network.cause(error)}.") from None


def _log_in(client: IMAPClient, account: MailAccount) -> None:
    # LOGIN carries only printable ASCII, and imaplib does not quote the user name.
    is_simple = re.fullmatch(r"[\w@.+-]+", account.username, re.ASCII) and re.fullmatch(r"[ -~]*", account.password)
    if account.oauth and not client.has_capability("AUTH=XOAUTH2"):
        raise MailError(f"The IMAP server {account.imap} offers no login by OAuth2.")
    try:
        if account.oauth:
            # A refusal comes as a second challenge, which must get an empty answer.
            answers = iter([network.xoauth2(account)])
            client.sasl_login("XOAUTH2", lambda _challenge: next(answers, ""))
        elif is_simple:
            client.login(account.username, account.password)
        else:
            client.plain_login(account.username, account.password)
    except IMAP4.error as error:
        # imapclient raises LoginError for a dropped connection as well.
        hung_up = isinstance(error.__context__, IMAP4.abort)
        if hung_up or _TEMPORARY.search(str(error)) or not _WRONG_CREDENTIALS.search(str(error)):
            raise MailError(f"The IMAP server {account.imap} takes no login at the moment.") from None
        raise network.refusal(f"The IMAP server {account.imap}", account) from None


def _open_folder(client: IMAPClient, account: MailAccount) -> dict[bytes, Any]:
    try:
        return dict(client.select_folder(account.folder, readonly=True))
    except IMAP4.abort:
        raise
    except IMAP4.error:
        raise MailError(f"The IMAP server {account.imap} could not open the folder {account.folder!r}.") from None


def _read(
    client: IMAPClient, folder: dict[bytes, Any], cursor: Cursor | None, since: datetime, now: datetime
) -> Fetched:
    validity = folder[b"UIDVALIDITY"]
    # A folder restored from a backup keeps its UIDVALIDITY, but hands out used UIDs again.
    if cursor and (cursor.uid_validity != validity or folder.get(b"UIDNEXT", cursor.last_uid + 1) <= cursor.last_uid):
        cursor = None
    if not folder[b"EXISTS"]:
        return Fetched(cursor or Cursor(validity, 0), [], complete=True)
    if cursor:
        waiting = _uids_after(client, cursor.last_uid)
        last_uid = max(waiting[:BATCH_SIZE], default=cursor.last_uid)
    else:
        waiting, last_uid = _rescan(client, since, now)
    batch = [uid for uid in waiting if uid <= last_uid]
    return Fetched(Cursor(validity, last_uid), _download(client, batch, now), complete=batch == waiting)


def _uids_after(client: IMAPClient, last_uid: int) -> list[int]:
    # "n:*" always matches the newest mail, even when its UID is below n.
    return sorted(uid for uid in client.search(["UID", f"{last_uid + 1}:*"]) if uid > last_uid)


def _rescan(client: IMAPClient, since: datetime, now: datetime) -> tuple[list[int], int]:
    """The UIDs of what arrived from `since` on, and the UID at which the first batch ends."""
    # Asked first, so that a mail that lands during the scan falls after the cursor.
    newest = max(client.search(["UID", "*"]), default=0)
    # SINCE compares bare dates in the server's zone, and INTERNALDATE has whole seconds.
    since = since.astimezone(UTC).replace(microsecond=0)
    candidates = sorted(uid for uid in client.search(["SINCE", since.date() - timedelta(days=1)]) if uid <= newest)
    recent = [uid for uid, data in _fetch(client, candidates, ["INTERNALDATE"]) if _arrived_at(data, now) >= since]
    if len(recent) <= BATCH_SIZE:
        return recent, newest
    # The next call will trust the cursor, so no old mail may be left beyond it.
    batch_end = recent[BATCH_SIZE - 1]
    old = {uid for uid in _uids_after(client, batch_end) if uid <= newest} - set(recent)
    return recent, max(old, default=batch_end)


def _download(client: IMAPClient, uids: list[int], now: datetime) -> list[Arrival]:
    arrivals = []
    for uid, data in _fetch(client, uids, ["INTERNALDATE", "RFC822.SIZE", f"BODY.PEEK[]<0.{MAX_MAIL_BYTES}>"]):
        raw = (data.get(b"BODY[]<0>") or data.get(b"BODY[]") or b"")[:MAX_MAIL_BYTES]
        truncated = len(raw) == MAX_MAIL_BYTES and data.get(b"RFC822.SIZE") != MAX_MAIL_BYTES
        if truncated:
            ending = GAP + _end_of(client, uid, data.get(b"RFC822.SIZE", 0))
            raw = raw[: -len(ending)] + ending
        # Line ends may change when a mailbox is moved to another server.
        digest = hashlib.sha256(raw.replace(b"\r\n", b"\n")).hexdigest()
        arrivals.append(Arrival(digest, _arrived_at(data, now), raw, truncated))
    return arrivals


def _end_of(client: IMAPClient, uid: int, size: int) -> bytes:
    start = max(size - END_BYTES, MAX_MAIL_BYTES)
    data = client.fetch([uid], [f"BODY.PEEK[]<{start}.{END_BYTES}>"]).get(uid, {})
    return bytes(data.get(f"BODY[]<{start}>".encode()) or b"")[:END_BYTES]


def _fetch(client: IMAPClient, uids: list[int], items: list[str]) -> Iterator[tuple[int, dict[bytes, Any]]]:
    """Asks in chunks, as servers limit a command's length. A mail deleted meanwhile is simply missing."""
    for start in range(0, len(uids), 200):
        yield from sorted(client.fetch(uids[start : start + 200], items).items())


def _arrived_at(data: dict[bytes, Any], now: datetime) -> datetime:
    stamp: datetime | None = data.get(b"INTERNALDATE")
    return stamp.replace(tzinfo=stamp.tzinfo or UTC).astimezone(UTC) if stamp else now
