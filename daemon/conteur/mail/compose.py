"""Turns a letter into bytes, in such a way that none of its fields can add a header."""

import re
from datetime import datetime
from email.header import Header
from email.message import EmailMessage
from email.utils import format_datetime

from conteur.mail.model import Letter, MailError

_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]{1,64}@[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?", re.ASCII | re.IGNORECASE)
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")


def wire_address(address: str) -> str | None:
    """The address as SMTP carries it, or None if this is anything but one bare address."""
    local_part, _, domain = address.rpartition("@")
    try:
        address = f"{local_part}@{domain.encode('idna').decode('ascii')}"
    except UnicodeError:
        return None
    return address if _ADDRESS.fullmatch(address) and "=?" not in address else None


def compose(letter: Letter, sender: str, recipient: str, now: datetime) -> bytes:
    """`sender` and `recipient` come from `wire_address`."""
    # It is large, and a site with no mailbox never needs it.
    from email import policy

    if not _MESSAGE_ID.fullmatch(letter.message_id):
        raise MailError("The letter's message id is not of the form <name@domain>.")
    # Headers are encoded here and written as they are. Left to itself, the email package decodes "=?utf-8?q?=0A?="
    # into a real line break, and spoils a long In-Reply-To by encoding it.
    message = EmailMessage(policy.SMTP.clone(refold_source="none"))
    message.set_raw("From", sender)
    message.set_raw("To", recipient)
    message.set_raw("Subject", _subject(letter.subject))
    message.set_raw("Date", format_datetime(now))
    message.set_raw("Message-ID", letter.message_id)
    # This id was written by the player's client. A bad one costs the threading, not the answer.
    if letter.in_reply_to and _MESSAGE_ID.fullmatch(letter.in_reply_to):
        message.set_raw("In-Reply-To", letter.in_reply_to)
        message.set_raw("References", letter.in_reply_to)
    message.set_raw("Auto-Submitted", "auto-replied" if letter.is_answer else "auto-generated")
    # Exchange ignores Auto-Submitted when it decides on a holiday reply.
    message.set_raw("X-Auto-Response-Suppress", "OOF, AutoReply")
    text = letter.text.replace("\0", "").encode("utf-8", "replace").decode("utf-8")
    message.set_content(text, cte="quoted-printable")
    return message.as_bytes()


def _subject(subject: str) -> str:
    line = " ".join("".join(char if char.isprintable() else " " for char in subject).split())
    # Encoding would not do: some readers decode twice.
    line = line.replace("=?", "= ?")
    if line.isascii() and len(line) < 900:
        return line
    return Header(line, "utf-8", maxlinelen=76, header_name="Subject").encode()
