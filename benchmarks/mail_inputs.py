"""The mails that cost the reader most. Each builder takes a size in bytes, and gives a mail of about that size."""

from collections.abc import Callable

from conteur.reading.mail.limits import DEEPEST_HTML, DEEPEST_PART, MOST_PARTS

Builder = Callable[[int], bytes]
_FROM = b"From: ana@example.org\r\n"


def _repeated(piece: bytes, size: int) -> bytes:
    return piece * (size // len(piece))


def _text(piece: str, kind: str = "plain", start: str = "", encoding: str = "8bit") -> Builder:
    head = f"Content-Type: text/{kind}\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n{start}"
    return lambda size: _FROM + head.encode() + _repeated(piece.encode(), size)


def _headers(piece: bytes, start: bytes = b"") -> Builder:
    return lambda size: _FROM + start + _repeated(piece, size) + b"\r\n\r\nhola"


def _multipart(boundary: int) -> bytes:
    return b"Content-Type: multipart/mixed; boundary=b%d.\r\n\r\n--b%d.\r\n" % (boundary, boundary)


def _photo(size: int) -> bytes:
    photo = b"Content-Type: image/jpeg\r\n\r\n" + _repeated(b"A" * 76 + b"\r\n", size)
    return _FROM + _multipart(0) + b"\r\nhola\r\n--b0.\r\n" + photo + b"--b0.--\r\n"


def _near_boundaries_at_depth(size: int) -> bytes:
    nest = b"".join(map(_multipart, range(DEEPEST_PART)))
    return _FROM + nest + b"Content-Type: image/jpeg\r\n\r\n" + _repeated(b"\n--b", size)


def _parts_with_long_headers(size: int) -> bytes:
    count = max(1, min(MOST_PARTS - 1, size // 2000))
    part = b'Content-Type: text/plain; name="' + b";" * (size // count) + b"\r\n\r\nhola\r\n--b0.\r\n"
    return _FROM + _multipart(0) + part * count + b"\r\nhola\r\n--b0.--\r\n"


WORST: dict[str, Builder] = {
    "a photo after the text": _photo,
    "near boundaries at depth": _near_boundaries_at_depth,
    "endless parts": lambda size: _FROM + _multipart(0) + _repeated(b"\r\na\r\n--b0.\r\n", size),
    "endless nesting": lambda size: _FROM + b"".join(map(_multipart, range(size // 60))),
    "parts with long headers": _parts_with_long_headers,
    "many headers": _headers(b"a:\n"),
    "one folded header": _headers(b"\r\n =?utf-8?q?a?=", start=b"Subject:"),
    "short lines": _text("a\n"),
    "lines like headers": _text("De: alguien que escribe\n"),
    "lines like attributions": _text("El 2/3/26 El 1 El 1 <\n"),
    "long lines like attributions": _text("El 1 " * 79 + "\n"),
    "rules": _text("_" * 399 + "a\n"),
    "open links": _text("[cid:" * 79 + "\n"),
    "stacked accents": _text("\u0301\u0323", start="a"),
    "one flowed paragraph": _text("a \n", "plain; format=flowed"),
    "padded base64": _text("YQ==", encoding="base64"),
    "html: bold words": _text("<b>a</b> ", "html"),
    "html: endless nesting": _text("<div>", "html"),
    "html: stray end tags at depth": _text("</i>", "html", start="<i><blockquote>" + "<b>" * (DEEPEST_HTML - 5)),
    "html: open paragraphs": _text("<p>", "html"),
    "html: open tags": _text('<a b="', "html"),
    "html: open comments": _text("<!--", "html"),
    "html: entities": _text("&" + "a" * 31, "html"),
}
