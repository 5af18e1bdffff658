"""A topic as any visitor sees it: from the board, with no account, or from a saved page."""

import re
from collections.abc import Callable
from urllib.parse import urljoin

from bs4 import Tag

from conteur.boards.board import BoardError, Post, PublicTopic, TopicUnavailable
from conteur.boards.http import Http, Page, number_in, parse_html
from conteur.boards.phpbb import topics
from conteur.boards.phpbb.page import own_text
from conteur.boards.phpbb.topic_page import Entry, read_saved_page
from conteur.clock import Clock

LONGEST_HEAD = 200_000
PAUSE_SECONDS = 0.3
"""Between two pages, so that a long topic is no burden on the board."""


def read_public_topic(
    url: str, clock: Clock, far_enough: Callable[[Post], bool], progress: Callable[[int, int | None], None]
) -> PublicTopic:
    guest = _Guest(url, clock, progress)

    def is_far_enough(entry: Entry) -> bool:
        return far_enough(entry.post)

    topic_id = number_in(url, "t") or topics.find_topic(guest, url)
    posts = [entry.post for entry in topics.read_back(guest, topic_id, is_far_enough).entries if entry.public]
    return PublicTopic(posts, _links(guest.http.base_url), guest.language, None if any(map(far_enough, posts)) else 0)


def read_saved_topic(content: bytes) -> PublicTopic:
    posts = read_saved_page(content)
    # What is needed here comes before the first post, and the whole page has been parsed once already.
    head = parse_html(re.split(rb"<div id=[\"']?p\d", content[:LONGEST_HEAD], maxsplit=1)[0])
    link = head.select_one("link[rel=canonical][href], h2.topic-title a[href]")
    address = str(link["href"]) if link else ""
    offset = int(number_in(address, "start") or 0) if address else None
    return PublicTopic(posts, _links(address), _language(head), offset)


class _Guest:
    def __init__(self, url: str, clock: Clock, progress: Callable[[int, int | None], None]) -> None:
        self.http = Http(urljoin(url, "."), clock)
        self.language: str | None = None
        self._clock, self._progress = clock, progress
        self._seen: set[str] = set()

    def get(self, path: str, **query: str | int) -> Page:
        if self._seen:
            self._clock.sleep(PAUSE_SECONDS)
        page = self.http.get(self.http.url(path, query))
        self._seen |= {str(post["id"]) for post in page.soup.select("div.post[id]")}
        if not self._seen and page.soup.find("form", id="login"):
            raise TopicUnavailable("Only members can read this topic. Save its pages in your browser, and give those.")
        if page.status == 403:
            raise BoardError("The board turns this program away. Save the pages from your browser, and give those.")
        self.language = _language(page.soup)
        counter = page.soup.select_one(".pagination")
        total = re.search(r"\d+", own_text(counter)) if counter else None
        self._progress(len(self._seen), int(total[0]) if total else None)
        return page


def _links(address: str) -> Callable[[str], str]:
    return lambda post_id: urljoin(address, f"viewtopic.php?p={post_id}#p{post_id}")


def _language(soup: Tag) -> str | None:
    html = soup.find("html", lang=True)
    return str(html["lang"])[:2].lower() if html else None
