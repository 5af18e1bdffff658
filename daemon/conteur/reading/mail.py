"""Reads a raw mail: who it claims to be from, what was typed, and whether a machine sent it."""

import re
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.headerregistry import AddressHeader
from email.message import Message

from conteur.reading.mail_body import UnreadableMail, body_text, decode, tidy
from conteur.reading.mail_words import any_of
from conteur.reading.quoted import typed_text

__all__ = ["MailText", "UnreadableMail", "read_mail"]

_LONGEST_HEADER = 2000
_MESSAGE_ID = re.compile(r"<[!-;=?-~]+>")
_AUTOMATIC_HEADERS = ("list-", "x-autoreply", "x-autorespond")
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


class _Lenient(policy.Compat32):
    """The old policy leaves headers unparsed, so a broken one that is not needed does no harm."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        # The email package takes quadratic time over a very long header. The middle is what goes, since a subject's
        # token and the latest references are at the end.
        name, value = super().header_source_parse(sourcelines)
        half = _LONGEST_HEADER // 2
        return name, value if len(value) <= _LONGEST_HEADER else f"{value[:half]} {value[-half:]}"


def read_mail(raw: bytes) -> MailText:
    try:
        return _read(message_from_bytes(raw, policy=_Lenient()))
    except UnreadableMail:
        raise
    except Exception as error:  # The email package raises all sorts, and may quote the mail as it does.
        raise UnreadableMail(f"The mail is malformed ({type(error).__name__}).") from None


def _read(message: Message) -> MailText:
    if not message.keys():
        raise UnreadableMail("This is not a mail: it has no headers.")
    sender, subject = _sender(message), _decoded(_header(message, "subject"))
    from_mail_system = sender.partition("@")[0] in _MAIL_SYSTEMS or _header(message, "from").lower() in _MAIL_SYSTEMS
    bounce = _is_bounce(message, from_mail_system)
    automatic = bounce or from_mail_system or _is_automatic(message, subject)
    references = [_decoded(_header(message, "in-reply-to")), _decoded(_header(message, "references"))]
    if bounce:
        references += _returned_ids(message)
    message_id = _MESSAGE_ID.search(_header(message, "message-id"))
    try:
        text = _text(message)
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


def _text(message: Message) -> str:
    body = body_text(message)
    if body is None:
        raise UnreadableMail("The mail has no text: only attachments, or encrypted or damaged parts.")
    return typed_text(body)


def _header(message: Message, name: str) -> str:
    """The first header of this name, on one line. Some programs write accents in it without encoding them."""
    value = next((value for key, value in message.raw_items() if key.lower() == name), "")
    return " ".join(tidy(decode(value.encode("utf-8", "surrogateescape"), None)).split())


def _decoded(header: str) -> str:
    return " ".join(tidy(str(policy.default.header_factory("subject", header))).split())


def _sender(message: Message) -> str:
    if len(message.get_all("from", [])) != 1:
        return ""
    try:
        header = policy.default.header_factory("from", _header(message, "from"))
    except Exception:  # "ana@" raises IndexError; other broken addresses raise other things.
        return ""
    # An unquoted comma, as in "Ruiz, Ana <ana@example.org>", reads as one more address with no domain.
    addresses = [address for address in header.addresses if address.domain] if isinstance(header, AddressHeader) else []
    return addresses[0].addr_spec.casefold() if len(addresses) == 1 else ""


def _is_bounce(message: Message, from_mail_system: bool) -> bool:
    if message.get_content_type() == "multipart/report":
        # Reports also tell of a delay, a delivery or a reading, and none of those is a failure.
        if actions := [action for part in message.walk() if (action := _header(part, "action").lower())]:
            return any(action.startswith("failed") for action in actions)
        return str(message.get_param("report-type")).lower() == "delivery-status"
    return from_mail_system or "x-failed-recipients" in message


def _is_automatic(message: Message, subject: str) -> bool:
    return (
        re.split(r"[\s;(]", _header(message, "auto-submitted").lower())[0] not in ("", "no")
        or _header(message, "return-path").replace(" ", "") == "<>"
        or _header(message, "precedence").lower() in ("bulk", "junk", "list", "auto_reply")
        or message.get_content_type() == "multipart/report"
        or any(name.lower().startswith(_AUTOMATIC_HEADERS) for name, _ in message.raw_items())
        or re.match(any_of("automatic_subjects"), subject, re.IGNORECASE) is not None
    )


def _returned_ids(bounce: Message) -> list[str]:
    """A bounce encloses the mail that failed, or its headers. That mail's id tells whose address is wrong."""
    enclosed = list(bounce.walk())[1:]
    for part in list(enclosed):
        if part.get_content_type() == "text/rfc822-headers" and isinstance(
            data := part.get_payload(decode=True), bytes
        ):
            enclosed.append(message_from_bytes(data, policy=_Lenient()))
    return [found[0] for part in enclosed if (found := _MESSAGE_ID.search(_header(part, "message-id")))]
