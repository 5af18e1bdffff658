"""The `Board` and `Inspector` protocols, put together from the parts beside this file."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import urljoin

from conteur.boards.board import (
    Abilities,
    Account,
    Group,
    Inbox,
    Listed,
    Member,
    Post,
    Posted,
    PrivateMessage,
    Profile,
    Refused,
    TopicUnavailable,
)
from conteur.boards.http import Page
from conteur.boards.links import post_in
from conteur.boards.mybb import forums, groups, members, merging
from conteur.boards.mybb.editor import editor_in
from conteur.boards.mybb.folders import Folders
from conteur.boards.mybb.messages import Messages
from conteur.boards.mybb.page import id_in, notice_in, variable
from conteur.boards.mybb.posting import Posting
from conteur.boards.mybb.reader import Reader, check_dated
from conteur.boards.mybb.session import MyBBSession, check_open
from conteur.boards.mybb.times import Times
from conteur.boards.web.base import WebBoard
from conteur.boards.web.pieces import MEMBERS_ONLY, require
from conteur.boards.web.proof import is_older
from conteur.boards.web.topic_page import TopicPage
from conteur.clock import Clock
from conteur.phrases import Phrase


def _bytes_in(text: str) -> int:
    return len(text.encode(errors="replace"))


class MyBB(WebBoard):
    title = "MyBB"
    tried_live = True
    defaults = Abilities(
        markup="mycode",
        max_length=65_535,
        flood_delay=timedelta(seconds=60),
        message_delay=timedelta(seconds=60),
        merges_posts=True,
        repeat_delay=timedelta(hours=5),
        measure=_bytes_in,
    )
    signs = re.compile(rb"""var my_post_key = |<div class="post_body[^>]* id="pid_""")
    session_class = MyBBSession
    reader_class = Reader

    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        # A text is still refused in the second in which the delay ends. Messages have a clock of their own.
        delay = self.abilities.flood_delay and self.abilities.flood_delay + timedelta(seconds=1)
        self.abilities = replace(self.abilities, flood_delay=delay, message_delay=delay)
        self._times = Times(self.session)
        self._posting = Posting(self.session, self.abilities, self._times)
        self._folders = Folders(self.session)
        self._messages = Messages(self.session, self.abilities, self.reader, self._folders)

    @classmethod
    def front_page(cls, page: Page) -> str | None:
        root = variable(page, "rootpath")
        return f"{root}/" if root and variable(page, "my_post_key") is not None else None

    def topic_in(self, url: str) -> str | None:
        return id_in(url.replace("&amp;", "&"), "tid", "thread")

    def topic_url(self, topic_id: str) -> str:
        return self.session.http.url("showthread.php", {"tid": topic_id})

    def post_url(self, post_id: str) -> str:
        return self.session.http.url("showthread.php", {"pid": post_id}) + f"#pid{post_id}"

    def page_url(self, topic_id: str, number: int, link: str | None) -> str:
        # The threaded mode, which can be the board's default, shows one post only.
        return self.session.http.url("showthread.php", {"tid": topic_id, "mode": "linear", "page": number})

    def check_topic(self, page: Page) -> None:
        if (notice := notice_in(page)) is None:
            return super().check_topic(page)
        check_open(self.session)
        # Only a missing right comes with a list of its possible reasons.
        if notice.find("ol") is None:
            raise TopicUnavailable(Phrase("The topic does not exist, or has been deleted."))
        raise TopicUnavailable(
            MEMBERS_ONLY if self.session.is_guest else Phrase("The account has no access to the topic's forum.")
        )

    def find_topic(self, url: str) -> str:
        self.check_host(url)
        if self.topic_in(url) is None and (post_id := post_in(url)):
            page = self.session.fetch(self.post_url(post_id))
            self.check_topic(page)
            # A thread's page has no canonical address.
            link = require(page.soup, "td.thead a[href*='tid='], .thread_tools a[href*='tid=']", "the topic's id")
            url = urljoin(page.url, str(link["href"]))
        return super().find_topic(url)

    def topic_page(self, topic_id: str, number: int, link: str | None) -> TopicPage:
        page = self.session.fetch(self.page_url(topic_id, number, link))
        self.check_topic(page)
        read = self.reader.read(page)
        return replace(read, entries=self._times.dated(read.entries, page))

    def saved_posts(self, page: Page) -> list[Post]:
        posts = super().saved_posts(page)
        for post in posts:
            check_dated(post)
        return posts

    def shows(self, html: str, text: str) -> bool:
        return merging.shows(html, text)

    def preview(self, topic_id: str, text: str) -> str | None:
        return self._posting.preview(self.reader, topic_id, text)

    def reply(self, topic_id: str, text: str) -> Posted:
        page = self._posting.reply_page(topic_id)
        form = editor_in(page)
        if form is None:
            # A closed thread, one that is gone and a board under maintenance look alike here. Its own page tells.
            self.read_latest(topic_id)
            raise Refused("The board does not allow the reply: the topic is locked, or the account may not post.")
        return self._posting.reply(page, form, text)

    def edit(self, post_id: str, text: str) -> None:
        self._posting.edit(post_id, text)

    def find_reply(self, topic_id: str, text: str, since: datetime, exclude: Collection[str]) -> Posted | None:
        me, tried_at = self.me(), self.session.board_time(since)
        entries = self.read_back(topic_id, lambda entry: entry.public and is_older(entry.post, tried_at)).entries
        return merging.find_reply(entries, me, text, tried_at, exclude, lambda: self.preview(topic_id, text))

    def list_inbox(self) -> Inbox:
        return self._folders.list_inbox()

    def read_message(self, message_id: str) -> PrivateMessage | None:
        return self._messages.read(message_id)

    def make_room(self, message_ids: Collection[str]) -> None:
        self._folders.make_room(message_ids)

    def send_message(self, member_id: str, subject: str, text: str) -> str:
        return self._messages.send(member_id, subject, text)

    def find_message(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        return self._messages.find(member_id, text, since, exclude)

    def find_member(self, name: str) -> Member | None:
        return members.find_member(self.session, name)

    def read_profile(self, member_id: str) -> Profile:
        return members.read_profile(self.session, member_id)

    def write_profile(self, member_id: str, field: str, value: str) -> None:
        members.write_profile(self.session, member_id, field, value)

    def list_topics(self, forum_id: str) -> list[Listed]:
        return forums.list_topics(self.session, forum_id)

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        return self._posting.start_topic(forum_id, title, text)

    def move_topics(self, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
        forums.move_topics(self.session, forum_id, topic_ids, to_forum_id)

    def read_group(self, group_id: str) -> Group:
        return groups.read(self.session, group_id)

    def add_to_group(self, group_id: str, member_ids: Collection[str]) -> None:
        groups.add(self.session, group_id, member_ids)

    def remove_from_group(self, group_id: str, member_ids: Collection[str]) -> None:
        groups.remove(self.session, group_id, member_ids)

    def may_reply(self, topic_id: str) -> bool:
        return editor_in(self._posting.reply_page(topic_id)) is not None

    def may_start_topic(self, forum_id: str) -> bool:
        return self._posting.topic_form(forum_id) is not None

    def may_send_messages(self) -> bool:
        return self._messages.form() is not None

    def takes_messages(self, member_id: str) -> bool:
        return members.takes_messages(self.session, member_id)

    def inbox_limit(self) -> int | None:
        """The board shows only a rounded share of it."""
        return None

    def guest_can_read(self, forum_id: str) -> bool:
        return forums.lists_topics(self.guest.get("forumdisplay.php", fid=forum_id))

    def check_field(self, member_id: str, field: str) -> None:
        members.field_form(self.session, member_id, field)
