"""Keeps a page within what can be parsed quickly, without letting one member's post spoil it for everyone."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lxml import etree

from conteur.boards.board import BoardError
from conteur.oversize import LEFT_OUT

MAX_DOWNLOAD_BYTES = 96 * 2**20
"""A board turns each emoji into 130 bytes of markup, so ten posts of 60,000 of them make 75 MiB."""

MAX_POST_BYTES = 600_000
MAX_POST_TAGS = 8_000
MAX_POST_DEPTH = 150

# These apply to what remains once the posts that are past their own limits have been left out.
MAX_PAGE_BYTES = 8 * 2**20
MAX_PAGE_TAGS = 100_000
MAX_PAGE_DEPTH = 250
MAX_PAGE_POSTS = 2_000

_MOST_DIV_TAGS = 600_000
"""Ten posts of nothing but unclosed quotes have less than a third of this."""
_ATTRIBUTES_PER_TAG = 3
_LONGEST_OPENING = 200
_CHUNK = 16_384
# Where each engine puts what a member wrote, and the copy of its source that phpBB's reply form keeps for quoting.
_BODY = rb' class="(?:content"|bbWrapper"|post_body[^"]{0,40}"|post-content[^"]{0,40}"|inner" data-msgid="\d{1,18}")'
_DIV = re.compile(rb'<(?:(?P<end>/div)|div(?P<body>%b|(?P<copy> id="message_\d{1,12}"))?)(?=[\s>])' % _BODY)


@dataclass(frozen=True)
class _Limits:
    size: int
    tags: int
    depth: int


_POST = _Limits(MAX_POST_BYTES, MAX_POST_TAGS, MAX_POST_DEPTH)
_PAGE = _Limits(MAX_PAGE_BYTES, MAX_PAGE_TAGS, MAX_PAGE_DEPTH)


class _Exceeded(Exception):
    """Says which limit, in words that follow "The page"."""


def check_download(size: int) -> None:
    if size > MAX_DOWNLOAD_BYTES:
        raise BoardError(f"The page is larger than {MAX_DOWNLOAD_BYTES // 2**20} MiB.")


def check_data(size: int) -> None:
    if size > MAX_PAGE_BYTES:
        raise BoardError(f"The board's answer is larger than {MAX_PAGE_BYTES // 2**20} MiB.")


def within_limits(page: bytes | bytearray) -> bytes:
    """The page with `LEFT_OUT` for each body that is past a post's limits. A page past its own raises `BoardError`."""
    check_download(len(page))
    try:
        kept = bytearray()
        for piece in _pieces(page):
            _check_size(len(kept) + len(piece), _PAGE)
            kept += piece
        _check(memoryview(kept), _PAGE)
    except _Exceeded as excess:
        raise BoardError(f"The page {excess}.") from None
    return bytes(kept)


def _pieces(page: bytes | bytearray) -> Iterator[bytes | memoryview]:
    view, done, tags = memoryview(page), 0, 0
    for start, end, is_copy in _bodies(page):
        yield view[done:start]
        done = end
        if is_copy:
            continue  # Nothing reads it, and it would double the weight of every post.
        try:
            tags += 0 if _is_slight(page, start, end) else _check(view[start:end], _POST)
        except _Exceeded:
            yield LEFT_OUT.encode()
        else:
            yield view[start:end]
        _check_tags(tags, _PAGE)
    yield view[done:]


def _is_slight(page: bytes | bytearray, start: int, end: int) -> bool:
    """Like most bodies, it has too few bytes and tags to pass any limit."""
    return end - start < MAX_POST_TAGS and page.count(b"<", start, end) < MAX_POST_DEPTH // 2


def _bodies(page: bytes | bytearray) -> Iterator[tuple[int, int, bool]]:
    """Found by counting `div` tags, which needs no parser: the board escapes every "<" that a member types."""
    start = depth = bodies = 0
    is_copy = False
    for count, tag in enumerate(_DIV.finditer(page)):
        if count > _MOST_DIV_TAGS:
            raise _Exceeded(f"has more than {MAX_PAGE_TAGS:,} tags")
        if depth:
            depth += -1 if tag["end"] else 1
            if not depth:
                yield start, tag.start(), is_copy
        elif tag["body"]:
            bodies, is_copy = bodies + 1, tag["copy"] is not None
            if bodies > MAX_PAGE_POSTS:
                raise _Exceeded(f"has more than {MAX_PAGE_POSTS:,} posts")
            start, depth = tag.end() + page[tag.end() : tag.end() + _LONGEST_OPENING].find(b">") + 1, 1


def _check(view: memoryview, limits: _Limits) -> int:
    """Returns how many tags there are."""
    _check_size(len(view), limits)
    html = bytes(view)
    # The parser does not report stray end tags, though each costs it a walk through the open ones.
    _check_tags(html.count(b"<") // 3, limits)
    gauge = _Gauge(limits)
    parser = etree.HTMLParser(target=gauge, encoding="utf-8", huge_tree=True)
    for start in range(0, len(html) + 1, _CHUNK):
        parser.feed(html[start : start + _CHUNK] or b" ")
    parser.close()
    return gauge.tags


def _check_size(size: int, limits: _Limits) -> None:
    if size > limits.size:
        raise _Exceeded(f"is larger than {limits.size // 2**20} MiB")


def _check_tags(count: int, limits: _Limits) -> None:
    if count > limits.tags:
        raise _Exceeded(f"has more than {limits.tags:,} tags")


class _Gauge:
    """Hears from the parser what tree it would build, and builds none."""

    def __init__(self, limits: _Limits) -> None:
        self.tags = 0
        self._limits = limits
        self._depth = 0
        self._attributes = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.tags += 1
        self._depth += 1
        # The tree keeps each word of a class apart, so a long list of them weighs like many attributes.
        if attributes:
            self._attributes += len(attributes) + "".join(attributes.values()).count(" ") // 4
        _check_tags(self.tags, self._limits)
        if self._depth > self._limits.depth:
            raise _Exceeded(f"nests its tags more than {self._limits.depth} deep")
        if self._attributes > _ATTRIBUTES_PER_TAG * self._limits.tags:
            raise _Exceeded(f"has more than {_ATTRIBUTES_PER_TAG * self._limits.tags:,} attributes")

    def end(self, tag: str) -> None:
        self._depth -= 1

    def comment(self, text: str) -> None:
        self.tags += 1
        _check_tags(self.tags, self._limits)

    def close(self) -> None:
        """The parser asks for it."""
