"""Addresses, topics, members' names and the board's time zone: all that needs no write."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cached_property
from urllib.parse import urlencode, urljoin

from bs4 import Tag

from conteur.boards.board import Abilities, Account, Member, NotAllowed, TopicUnavailable, UnexpectedPage
from conteur.boards.forumotion.page import MEMBER_LINK, member_id_in, path_of, says, text_in
from conteur.boards.forumotion.reader import TOPIC_PATH, Reader
from conteur.boards.forumotion.session import ForumotionSession
from conteur.boards.http import Page, number_in
from conteur.boards.web.base import WebBoard
from conteur.boards.web.dates import zone_of_clock
from conteur.boards.web.pieces import check_status
from conteur.boards.web.profiles import same_name
from conteur.boards.web.skin import first
from conteur.clock import Clock
from conteur.phrases import Phrase

_CLOCK = re.compile(r"heure actuelle|hora actual|current date/time|time now is", re.IGNORECASE)
_GONE = re.compile(r"n.existe pas|aucun message|no existe|no hay mensajes|does not exist|no posts exist", re.IGNORECASE)
_CLOSED = re.compile(r"(?:désolé|lo sentimos|sorry)\W+(?:mais |pero |but )?(?:seuls|s[oó]lo|only)", re.IGNORECASE)
_MORE_MEMBERS = re.compile(r"^/memberlist\?.*\bstart=([0-9]{1,9})")


def _measure(text: str) -> int:
    """At its longest: a forum in an old charset is sent `&#N;` for what that lacks."""
    return max(len(text.encode(errors="replace")), len(text.encode("cp1252", "xmlcharrefreplace")))


class Reading(WebBoard):
    title = "Forumotion"
    defaults = Abilities("forumotion", 30_000, timedelta(seconds=15), measure=_measure)
    signs = re.compile(rb"""_userdata\[["']session_logged_in["']\]\s*=|class="[^"<>]*\bpost--[0-9]""")
    session_class = ForumotionSession
    session: ForumotionSession

    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        self._hour: datetime | None = None
        self._zone: tzinfo | None = None
        self._ids: dict[str, str] = {}

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.account, self.identify, self.zone_at)

    @classmethod
    def front_page(cls, page: Page) -> str | None:
        scripts = " ".join(script.get_text() for script in page.soup.select("script"))
        return cls.board_url(page.url) if cls.served(scripts.encode()) else None

    @classmethod
    def board_url(cls, topic_url: str) -> str:
        return urljoin(topic_url, "/")

    def topic_in(self, url: str) -> str | None:
        if found := TOPIC_PATH.match(path := path_of(url)):
            return found[1]
        return number_in(url, "t") if path.startswith("/viewtopic") else None

    def topic_url(self, topic_id: str) -> str:
        return self.session.http.url(f"t{topic_id}-topic")

    def post_url(self, post_id: str) -> str:
        return f"{self.session.http.url('viewtopic', {'p': post_id})}#{post_id}"

    def check_topic(self, page: Page) -> None:
        """The board explains with HTTP 200. A page that explains nothing is left for the reader to find fault with."""
        check_status(page)
        if first(page.soup, self.account.selectors.get("post", "[class*='post--']")):
            return
        if path_of(page.url) == "/login" or says(page, _CLOSED):
            raise TopicUnavailable(Phrase("The account has no access to the topic's forum."))
        if says(page, _GONE):
            raise TopicUnavailable(Phrase("The topic does not exist, or has been deleted."))

    def find_member(self, name: str) -> Member | None:
        wanted = " ".join(name.split())
        if not wanted:
            return None
        self.me()
        query = urlencode({"username": wanted}, encoding=self.session.charset, errors="xmlcharrefreplace")
        start = self.session.fetch(f"{self.session.http.url('memberlist')}?{query}")
        if not start.soup.select_one("form[action*=memberlist]"):
            raise NotAllowed(
                Phrase("The account may not view profiles, so it cannot tell members apart. Give it that permission.")
            )
        for page in self.session.all_pages(start, _MORE_MEMBERS):
            for link in page.soup.select(f"td {MEMBER_LINK}, [class*=member] {MEMBER_LINK}"):
                if same_name(text_in(link), wanted) and (number := member_id_in(link)):
                    return Member(number, text_in(link))
        return None

    def name_of(self, member_id: str) -> str | None:
        """Forms ask for a name. The one for a message to him has it filled in, whatever the theme."""
        page = self.session.get("privmsg", mode="post", u=member_id)
        box = page.soup.select_one("form[name=post] input[name^=username]")
        return str(box.get("value", "")) or None if box else None

    def identify(self, name: str, around: Tag) -> Member:
        """Where names are not links the list of members gives the number, so that a member has one id everywhere."""
        for link in (around, *around.select("a[href]")):
            if text_in(link) == name and (number := member_id_in(link)):
                return Member(number, name)
        if name not in self._ids:
            member = None if self.session.is_guest else self.find_member(name)
            self._ids[name] = member.id if member else f"name:{name}"
        return Member(self._ids[name], name)

    def zone_at(self, page: Page) -> tzinfo:
        """From the clock on the front page. Clocks change on the hour, so it is read again in each."""
        if self.account.timezone or not page.url:
            return self.account.timezone or UTC
        hour = page.served_at.replace(minute=0, second=0, microsecond=0)
        if self._zone is None or hour != self._hour:
            self._zone, self._hour = self._read_clock(), hour
            self._ids.clear()
        return self._zone

    def _read_clock(self) -> tzinfo:
        front = self.session.get("")
        # A portal or a page of the administrator's own may stand in front of the list of forums.
        if not says(front, _CLOCK):
            front = self.session.get("forum")
        for text in front.soup.find_all(string=_CLOCK):
            if not text.find_parent("a") and (zone := zone_of_clock(str(text), front.served_at)):
                return zone
        if self.session.is_guest:
            return UTC
        raise UnexpectedPage(
            Phrase("The board shows no clock. Set its timezone in the configuration to that of the account."),
            front.content,
        )
