"""Sends one letter to one recipient."""

import re
import smtplib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime

from conteur.mail import network
from conteur.mail.compose import compose, wire_address
from conteur.mail.model import AddressRefused, Letter, MailAccount, MailError

# smtplib would look up this machine's name, which can be slow, and show it to every player in Received.
_GREETING_NAME = "[127.0.0.1]"
_ENHANCED_STATUS = re.compile(rb"[245]\.\d{1,3}\.\d{1,3}\b")  # RFC 3463
_NO_SUCH_RECIPIENT = {"5.1.0", "5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}
# Servers wait for the recipient before they object to the sender, or to how much she sends.
_NOT_THE_RECIPIENT = re.compile(rb"\b(sender|relay(?! recipient)|authenticat|quota|limit|too many)", re.IGNORECASE)


def send(account: MailAccount, letter: Letter, now: datetime) -> None:
    sender, recipient = wire_address(account.address), wire_address(letter.to)
    if sender is None:
        raise MailError("The mailbox's own address is not of the form name@domain.")
    if recipient is None:
        raise AddressRefused("The recipient's address is not of the form name@domain.")
    message = compose(letter, sender, recipient, now)
    with _logged_in(account) as client:
        try:
            client.sendmail(sender, [recipient], message)
        except smtplib.SMTPRecipientsRefused as error:
            code, words = error.recipients[recipient]
            kind = AddressRefused if _blames_recipient(code, words) else MailError
            status = _status(code, words)
            raise kind(f"The SMTP server {account.smtp} did not take the recipient ({status}).") from None


def try_login(account: MailAccount) -> None:
    with _logged_in(account):
        pass


@contextmanager
def _logged_in(account: MailAccount) -> Iterator[smtplib.SMTP]:
    server = account.smtp
    try:
        with closing(_connect(account)) as client:
            if server.security == "starttls":
                client.starttls(context=network.tls_context(account.ca_file))
            _log_in(client, account)
            yield client
            # A letter has left by now, and an error would only have it sent twice.
            with suppress(OSError):
                client.quit()
    except smtplib.SMTPResponseException as error:
        status = _status(error.smtp_code, error.smtp_error)
        raise MailError(f"The SMTP server {server} did not take the letter ({status}).") from None
    except smtplib.SMTPNotSupportedError:
        raise MailError(f"The SMTP server {server} does not offer STARTTLS.") from None
    except (OSError, ValueError) as error:
        raise MailError(f"The SMTP server {server} failed: {network.cause(error)}.") from None


def _connect(account: MailAccount) -> smtplib.SMTP:
    host, port, timeout = account.smtp.host, account.smtp.port, network.TIMEOUT_SECONDS
    if account.smtp.security == "tls":
        # Without a context smtplib checks no certificate.
        context = network.tls_context(account.ca_file)
        return smtplib.SMTP_SSL(host, port, _GREETING_NAME, timeout=timeout, context=context)
    return smtplib.SMTP(host, port, _GREETING_NAME, timeout=timeout)


def _log_in(client: smtplib.SMTP, account: MailAccount) -> None:
    """smtplib's own login takes only ASCII, and tries a wrong password once for each mechanism."""
    client.ehlo_or_helo_if_needed()
    mechanisms = client.esmtp_features.get("auth", "").upper().split()
    if not mechanisms:
        return  # A local relay asks for no login.
    if account.oauth:
        if "XOAUTH2" not in mechanisms:
            raise MailError(f"The SMTP server {account.smtp} offers no login by OAuth2.")
        # A token may be too long for a command's line. A refusal comes as a challenge, which takes an empty answer.
        steps = ["AUTH XOAUTH2", _base64(network.xoauth2(account)), ""]
    elif "PLAIN" in mechanisms:
        steps = ["AUTH PLAIN " + _base64(f"\0{account.username}\0{account.password}")]
    elif "LOGIN" in mechanisms:
        steps = ["AUTH LOGIN", _base64(account.username), _base64(account.password)]
    else:
        raise MailError(f"The SMTP server {account.smtp} offers no login by password.")
    for step in steps:
        code, words = client.docmd(step)
        if code != 334:
            break
    if code in (534, 535):
        raise network.refusal(f"The SMTP server {account.smtp}", account, f" ({_status(code, words)})")
    if code != 235:
        raise MailError(f"The SMTP server {account.smtp} takes no login at the moment ({_status(code, words)}).")


def _base64(text: str) -> str:
    return b64encode(text.encode()).decode("ascii")


def _blames_recipient(code: int, words: bytes) -> bool:
    if code not in (501, 550, 551, 553, 554, 556):
        return False
    if _NOT_THE_RECIPIENT.search(re.sub(rb"\S*@\S*", b"", words)):
        return False
    enhanced = _ENHANCED_STATUS.match(words)
    return enhanced[0].decode() in _NO_SUCH_RECIPIENT if enhanced else code != 554


def _status(code: int, words: bytes | str) -> str:
    """Only the numbers of an answer: its words often repeat the address."""
    enhanced = _ENHANCED_STATUS.match(words) if isinstance(words, bytes) else None
    return f"{code} {enhanced[0].decode()}" if enhanced else str(code)
