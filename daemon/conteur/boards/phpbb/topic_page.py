"""One page of a topic."""

import re
from dataclasses import dataclass

from bs4 import Tag

from conteur.boards.board import BoardError, Member
from conteur.boards.http import Page, number_in
from conteur.boards.phpbb.page import GUEST_ID
from conteur.boards.web import body
from conteur.boards.web.pieces import blaming, language_of, own_text, require
from conteur.boards.web.skin import Skin
from conteur.boards.web.topic_page import Entry, TopicReader

PROSILVER = Skin(
    post="div.post",
    body="div.content",
    author="p.author .username, p.author .username-coloured",
    date="p.author time[datetime]",
    edited="div.notice",
    code="div.codebox",
    # An attachment shows its count of views.
    ignore="div.inline-attachment",
    held="p.unapproved",
    deleted="div.post.deleted",
    locked=".action-bar a[href*='mode=reply'] .fa-lock",
    next_page=".pagination a[rel=next]",
)
_TAGS = body.bbcode_tags("b", "i", "u", "url", "quote", "color", "size", "code", "list", "*")


@dataclass(frozen=True)
class TopicPage:
    topic_id: str
    start: int
    """The offset that was served, which past the end is not the one asked for."""
    entries: list[Entry]
    """Oldest first, whichever way the page runs."""
    has_next: bool
    locked: bool
    language: str | None
    total: int | None


class Reader(TopicReader):
    skin = PROSILVER

    def by_offset(self, page: Page) -> TopicPage:
        soup, entries = page.soup, self.entries(page)
        with blaming(page):
            link = require(soup, "h2.topic-title a[href], h2 a[href*='viewtopic']", "the topic's title")["href"]
            topic_id = number_in(link, "t")
            if topic_id is None:
                raise BoardError("The link in the topic's title lacks the topic's id (t=).")
        counter = soup.find(class_="pagination")
        total = re.search(r"\d{1,9}", own_text(counter)) if counter else None
        start, count = int(number_in(link, "start") or 0), int(total[0]) if total else None
        return TopicPage(topic_id, start, entries, self.has_next(soup), self.is_locked(soup), language_of(soup), count)

    def entries(self, page: Page) -> list[Entry]:
        return sorted(super().entries(page), key=lambda entry: entry.place)

    def post_id(self, box: Tag) -> str | None:
        if self.skin.id or self.skin.post != PROSILVER.post:
            return super().post_id(box)
        found = re.fullmatch(r"p([0-9]{1,18})", str(box.get("id")))
        return found[1] if found else None

    def author(self, name: Tag, box: Tag) -> Member:
        link = name if name.name == "a" else name.find("a") or name
        # A guest, or a member who has since been deleted, has no profile to link to.
        return Member(number_in(link.get("href"), "u") or GUEST_ID, name.get_text())


def take_body(content: Tag) -> str:
    return body.take_body(content, PROSILVER)


def shows(html: str, bbcode: str) -> bool:
    return body.shows(html, bbcode, _TAGS)
