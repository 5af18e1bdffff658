"""Finds the text of a mail among its parts, and decodes it."""

import codecs
import re
import unicodedata
from email.errors import InvalidBase64LengthDefect
from email.message import Message

from conteur.reading.mail_html import html_as_text

# Labels that say little: such mail is really UTF-8 or windows-1252.
_LOOSE_CHARSETS = {"ascii", "iso8859-1", "utf-8"}
_NO_CHARSET = {None, "", "unknown-8bit", "x-unknown"}
# Controls, soft hyphens, zero-width spaces, direction marks and lone surrogates, which no database takes.
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")


class UnreadableMail(Exception):
    """The message gives the cause, and nothing that the mail says."""


def decode(data: bytes, charset: str | None) -> str:
    try:
        codec = "utf-8" if charset in _NO_CHARSET else codecs.lookup(str(charset)).name
        if codec not in _LOOSE_CHARSETS:
            return data.decode(codec, "replace")
    except (LookupError, ValueError):
        raise UnreadableMail("The mail is written in an unknown character set.") from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # One damaged character does not make the rest of a UTF-8 text something else.
        is_damaged_utf8 = codec == "utf-8" and not data.decode("utf-8", "ignore").isascii()
        return data.decode("utf-8" if is_damaged_utf8 else "cp1252", "replace")


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", re.sub(r"\r\n?", "\n", text)))


def body_text(part: Message) -> str | None:
    """None if there is no text. Attachments and forwarded mails are not the sender's words."""
    if part.get_content_disposition() == "attachment":
        return None
    if part.get_content_maintype() == "multipart":
        return _multipart_text(part)
    if part.get_content_type() not in ("text/plain", "text/html"):
        return None
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects):
        raise UnreadableMail("The mail's text is damaged.")
    text = tidy(decode(data, part.get_content_charset()))
    if part.get_content_subtype() == "html":
        return tidy(html_as_text(text))
    if str(part.get_param("format")).lower() == "flowed":
        return _unwrap(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _multipart_text(message: Message) -> str | None:
    parts = [part for part in message.get_payload() if isinstance(part, Message)]
    if message.get_content_subtype() == "alternative":
        text = None
        for part in sorted(parts, key=lambda part: part.get_content_type() != "text/plain"):
            if (found := body_text(part)) is not None:
                text = found
                if text.strip():
                    break
        return text
    # Apple Mail cuts the text in two around a picture.
    texts = [text for part in parts if not part.get_filename() and (text := body_text(part)) is not None]
    return "\n".join(texts) if texts else None


def _unwrap(text: str, delete_space: bool) -> str:
    """format=flowed (RFC 3676): a line that ends in a space goes on in the next one of the same quote depth."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        is_signature_mark = words == "-- "
        if depth != open_depth or is_signature_mark:
            paragraphs.append([">" * depth])
        goes_on = words.endswith(" ") and not is_signature_mark
        paragraphs[-1].append(words[:-1] if goes_on and delete_space else words)
        open_depth = depth if goes_on else None
    return "\n".join("".join(paragraph) for paragraph in paragraphs)
