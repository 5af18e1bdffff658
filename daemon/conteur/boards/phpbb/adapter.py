"""The `Board` protocol, put together from the parts beside this file."""

import re
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from urllib.parse import urljoin

from conteur.boards.board import (
    Abilities,
    Account,
    Group,
    Inbox,
    Listed,
    Member,
    Posted,
    PrivateMessage,
    Profile,
    Progress,
    PublicTopic,
)
from conteur.boards.http import number_in
from conteur.boards.phpbb import forums, members, profiles
from conteur.boards.phpbb.editor import Editor, measure
from conteur.boards.phpbb.folders import Folders
from conteur.boards.phpbb.groups import Groups
from conteur.boards.phpbb.messages import Messages
from conteur.boards.phpbb.posting import Posting
from conteur.boards.phpbb.session import Session
from conteur.boards.phpbb.topic_page import Reader, shows
from conteur.boards.phpbb.topics import Topics
from conteur.boards.web.base import WebBoard
from conteur.boards.web.paging import Reading
from conteur.boards.web.pieces import language_of, saved_page
from conteur.boards.web.skin import first
from conteur.boards.web.topic_page import Entry
from conteur.clock import Clock

DEFAULT_FLOOD_DELAY = timedelta(seconds=15)
DEFAULT_MAX_LENGTH = 60_000


class PhpBB(WebBoard):
    title = "phpBB"
    tried_live = True
    defaults = Abilities("bbcode", DEFAULT_MAX_LENGTH, DEFAULT_FLOOD_DELAY, measure=measure)
    signs = re.compile(rb"""<body id=["']?phpbb["']? class=["']nojs|<a href="[^"<>]*viewtopic\.php\?[^"<>]*#p\d""")
    session_class = Session
    reader_class = Reader
    session: Session
    reader: Reader

    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        editor = Editor(self.session, self.abilities)
        self._topics = Topics(self.session, self.reader)
        self._posting = Posting(self.session, editor, self._topics)
        self._folders = Folders(self.session)
        self._messages = Messages(self.session, editor, self._folders)
        self._groups = Groups(self.session)

    def find_member(self, name: str) -> Member | None:
        return members.find_member(self.session, name)

    def topic_link(self, written: str) -> str | None:
        for key in ("t", "p"):
            if number := number_in(written.strip().replace("&amp;", "&"), key):
                return self.session.http.url("viewtopic.php", {key: number})
        return None

    def find_topic(self, url: str) -> str:
        self.check_host(url)
        return self._topics.find_topic(url)

    def post_url(self, post_id: str) -> str:
        return self.session.http.url("viewtopic.php", {"p": post_id}) + f"#p{post_id}"

    def read_back(self, topic_id: str, far_enough: Callable[[Entry], bool], watch: Progress | None = None) -> Reading:
        return self._topics.read_back(topic_id, far_enough, watch)

    def topic_in(self, url: str) -> str | None:
        return number_in(url, "t")

    def read_saved(self, content: bytes, saved_at: datetime) -> PublicTopic:
        page = saved_page(content, saved_at)
        posts = self.saved_posts(page)
        link = first(page.soup, "link[rel=canonical][href], h2.topic-title a[href]")
        address = str(link["href"]) if link else ""
        offset = int(number_in(address, "start") or 0) if address else None
        return PublicTopic(
            posts, lambda post: urljoin(address, f"viewtopic.php?p={post}#p{post}"), language_of(page.soup), offset
        )

    def reply(self, topic_id: str, text: str) -> Posted:
        return self._posting.reply(topic_id, text)

    def edit(self, post_id: str, text: str) -> None:
        self._posting.edit(post_id, text)

    def shows(self, html: str, text: str) -> bool:
        return shows(html, text)

    def preview(self, topic_id: str, text: str) -> str | None:
        return self._posting.preview(topic_id, text)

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

    def topic_url(self, topic_id: str) -> str:
        return self.session.http.url("viewtopic.php", {"t": topic_id})

    def list_topics(self, forum_id: str) -> list[Listed]:
        return forums.list_topics(self.session, forum_id)

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        return self._posting.start_topic(forum_id, title, text)

    def move_topics(self, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
        forums.move_topics(self.session, forum_id, topic_ids, to_forum_id)

    def read_group(self, group_id: str) -> Group:
        return self._groups.read(group_id)

    def add_to_group(self, group_id: str, member_ids: Collection[str]) -> None:
        self._groups.add(group_id, member_ids)

    def remove_from_group(self, group_id: str, member_ids: Collection[str]) -> None:
        self._groups.remove(group_id, member_ids)

    def read_profile(self, member_id: str) -> Profile:
        return profiles.read_profile(self.session, member_id)

    def write_profile(self, member_id: str, field: str, value: str) -> None:
        profiles.write_profile(self.session, member_id, field, value)
