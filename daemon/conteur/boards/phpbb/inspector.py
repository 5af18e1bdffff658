"""Recognising a phpBB, and trying an account's rights on it."""

import re
from datetime import timedelta
from urllib.parse import urljoin

from conteur.boards.board import Account, Topic
from conteur.boards.http import Http, Page
from conteur.boards.phpbb import profiles, topics
from conteur.boards.phpbb.adapter import PhpBB
from conteur.boards.phpbb.editor import editor_in
from conteur.clock import Clock


def front_page(page: Page) -> str | None:
    """The board's address, if a phpBB served this page to a guest. It holds where topics' addresses are rewritten."""
    base = page.soup.select_one("base[href]")
    here = urljoin(page.url, str(base["href"])) if base else page.url
    for link in page.soup.select("a[href*='ucp.php?mode=login'], form[action*='ucp.php?mode=login']"):
        # Anybody can put such a link in a post.
        if link.find_parent("div", class_="post") is None:
            return urljoin(urljoin(here, str(link.get("href") or link["action"])), ".")
    return None


class PhpBBInspector(PhpBB):
    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        self._guest = Http(account.url, clock)

    def clock_lead(self) -> timedelta:
        return self._session.http.skew

    def read_latest(self, topic_id: str) -> Topic:
        reading = topics.read_back(self._session, topic_id, lambda entry: True)
        return Topic([entry.post for entry in reading.entries if entry.public], reading.as_of, reading.locked)

    def may_reply(self, topic_id: str) -> bool:
        return editor_in(self._session.get("posting.php", mode="reply", t=topic_id)) is not None

    def may_start_topic(self, forum_id: str) -> bool:
        return editor_in(self._session.get("posting.php", mode="post", f=forum_id)) is not None

    def may_send_messages(self) -> bool:
        return editor_in(self._session.get("ucp.php", i="pm", mode="compose")) is not None

    def takes_messages(self, member_id: str) -> bool:
        form = editor_in(self._session.get("ucp.php", i="pm", mode="compose", u=member_id))
        return form is not None and form.value(f"address_list[u][{member_id}]") is not None

    def inbox_limit(self) -> int | None:
        lines = self._session.get("ucp.php", i="pm", folder="inbox").soup.select("form#viewfolder p")
        # As in "Folder is 4% full (2 out of 50 messages stored)", in any language.
        found = (re.search(r"%.*\(\D*\d+\D+(\d{1,9})\D*\)", line.get_text()) for line in lines[:1])
        return next((int(limit[1]) for limit in found if limit), None)

    def guest_can_read(self, forum_id: str) -> bool:
        page = self._guest.get(self._guest.url("viewforum.php", {"f": forum_id}))
        return page.soup.select_one(".action-bar .pagination") is not None

    def check_field(self, member_id: str, field: str) -> None:
        profiles.check_field(self._session, member_id, field)
