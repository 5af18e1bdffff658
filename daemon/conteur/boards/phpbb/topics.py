"""Reading a topic across its pages.

It is read from the newest post backwards. The first page then shows the end of the topic, which dates the whole
reading and is all that an idle poll needs. Each further page must overlap the last, as offsets shift under a reader.
"""

from collections.abc import Callable
from dataclasses import dataclass

from conteur.boards.board import BoardError, Progress, TopicUnavailable
from conteur.boards.http import Page, number_in
from conteur.boards.phpbb.page import is_notice
from conteur.boards.phpbb.topic_page import Reader, TopicPage
from conteur.boards.web.paging import DISJOINTED, Reading
from conteur.boards.web.pieces import MEMBERS_ONLY, check_status
from conteur.boards.web.session import Session
from conteur.boards.web.topic_page import Entry
from conteur.phrases import Phrase

MAX_FRUITLESS_PAGES = 20


@dataclass(frozen=True)
class Topics:
    session: Session
    reader: Reader

    def read_back(self, topic_id: str, far_enough: Callable[[Entry], bool], watch: Progress | None = None) -> Reading:
        """Stops at the page on which an entry is `far_enough`, or at the topic's beginning."""
        newest = self._fetch(topic_id, start=0)
        first = page = _read(newest, self.reader)
        entries = list(page.entries)
        while not any(map(far_enough, page.entries)):
            if not page.has_next or len(page.entries) < len(first.entries):
                if any(entry.held for entry in entries):
                    # The account's held posts take up room but are not counted, so the oldest may fit on no page.
                    entries[:0] = _older(_read(self._fetch(topic_id, 0, direction="a"), self.reader), entries[0])
                break
            if watch:
                watch(len(entries), first.total)
            page = self._page_after(page, entries[0])
            entries[:0] = _older(page, entries[0])
        return Reading(entries, newest.as_of, first.locked, first.language, first.total)

    def find_topic(self, url: str) -> str:
        for name in ("t", "p"):
            if number := number_in(url.strip(), name):
                return _read(self.session.get("viewtopic.php", **{name: number}, st=0), self.reader).topic_id
        raise TopicUnavailable(Phrase("The link names no topic or post. It should look like viewtopic.php?t=123."))

    def _page_after(self, page: TopicPage, oldest: Entry) -> TopicPage:
        """A page that joins on to `oldest`, and either goes further back or is the last."""
        start = page.start + len(page.entries) - 1
        for _ in range(MAX_FRUITLESS_PAGES):
            page = _read(self._fetch(page.topic_id, start), self.reader)
            if page.start > 0 and page.entries[-1].place < oldest.place:
                # Posts were deleted and the rest moved up: some may have slipped between the two pages.
                start = page.start - 1
            elif _older(page, oldest) or not page.has_next:
                return page
            else:
                start = page.start + max(1, len(page.entries) - 1)
        raise BoardError(DISJOINTED)

    def _fetch(self, topic_id: str, start: int, direction: str = "d") -> Page:
        # All posts, by time: left unsaid, each of the three comes from the account's preferences.
        page = self.session.get("viewtopic.php", t=topic_id, st=0, sk="t", sd=direction, start=start)
        if self.session.is_guest and page.soup.find("form", id="login") and not page.soup.find("div", class_="post"):
            raise TopicUnavailable(MEMBERS_ONLY)
        if self.session.is_guest and page.status == 403:
            raise BoardError("The board turns this program away. Save the pages from your browser, and give those.")
        return page


def check_available(page: Page) -> None:
    check_status(page)
    if page.soup.find("form", id="login_forum"):
        raise TopicUnavailable(Phrase("The topic's forum asks for a password of its own."))


def _older(page: TopicPage, than: Entry) -> list[Entry]:
    return [entry for entry in page.entries if entry.place < than.place]


def _read(page: Page, reader: Reader) -> TopicPage:
    check_available(page)
    if is_notice(page):
        raise BoardError(Phrase("The board shows a notice in place of the topic. It may be closed for maintenance."))
    return reader.by_offset(page)
