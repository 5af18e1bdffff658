"""Any other board, read as a guest from what the configuration says of its pages and links."""

from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from urllib.parse import urljoin

from conteur.boards.board import Abilities, Account, BoardError
from conteur.boards.custom.patterns import LinkPattern
from conteur.boards.http import Page
from conteur.boards.web import dates
from conteur.boards.web.base import WebBoard
from conteur.boards.web.skin import SELECTORS, Skin, first
from conteur.boards.web.topic_page import Now, TopicReader
from conteur.clock import Clock
from conteur.errors import UserError

_LINKS = {"topic_link": {"topic"}, "post_link": {"post"}, "page_link": {"topic", "page"}}
_REQUIRED = ("topic_link", "post_link", "post", "author", "date", "body", "current_page")


class _Reader(TopicReader):
    skin = Skin(post="", body="", author="", date="")

    def __init__(self, account: Account, links: dict[str, LinkPattern]) -> None:
        selectors = {name: value for name, value in account.selectors.items() if name not in _LINKS}
        super().__init__(replace(account, selectors=selectors))
        self._links = links

    def pager(self, page: Page) -> tuple[int, dict[int, str]]:
        number, links = super().pager(page)
        links |= self._patterned_links(page)
        has_pager = first(page.soup, self.skin.current_page) is not None
        if not has_pager and set(links) - {1}:
            raise BoardError(f"The page lacks its own number (current_page: {self.skin.current_page}).")
        return number, links

    def zone(self, page: Page, language: str | None) -> tzinfo:
        if not self.skin.clock:
            return super().zone(page, language)
        clock = first(page.soup, self.skin.clock)
        shown = clock and dates.zone_of_clock(clock.get_text(" "), page.served_at, language, self.account.date_format)
        if not shown:
            raise BoardError(f"The page lacks the present date and time ({self.skin.clock}). Set the board's timezone.")
        return shown

    def time_in_words(self, text: str, now: Now) -> tuple[datetime, timedelta]:
        if not (self.account.timezone or self.skin.clock):
            raise BoardError("The page's times have no zone. Set the board's timezone to the one that visitors see.")
        return super().time_in_words(text, now)

    def _patterned_links(self, page: Page) -> dict[int, str]:
        """These need no number for a text, so "Last" counts too."""
        if (pattern := self._links.get("page_link")) is None:
            return {}
        topic_id = (self._links["topic_link"].numbers_in(page.url) or pattern.numbers_in(page.url)).get("topic")
        found = (pattern.numbers_in(url) for url in _links_on(page))
        numbers = {int(each["page"]) for each in found if each and each["topic"] == topic_id}
        return {number: urljoin(self.account.url, pattern.filled(topic=topic_id, page=number)) for number in numbers}


class Custom(WebBoard):
    title = "Custom board"
    defaults = Abilities("bbcode", 10_000, timedelta(seconds=30), writes=False)

    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        given = account.selectors
        if unknown := [name for name in given if name not in (*_LINKS, *SELECTORS)]:
            raise UserError(
                f"There is no selector named {unknown[0]!r}. Choose among: {', '.join((*_LINKS, *SELECTORS))}."
            )
        missing = [name for name in _REQUIRED if not given.get(name)]
        missing += [] if given.get("page_link") or given.get("pages") else ["page_link or pages"]
        if missing:
            raise UserError(f"A custom board needs these selectors in a config: {', '.join(missing)}.")
        self._links = {name: LinkPattern(name, given[name], places) for name, places in _LINKS.items() if name in given}
        self.reader = _Reader(account, self._links)

    def topic_in(self, url: str) -> str | None:
        found = (self._links[name].numbers_in(url) for name in ("topic_link", "page_link") if name in self._links)
        return next((numbers["topic"] for numbers in found if numbers), None)

    def topic_url(self, topic_id: str) -> str:
        return self.session.http.url(self._links["topic_link"].filled(topic=topic_id))

    def post_url(self, post_id: str) -> str:
        return self.session.http.url(self._links["post_link"].filled(post=post_id))

    def topic_link(self, written: str) -> str | None:
        link = written.strip().replace("&amp;", "&")
        if topic_id := self.topic_in(link):
            return self.topic_url(topic_id)
        numbers = self._links["post_link"].numbers_in(link)
        return self.post_url(numbers["post"]) if numbers else None

    def find_topic(self, url: str) -> str:
        self.check_host(url)
        if self.topic_in(url) is None and (post_link := self.topic_link(url)):
            return self._topic_of(post_link)
        return super().find_topic(url)

    def _topic_of(self, post_link: str) -> str:
        """Where the board does not redirect to it, the topic is one that the page links to and that has this post."""
        page = self.session.fetch(post_link)
        self.check_topic(page)
        oldest = min((entry.post.id for entry in self.reader.entries(page)), key=int)
        linked = Counter(filter(None, map(self.topic_in, _links_on(page))))
        for topic_id in filter(None, [self.topic_in(page.url), *(each for each, _ in linked.most_common(1))]):
            if any(post.id == oldest for post in self.read_topic(topic_id, oldest).posts):
                return topic_id
        raise BoardError("That post's page does not tell which topic it is in. Give a link to the topic.")


def _links_on(page: Page) -> list[str]:
    """Once the posts have been read, those that members wrote are no longer on the page."""
    return ["/" + str(link["href"]) for link in page.soup.select("a[href], link[href]")]
