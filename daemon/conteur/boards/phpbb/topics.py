"""Reading a topic across its pages.

It is read from the newest post backwards. The first page then shows the end of the topic, which dates the whole
reading and is all that an idle poll needs. Each further page must overlap the last, as offsets shift under a reader.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol
from urllib.parse import urlsplit

from conteur.boards.board import BoardError, TopicUnavailable
from conteur.boards.http import Http, Page, number_in
from conteur.boards.phpbb.page import is_notice
from conteur.boards.phpbb.topic_page import Entry, TopicPage, read_topic_page
from conteur.phrases import Phrase

MAX_FRUITLESS_PAGES = 20


class Visitor(Protocol):
    """A member or a guest."""

    http: Http

    def get(self, path: str, **query: str | int) -> Page: ...


@dataclass(frozen=True)
class Reading:
    entries: list[Entry]
    """Oldest first, with no gap, up to the topic's end."""
    as_of: datetime
    locked: bool


def read_back(session: Visitor, topic_id: str, far_enough: Callable[[Entry], bool]) -> Reading:
    """Stops at the page on which an entry is `far_enough`, or at the topic's beginning."""
    newest = _fetch(session, topic_id, start=0)
    first = page = _read(newest)
    entries = list(page.entries)
    while not any(map(far_enough, page.entries)):
        if not page.has_next or len(page.entries) < len(first.entries):
            if any(entry.held for entry in entries):
                # The account's held posts take up room on the pages but are not counted, so the oldest may fit on none.
                entries[:0] = _older(_read(_fetch(session, topic_id, start=0, direction="a")), entries[0])
            break
        page = _page_after(session, page, entries[0])
        entries[:0] = _older(page, entries[0])
    return Reading(entries, newest.as_of, first.locked)


def find_topic(session: Visitor, url: str) -> str:
    """The link is only taken apart. The request goes to the board's own address."""
    if _host(url) != _host(session.http.base_url):
        raise TopicUnavailable(f"The link does not lead to this board, which is at {_host(session.http.base_url)}.")
    for name in ("t", "p"):
        if number := number_in(url.strip(), name):
            return _read(session.get("viewtopic.php", **{name: number}, st=0)).topic_id
    raise TopicUnavailable(Phrase("The link names no topic or post. It should look like viewtopic.php?t=123."))


def check_available(page: Page) -> None:
    if page.status == 404:
        raise TopicUnavailable(Phrase("The topic does not exist, or has been deleted."))
    if page.status == 403:
        raise TopicUnavailable(Phrase("The account has no access to the topic's forum."))
    if page.soup.find("form", id="login_forum"):
        raise TopicUnavailable(Phrase("The topic's forum asks for a password of its own."))


def _page_after(session: Visitor, page: TopicPage, oldest: Entry) -> TopicPage:
    """A page that joins on to `oldest`, and either goes further back or is the last."""
    start = page.start + len(page.entries) - 1
    for _ in range(MAX_FRUITLESS_PAGES):
        page = _read(_fetch(session, page.topic_id, start))
        if page.start > 0 and page.entries[-1].place < oldest.place:
            # Posts were deleted and the rest moved up: some may have slipped between the two pages.
            start = page.start - 1
        elif _older(page, oldest) or not page.has_next:
            return page
        else:
            start = page.start + max(1, len(page.entries) - 1)
    raise BoardError("The topic's pages do not join up, so posts could be missed.")


def _older(page: TopicPage, than: Entry) -> list[Entry]:
    return [entry for entry in page.entries if entry.place < than.place]


def _fetch(session: Visitor, topic_id: str, start: int, direction: str = "d") -> Page:
    # All posts, by time: left unsaid, each of the three comes from the account's preferences.
    return session.get("viewtopic.php", t=topic_id, st=0, sk="t", sd=direction, start=start)


def _read(page: Page) -> TopicPage:
    check_available(page)
    if is_notice(page):
        raise BoardError(Phrase("The board shows a notice in place of the topic. It may be closed for maintenance."))
    return read_topic_page(page.soup)


def _host(url: str) -> str:
    try:
        return (urlsplit(url.strip()).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
