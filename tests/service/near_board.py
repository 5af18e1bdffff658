"""A practice board that the real adapter reaches with no socket, and whose pages it parses only once each.

The tests of the adapter, and those that start another process, go the whole way. One of them plays the demo on both
kinds of board and compares the games.
"""

import re
from contextlib import nullcontext
from email.utils import format_datetime
from functools import cached_property, lru_cache
from types import SimpleNamespace

import requests

from conteur.boards.http import USER_AGENT, Http, Page, parse_html
from conteur.boards.limits import within_limits
from conteur.boards.phpbb import folders, session, topics
from conteur.boards.phpbb import page as pages
from conteur.boards.web import session as web_session
from conteur.practice.board import PracticeBoard

_OPEN = {}
_UNCHECKED_ID = re.compile(rb"(mode=(?:logout|compose))&amp;sid=\w+")
_TOKEN = re.compile(rb'name="(creation_time|form_token)" value="(\w+)"')
_FORM_OR_NOTICE = re.compile(rb'<form id="(viewfolder|postform|login)"|<div id="message">')
"""Only these pages share a tree. Reading a post, a message or a profile changes the tree that it is in."""
_remembered = lru_cache(maxsize=512)


class NearBoard(PracticeBoard):
    def __enter__(self):
        _OPEN[self.url] = self
        return super().__enter__()

    def __exit__(self, *exception):
        del _OPEN[self.url]
        super().__exit__(*exception)


class _Wire:
    """Does the work of `requests` and of the board's server."""

    def __init__(self, board):
        self.board, self.cookies = board, {}

    def request(self, _method, url, data, **_):
        board = self.board
        response = board.respond("/" + url.removeprefix(board.url), data or "", self.cookies.get("sid", ""), USER_AGENT)
        if response is None:
            raise requests.ConnectionError
        answer, self.cookies["sid"] = response
        headers = {"Date": format_datetime(board.now(), usegmt=True)}
        if answer.location is not None:
            headers["Location"] = board.url + answer.location
        content = answer.html.encode(errors="replace")
        return nullcontext(
            SimpleNamespace(
                status_code=answer.status, headers=headers, content=content, iter_content=lambda size: iter([content])
            )
        )


class _NearHttp(Http):
    def __init__(self, url, clock):
        super().__init__(url, clock)
        self._session = _Wire(_OPEN[url])

    def _check_address(self, url):
        if not url.startswith(self.base_url):
            super()._check_address(url)

    def _read(self, *arguments):
        return _KnownPage(**vars(super()._read(*arguments)))

    def _download(self, response, started):
        return response.content

    def _within_limits(self, content):
        return content if _fits(_essence(content)) else within_limits(content)


class _KnownPage(Page):
    @cached_property
    def essence(self):
        return _essence(self.content)

    @cached_property
    def _own_tree(self):
        return parse_html(self.content)

    @property
    def soup(self):
        if not _FORM_OR_NOTICE.search(self.content) or b'<div class="content">' in self.content:
            return self._own_tree
        tree, token_fields = _tree(self.essence)
        for field, (_, value) in zip(token_fields, _TOKEN.findall(self.content), strict=True):
            field["value"] = value.decode()
        return tree


@lru_cache(maxsize=1)
def _essence(content):
    """Without what differs at each visit."""
    return _TOKEN.sub(rb'name="\1" value=""', _UNCHECKED_ID.sub(rb"\1", content))


@_remembered
def _fits(essence):
    return within_limits(essence) == essence


@_remembered
def _tree(essence):
    tree = parse_html(essence)
    return tree, tree.find_all("input", attrs={"name": ["creation_time", "form_token"]})


def _once_a_page(read):
    """For a function whose answer follows from the page's status and essence alone."""
    answers = {}

    def read_once(page, *more):
        if not isinstance(page, _KnownPage):
            return read(page, *more)
        if (key := (page.status, hash(page.essence))) not in answers:
            answers[key] = read(page, *more)
        return answers[key]

    return read_once


# For any other board, these change nothing.
web_session.Http = lambda url, clock: (_NearHttp if url in _OPEN else Http)(url, clock)
session.is_logged_in = _once_a_page(pages.is_logged_in)
topics._read = _once_a_page(topics._read)
folders._rows = _once_a_page(folders._rows)
folders._total = _once_a_page(folders._total)
