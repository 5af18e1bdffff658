"""One page of a topic."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from bs4 import Tag

from conteur.boards.board import BoardError, Post
from conteur.boards.http import is_whole, number_in, parse_html
from conteur.boards.limits import within_limits
from conteur.boards.phpbb.body import take_body
from conteur.boards.phpbb.page import author_in, has_next_page, require


@dataclass(frozen=True)
class Entry:
    """A post as the account sees it, which may be more than others see."""

    post: Post
    held: bool
    deleted: bool

    @property
    def public(self) -> bool:
        return not (self.held or self.deleted)

    @property
    def place(self) -> tuple[datetime, int]:
        """The order in which the board lists posts."""
        return self.post.sent_at, int(self.post.id)


@dataclass(frozen=True)
class TopicPage:
    topic_id: str
    start: int
    """The offset that was served, which past the end is not the one asked for."""
    entries: list[Entry]
    """Oldest first, whichever way the page runs."""
    has_next: bool
    locked: bool


def read_topic_page(soup: Tag) -> TopicPage:
    entries = _entries(soup)
    link = require(soup, "h2.topic-title a[href]", "the topic's title")["href"]
    topic_id = number_in(link, "t")
    if topic_id is None:
        raise BoardError("The link in the topic's title lacks the topic's id (t=).")
    locked = soup.select_one(".action-bar a[href*='mode=reply'] .fa-lock") is not None
    return TopicPage(topic_id, int(number_in(link, "start") or 0), entries, has_next_page(soup), locked)


def read_saved_page(content: bytes) -> list[Post]:
    content = within_limits(content)
    entries = _entries(parse_html(content))
    if not is_whole(content):
        raise BoardError("The page is cut short: it lacks </html>.")
    return [entry.post for entry in entries if entry.public]


def _entries(soup: Tag) -> list[Entry]:
    found = soup.find_all("div", class_="post", id=re.compile(r"^p[0-9]{1,18}$"))
    # A post that a member draws inside his own is none.
    boxes = [box for box in found if not any(map(_is_a_body, box.parents))]
    if not boxes:
        raise BoardError("The page lacks posts (div.post), so it is not a page of a phpBB topic.")
    for box in boxes:
        # After a tag that was never closed, each post lies inside the one before and would lend it its marks.
        if any("post" in parent.get_attribute_list("class") for parent in box.parents):
            box.extract()
    return sorted(map(_entry, boxes), key=lambda entry: entry.place)


def _is_a_body(tag: Tag) -> bool:
    is_content = tag.name == "div" and tag.get_attribute_list("class") == ["content"]
    return is_content and any("post" in parent.get_attribute_list("class") for parent in tag.parents)


def _entry(box: Tag) -> Entry:
    html = take_body(require(box, "div.content", "a post's text"))
    byline = require(box, "p.author", "a post's author")
    post = Post(
        id=str(box["id"]).removeprefix("p"),
        author=author_in(byline),
        sent_at=_time(require(byline, "time[datetime]", "a post's time")),
        html=html,
        edit_marked=box.find("div", class_="notice") is not None,
    )
    held = box.find("p", class_="unapproved") is not None
    return Entry(post, held, deleted="deleted" in box.get_attribute_list("class"))


def _time(tag: Tag) -> datetime:
    try:
        return datetime.strptime(str(tag["datetime"]), "%Y-%m-%dT%H:%M:%S%z").astimezone(UTC)
    except (ValueError, OverflowError):
        raise BoardError("A post's time (time[datetime]) is not a date with a zone.") from None
