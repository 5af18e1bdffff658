"""Finds the text of a mail among its parts."""

import binascii
import re

from conteur.reading.mail.charsets import decode, tidy
from conteur.reading.mail.html import html_as_text
from conteur.reading.mail.limits import LARGEST_TEXT, UnreadableMail
from conteur.reading.mail.parts import GAP, Part


def body_text(mail: Part) -> str | None:
    """None if there is no text. Attachments and forwarded mails are not the sender's words."""
    return _Body().text(mail)


class _Body:
    def __init__(self) -> None:
        self._bytes_read = 0

    def text(self, part: Part) -> str | None:
        headers = part.headers
        if headers.get_content_disposition() == "attachment":
            return None
        if headers.get_content_type() == "multipart/alternative":
            return self._best_version(part.children)
        if headers.get_content_maintype() == "multipart":
            return self._joined(part.children)
        if headers.get_content_type() not in ("text/plain", "text/html"):
            return None
        text = tidy(decode(self._data(part), part.parameter("charset").lower()))
        if headers.get_content_subtype() == "html":
            return tidy(html_as_text(text))
        if part.parameter("format").lower() == "flowed":
            return _unwrap(text, delete_space=part.parameter("delsp").lower() == "yes")
        return text

    def _best_version(self, parts: list[Part]) -> str | None:
        text = None
        for part in sorted(parts, key=lambda part: part.headers.get_content_type() != "text/plain"):
            if (found := self.text(part)) is not None:
                text = found
                if text.strip():
                    break
        return text

    def _joined(self, parts: list[Part]) -> str | None:
        """Apple Mail cuts the text in two around a picture."""
        unnamed = [part for part in parts if not part.is_file]
        texts = [text for part in unnamed if (text := self.text(part)) is not None]
        return "\n".join(texts) if texts else None

    def _data(self, part: Part) -> bytes:
        self._bytes_read += len(part.body)
        if self._bytes_read > LARGEST_TEXT:
            raise UnreadableMail(f"The mail's text is larger than {LARGEST_TEXT // 1024} KiB.")
        data = bytes(part.body)
        # What is missing could take back the order that is there.
        if not part.is_whole or GAP in data:
            raise UnreadableMail("The mail's text is cut short.")
        encoding = str(part.headers.get("content-transfer-encoding", "")).lower()
        if "quoted-printable" in encoding:
            return binascii.a2b_qp(data)
        return _from_base64(data) if "base64" in encoding else data


def _from_base64(data: bytes) -> bytes:
    try:
        # Some programs pad each line, and some leave the padding out.
        return b"".join(binascii.a2b_base64(piece + b"==") for piece in re.split(rb"=+", data))
    except binascii.Error:
        raise UnreadableMail("The mail's text is damaged.") from None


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
