"""Discourse, read as a guest."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from urllib.parse import urlencode, urljoin

from conteur.boards.board import Abilities, Account, BoardError, Progress, PublicTopic, TopicUnavailable, UnexpectedPage
from conteur.boards.discourse.answers import NUMBERS_PER_TOPIC, SKIN, Row, preloaded_topic, read_answer
from conteur.boards.http import Page
from conteur.boards.tree import parse_html
from conteur.boards.web.base import WebBoard
from conteur.boards.web.paging import DISJOINTED, Reading
from conteur.boards.web.pieces import MEMBERS_ONLY, language_of
from conteur.boards.web.topic_page import Entry
from conteur.clock import Clock

CHUNK = 20
CACHED_FOR = timedelta(minutes=1)
"""How old an answer to a guest may be."""
_TOPIC = re.compile(r"/t/(?:[^/?#]*[^/?#0-9][^/?#]*/)?([0-9]{1,11})(?=[/?#.]|$)")
_SHORT_LINK = re.compile(r"/p/([0-9]{1,18})\b")
_GENERATOR = re.compile(rb"""<meta name=["']?generator["']? content=["']Discourse""")


class Discourse(WebBoard):
    title = "Discourse"
    defaults = Abilities("markdown", 32_000, timedelta(seconds=5), marker="bold", writes=False)
    signs = re.compile(rb'\A\s*\{.{0,2000}?"post_stream"|' + _GENERATOR.pattern, re.DOTALL)

    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        self._skin = SKIN.overridden(account.selectors)

    @classmethod
    def front_page(cls, page: Page) -> str | None:
        return cls.board_url(page.url) if cls.served(page.content) else None

    @classmethod
    def board_url(cls, topic_url: str) -> str:
        found = _TOPIC.search(topic_url) or _SHORT_LINK.search(topic_url)
        return topic_url[: found.start() + 1] if found else urljoin(topic_url, ".")

    def topic_in(self, url: str) -> str | None:
        found = _TOPIC.search(url)
        return str(int(found[1])) if found else None

    def topic_url(self, topic_id: str) -> str:
        return self.session.http.url(f"t/{topic_id}")

    def post_url(self, post_id: str) -> str:
        topic_id, number = divmod(int(post_id), NUMBERS_PER_TOPIC)
        return self.session.http.url(f"t/{topic_id}/{number}")

    def topic_link(self, written: str) -> str | None:
        if topic_id := self.topic_in(written.strip()):
            return self.topic_url(topic_id)
        short = _SHORT_LINK.search(written)
        return self.session.http.url(f"p/{short[1]}") if short else None

    def find_topic(self, url: str) -> str:
        self.check_host(url)
        if self.topic_in(url) is None and (short_link := self.topic_link(url)):
            page = self.session.http.peek(short_link)
            self.check_topic(page)
            url = page.location or url
        return super().find_topic(url)

    def check_topic(self, page: Page) -> None:
        if page.status == 403:
            raise TopicUnavailable(MEMBERS_ONLY)
        super().check_topic(page)

    def read_back(self, topic_id: str, far_enough: Callable[[Entry], bool], watch: Progress | None = None) -> Reading:
        """Earlier posts are asked for by id or by number, so a deletion meanwhile hides no other."""
        page = self._fetch(f"t/{topic_id}/last.json")
        topic = read_answer(page.content)
        rows, stream = topic.post_stream.posts, topic.post_stream.stream
        if not rows or (stream and stream[-1] not in {row.id for row in rows}):
            raise UnexpectedPage("The board's answer lacks the topic's last post (post_stream.posts).", page.content)
        seen = {row.id for row in rows}
        unread = None if stream is None else [each for each in stream if each not in seen]
        entries = chunk = self._entries(rows)
        while not any(each.public and far_enough(each) for each in chunk) and (query := _earlier(unread, entries[0])):
            if watch:
                watch(len(entries), topic.posts_count)
            answer = read_answer(self._fetch(f"t/{topic_id}/posts.json?{urlencode(query, doseq=True)}").content)
            chunk = self._entries(answer.post_stream.posts)
            if unread is not None:
                del unread[-CHUNK:]
            elif not chunk or int(chunk[-1].post.id) >= int(entries[0].post.id):
                raise BoardError(DISJOINTED)
            entries = chunk + entries
        return Reading(entries, page.as_of - CACHED_FOR, topic.closed or topic.archived, total=topic.posts_count)

    def read_saved(self, content: bytes, saved_at: datetime) -> PublicTopic:
        url, language = self.account.url, None
        if not content.lstrip().startswith(b"{"):
            soup = parse_html(content)
            link = soup.select_one("link[rel=canonical][href^=http]")
            url, language = url or (self.board_url(str(link["href"])) if link else ""), language_of(soup)
            content = preloaded_topic(content)
        answer = read_answer(content).post_stream
        if not answer.posts:
            raise UnexpectedPage("The board's answer lacks posts (post_stream.posts).", content)
        posts = [entry.post for entry in self._entries(answer.posts) if entry.public]
        post_url = Discourse(Account(url), self.clock).post_url if url else lambda post_id: ""
        return PublicTopic(posts, post_url, language, 0 if answer.posts[0].post_number == 1 else None)

    def _fetch(self, path: str) -> Page:
        page = self.session.fetch(self.session.http.url(path))
        self.check_topic(page)
        return page

    def _entries(self, rows: list[Row]) -> list[Entry]:
        return [row.entry(self._skin) for row in sorted(rows, key=lambda row: row.post_number)]


def _earlier(unread: list[int] | None, oldest: Entry) -> dict[str, object]:
    """The query for the posts before `oldest`. It is empty at the topic's beginning."""
    if unread is not None:
        return {"post_ids[]": unread[-CHUNK:]} if unread else {}
    number = int(oldest.post.id) % NUMBERS_PER_TOPIC
    return {"post_number": number, "asc": "false"} if number > 1 else {}
