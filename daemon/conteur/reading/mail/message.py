"""Puts together what a mail's headers and its text say."""

import re
from dataclasses import dataclass
from email.message import Message
from pathlib import Path

from conteur.reading.mail.body import body_text
from conteur.reading.mail.charsets import decode, tidy
from conteur.reading.mail.limits import LARGEST_HEADERS, UnreadableMail
from conteur.reading.mail.parts import Part, split_mail
from conteur.reading.mail.quoted import typed_text
from conteur.reading.mail.words import MailWords, mail_words

_MESSAGE_ID = re.compile(r"<[!-;=?-~]+>")
_ACTION = re.compile(rb"^action:[ \t]*(\w+)", re.IGNORECASE | re.MULTILINE)
_AUTOMATIC_HEADERS = ("list-", "x-autoreply", "x-autorespond", "x-vacation", "x-auto-reply")
_MAIL_SYSTEMS = ("mailer-daemon", "postmaster")


@dataclass(frozen=True)
class MailText:
    sender: str
    """The From address, casefolded; empty unless there is exactly one. By itself it proves nothing."""
    subject: str
    message_id: str | None
    references: str
    """In-Reply-To, then References. For a bounce, also the id of the mail that came back."""
    text: str
    """Only what the sender typed."""
    automatic: bool
    """A holiday reply, a list or a bounce. It may carry a valid token, and must be neither obeyed nor answered."""
    bounce: bool


def read_mail(raw: bytes, extra: Path | None = None) -> MailText:
    """`extra` is a community's own folder of words."""
    words = mail_words(extra)
    try:
        return _read(split_mail(raw), words)
    except UnreadableMail:
        raise
    except Exception as error:  # The email package raises all sorts, and may quote the mail as it does.
        raise UnreadableMail(f"The mail is malformed ({type(error).__name__}).") from None


def _read(mail: Part, words: MailWords) -> MailText:
    message = mail.headers
    if not message.keys():
        raise UnreadableMail("This is not a mail: it has no headers.")
    sender, subject = _sender(message), _decoded(_header(message, "subject"))
    from_mail_system = sender.partition("@")[0] in _MAIL_SYSTEMS or _header(message, "from").lower() in _MAIL_SYSTEMS
    bounce = _is_bounce(mail, from_mail_system or bool(words.bounce_subject.match(subject)))
    automatic = bounce or from_mail_system or _is_automatic(message) or bool(words.automatic_subject.match(subject))
    references = [_decoded(_header(message, "in-reply-to")), _decoded(_header(message, "references"))]
    if bounce:
        references += _returned_ids(mail)
    message_id = _MESSAGE_ID.search(_header(message, "message-id"))
    try:
        text = _text(mail, words)
    except UnreadableMail:
        if not automatic:
            raise
        text = ""  # Nobody needs a machine's words, but a bounce must still be reported as one.
    return MailText(
        sender=sender,
        subject=subject,
        message_id=message_id[0] if message_id else None,
        references=" ".join(filter(None, references)),
        text=text,
        automatic=automatic,
        bounce=bounce,
    )


def _text(mail: Part, words: MailWords) -> str:
    body = body_text(mail)
    if body is None:
        raise UnreadableMail("The mail has no text: only attachments, or encrypted or damaged parts.")
    return typed_text(body, words)


def _header(message: Message, name: str) -> str:
    """The first header of this name, on one line. Some programs write accents in it without encoding them."""
    value = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return " ".join(tidy(decode(value.encode("utf-8", "surrogateescape"), None)).split())


def _decoded(header: str) -> str:
    # The parser of headers is large, and a site with no mailbox never needs it.
    from email import policy

    return " ".join(tidy(str(policy.default.header_factory("subject", header))).split())


def _sender(message: Message) -> str:
    from email import policy
    from email.headerregistry import AddressHeader

    if len(message.get_all("from", [])) != 1:
        return ""
    try:
        header = policy.default.header_factory("from", _header(message, "from"))
    except Exception:  # "ana@" raises IndexError; other broken addresses raise other things.
        return ""
    # An unquoted comma, as in "Ruiz, Ana <ana@example.org>", reads as one more address with no domain.
    addresses = [address for address in header.addresses if address.domain] if isinstance(header, AddressHeader) else []
    return addresses[0].addr_spec.casefold() if len(addresses) == 1 else ""


def _is_bounce(mail: Part, looks_like_one: bool) -> bool:
    message = mail.headers
    if message.get_content_type() == "multipart/report":
        # Reports also tell of a delay, a delivery or a reading, and none of those is a failure.
        statuses = [part for part in mail.children if part.headers.get_content_subtype().endswith("delivery-status")]
        if statuses and (actions := _ACTION.findall(statuses[0].body[:LARGEST_HEADERS])):
            return any(action.lower() == b"failed" for action in actions)
        return mail.parameter("report-type").lower() == "delivery-status"
    return looks_like_one or "x-failed-recipients" in message


def _is_automatic(message: Message) -> bool:
    return (
        re.split(r"[\s;(]", _header(message, "auto-submitted").lower())[0] not in ("", "no")
        or _header(message, "return-path").replace(" ", "") == "<>"
        or _header(message, "precedence").lower() in ("bulk", "junk", "list", "auto_reply")
        or message.get_content_type() == "multipart/report"
        or any(name.lower().startswith(_AUTOMATIC_HEADERS) for name, _ in message.raw_items())
    )


def _returned_ids(bounce: Part) -> list[str]:
    """A bounce encloses the mail that failed, or its headers. That mail's id tells whose address is wrong."""
    enclosed = list(bounce.walk())[1:]
    return [found[0] for part in enclosed if (found := _MESSAGE_ID.search(_header(part.headers, "message-id")))]
