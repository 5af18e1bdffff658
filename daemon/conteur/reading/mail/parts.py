"""Cuts a mail into its parts.

The email package would walk every line of every attachment, once for each level of nesting, before any limit could be
checked. It also hides whether a part reached its end.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import Message

from conteur.reading.mail.limits import DEEPEST_PART, LARGEST_HEADERS, LARGEST_MAIL, MOST_PARTS, UnreadableMail

GAP = b"\r\n\0\r\n"
"""Stands where the download of a big mail left out its middle."""
_LONGEST_HEADER = 2000
_HEADER = re.compile(rb"([!-9;-~]++)[ \t]*+:([^\n]*+(?:\n[ \t][^\n]*+)*+)\n?")
_MAILBOX_LINE = re.compile(rb"(?:\xef\xbb\xbf)?(?:From [^:\n][^\n]*\n)?")
_FILE_NAME = re.compile(r";\s*(?:file)?name[*\d]*\s*=", re.IGNORECASE)
_BLANK_LINE = re.compile(rb"\r?\n")


@dataclass(frozen=True)
class Part:
    headers: Message
    body: memoryview
    is_whole: bool
    """False if the mail stops before this part does."""
    children: list["Part"] = field(default_factory=list)

    def parameter(self, name: str) -> str:
        """One of Content-Type's. The email package raises on a broken one, even when asked for another."""
        found = re.search(rf';\s*{name}\s*=\s*(?:"([^"]*)"|([^\s;]*))', self._header("content-type"), re.IGNORECASE)
        return (found[1] or found[2] or "") if found else ""

    @property
    def is_file(self) -> bool:
        return any(_FILE_NAME.search(self._header(name)) for name in ("content-type", "content-disposition"))

    def _header(self, name: str) -> str:
        return next((value for key, value in self.headers.raw_items() if key.lower() == name), "")

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


def split_mail(raw: bytes) -> Part:
    if len(raw) > LARGEST_MAIL:
        raise UnreadableMail(f"The mail is larger than {LARGEST_MAIL // 2**20} MiB.")
    start = found.end() if (found := _MAILBOX_LINE.match(raw)) else 0
    return _Splitter(raw).part(start, len(raw), depth=0, is_whole=True)


class _Splitter:
    def __init__(self, raw: bytes) -> None:
        self._raw = raw
        self._parts = self._header_bytes = 0

    def part(self, start: int, end: int, depth: int, is_whole: bool) -> Part:
        if depth > DEEPEST_PART:
            raise UnreadableMail(f"The mail's parts are nested more than {DEEPEST_PART} deep.")
        headers, start = self._headers(start, end)
        part = Part(headers, memoryview(self._raw)[start:end], is_whole)
        if headers.get_content_maintype() == "multipart" and (boundary := part.parameter("boundary").rstrip()):
            for first, last, is_closed in self._between(boundary.encode("utf-8", "surrogateescape"), start, end):
                part.children.append(self.part(first, last, depth + 1, is_closed))
        elif headers.get_content_type() in ("message/rfc822", "text/rfc822-headers"):
            part.children.append(self.part(start, end, depth + 1, is_whole))
        return part

    def _headers(self, start: int, end: int) -> tuple[Message, int]:
        """They are left unparsed, so a broken one that is not needed does no harm."""
        headers = Message()
        while found := _HEADER.match(self._raw, start, min(end, start + LARGEST_HEADERS + 1)):
            self._header_bytes += found.end() - start
            if self._header_bytes > LARGEST_HEADERS:
                raise UnreadableMail(f"The mail's headers are larger than {LARGEST_HEADERS // 1024} KiB.")
            headers[found[1].decode()] = _shortened(found[2].strip().decode("ascii", "surrogateescape"))
            start = found.end()
        blank = _BLANK_LINE.match(self._raw, start, end)
        return headers, blank.end() if blank else start

    def _between(self, boundary: bytes, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
        """Where each part starts and ends, and whether a boundary closes it."""
        delimiter = re.compile(rb"\n--" + re.escape(boundary) + rb"(--)?[ \t]{0,80}+\r?(?=\n|\Z)")
        opened = None
        for found in delimiter.finditer(self._raw, max(start - 1, 0), end):
            if opened is not None:
                last = found.start() - self._raw.endswith(b"\r", opened, found.start())
                yield opened, max(opened, last), True
            if found[1]:
                return
            self._parts += 1
            if self._parts > MOST_PARTS:
                raise UnreadableMail(f"The mail has more than {MOST_PARTS} parts.")
            opened = min(found.end() + 1, end)
        if opened is not None:
            yield opened, end, False


def _shortened(value: str) -> str:
    """The email package takes quadratic time over a very long subject or address.

    The middle is what goes, since a subject's token and the latest references are at the end.
    """
    half = _LONGEST_HEADER // 2
    return value if len(value) <= _LONGEST_HEADER else f"{value[:half]} {value[-half:]}"
