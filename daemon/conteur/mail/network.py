"""What IMAP and SMTP share: the time-out, the certificate check, XOAUTH2, and words for a failure."""

import socket
import ssl
from functools import cache
from pathlib import Path

from conteur.mail.model import MailAccount, MailError, MailLoginRefused

TIMEOUT_SECONDS = 30.0


@cache  # Loading the system's authorities costs more than a whole poll.
def tls_context(ca_file: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError:
        raise MailError(f"The ca_file {ca_file} is missing, unreadable or not a PEM certificate.") from None


def xoauth2(account: MailAccount) -> str:
    return f"user={account.username}\x01auth=Bearer {account.password}\x01\x01"


def refusal(server: str, account: MailAccount, status: str = "") -> MailLoginRefused:
    if account.oauth:
        fix = "Check that the token was given for this user name, and that the account may use IMAP and SMTP."
        return MailLoginRefused(f"{server} refused a new access token{status}. {fix}")
    fix = "Some providers ask for an app password."
    return MailLoginRefused(f"{server} refused the user name or the password{status}. {fix}")


def cause(error: Exception) -> str:
    """Says what went wrong without quoting the server, whose answers may echo a password or an address."""
    match error:
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted ({error.verify_message}); check the host name, or set ca_file"
        case ssl.SSLError():
            return "TLS failed; check that the port and the security go together"
        case TimeoutError():
            return "it did not answer in time"
        case socket.gaierror():
            return "its name could not be resolved"
        case OSError(strerror=str(reason)):
            return reason.lower()
    # smtplib wraps the socket's error in its own.
    if isinstance(error.__context__, OSError):
        return cause(error.__context__)
    return f"it hung up or gave an unexpected answer ({type(error).__name__})"
