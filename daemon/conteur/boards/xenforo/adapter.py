"""XenForo 2, read as a guest."""

import re
from datetime import timedelta
from urllib.parse import urljoin

from bs4 import Tag

from conteur.boards.board import Abilities, Account, Member, TopicUnavailable
from conteur.boards.http import Page
from conteur.boards.web.base import WebBoard
from conteur.boards.web.pieces import MEMBERS_ONLY
from conteur.boards.web.skin import Skin
from conteur.boards.web.topic_page import TopicPage, TopicReader
from conteur.clock import Clock

_THREAD = re.compile(r"[/?]threads/(?:[^/?#]*\.)?([0-9]{1,18})(?=[/?&#]|$)")
_BEFORE_ROUTE = re.compile(r"(.*?/)(?:index\.php\?)?(?:threads/|posts/[0-9]|goto/post)")
_NO_MEMBER = "0"


class _Reader(TopicReader):
    skin = Skin(
        post="article.message--post, article.message--article",
        body=".message-body .bbWrapper",
        author=".message-name .username",
        date=".message-attribution-main time",
        edited=".message-lastEdit",
        held=".messageNotice--moderated",
        deleted=".messageNotice--deleted",
        quote=".bbCodeBlock--quote",
        code=".bbCodeBlock--code",
        ignore=".bbCodeBlock-title, .bbCodeBlock-expandLink, .bbCodeBlock--unfurl, .bbCodeSpoiler-button",
        locked=".blockStatus-message--locked",
        pages=".pageNav-main a",
        current_page=".pageNav-page--current",
        next_page="link[rel=next], a.pageNav-jump--next",
    )

    def author(self, name: Tag, box: Tag) -> Member:
        member = super().author(name, box)
        # Guests and deleted members all share one number.
        return Member(member.name, member.name) if member.id == _NO_MEMBER else member


class XenForo(WebBoard):
    title = "XenForo"
    defaults = Abilities("bbcode", 10_000, timedelta(seconds=30), writes=False)
    signs = re.compile(rb"""<html[^>]{0,500}\sid=["']?XF\b""")
    reader_class = _Reader

    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        self._addresses: dict[str, str] = {}
        """Each thread's own, with its title in it. Any other costs a redirect."""

    @classmethod
    def front_page(cls, page: Page) -> str | None:
        return cls.board_url(page.url) if cls.served(page.content) else None

    @classmethod
    def board_url(cls, topic_url: str) -> str:
        found = _BEFORE_ROUTE.match(topic_url)
        return found[1] if found else urljoin(topic_url, ".")

    def topic_in(self, url: str) -> str | None:
        found = _THREAD.search(url)
        return str(int(found[1])) if found else None

    def topic_url(self, topic_id: str) -> str:
        # This form works whether or not the board has friendly URLs.
        return self.session.http.url(f"index.php?threads/{topic_id}/")

    def post_url(self, post_id: str) -> str:
        return self.session.http.url(f"index.php?posts/{post_id}/")

    def check_topic(self, page: Page) -> None:
        if page.soup.select_one("html[data-template=login]"):
            raise TopicUnavailable(MEMBERS_ONLY)
        super().check_topic(page)

    def topic_page(self, topic_id: str, number: int, link: str | None) -> TopicPage:
        address = self._addresses.get(topic_id) or self.topic_url(topic_id)
        page = self.session.fetch(address + (f"page-{number}" if number > 1 else ""))
        self.check_topic(page)
        if thread := _THREAD.search(page.url):
            self._addresses[topic_id] = page.url[: thread.end()] + "/"
        return self.reader.read(page)
