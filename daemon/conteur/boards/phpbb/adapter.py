"""The `Board` protocol, put together from the parts beside this file."""

from collections.abc import Collection
from datetime import datetime, timedelta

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
    Topic,
)
from conteur.boards.http import number_in
from conteur.boards.phpbb import forums, members, profiles, topics
from conteur.boards.phpbb.editor import Editor
from conteur.boards.phpbb.folders import Folders
from conteur.boards.phpbb.groups import Groups
from conteur.boards.phpbb.messages import Messages
from conteur.boards.phpbb.posting import Posting
from conteur.boards.phpbb.session import Session
from conteur.boards.phpbb.topic_page import Entry
from conteur.clock import Clock

DEFAULT_FLOOD_DELAY = timedelta(seconds=15)
DEFAULT_MAX_LENGTH = 60_000


class PhpBB:
    def __init__(self, account: Account, clock: Clock) -> None:
        self.abilities = Abilities(
            markup="bbcode",
            max_length=account.max_length or DEFAULT_MAX_LENGTH,
            flood_delay=DEFAULT_FLOOD_DELAY if account.flood_delay is None else account.flood_delay,
        )
        self._session = Session(account, clock)
        editor = Editor(self._session, self.abilities)
        self._posting = Posting(self._session, editor)
        self._folders = Folders(self._session)
        self._messages = Messages(self._session, editor, self._folders)
        self._groups = Groups(self._session)

    def me(self) -> Member:
        return self._session.member()

    def forget_refusal(self) -> None:
        self._session.forget_refusal()

    def find_member(self, name: str) -> Member | None:
        return members.find_member(self._session, name)

    def topic_link(self, written: str) -> str | None:
        for key in ("t", "p"):
            if number := number_in(written.strip().replace("&amp;", "&"), key):
                return self._session.http.url("viewtopic.php", {key: number})
        return None

    def find_topic(self, url: str) -> str:
        return topics.find_topic(self._session, url)

    def post_url(self, post_id: str) -> str:
        return self._session.http.url("viewtopic.php", {"p": post_id}) + f"#p{post_id}"

    def read_topic(self, topic_id: str, from_post: str | None = None) -> Topic:
        def far_enough(entry: Entry) -> bool:
            return from_post is not None and entry.public and int(entry.post.id) <= int(from_post)

        reading = topics.read_back(self._session, topic_id, far_enough)
        return Topic([entry.post for entry in reading.entries if entry.public], reading.as_of, reading.locked)

    def reply(self, topic_id: str, text: str) -> Posted:
        return self._posting.reply(topic_id, text)

    def edit(self, post_id: str, text: str) -> None:
        self._posting.edit(post_id, text)

    def find_reply(self, topic_id: str, text: str, since: datetime, exclude: Collection[str]) -> Posted | None:
        return self._posting.find_reply(topic_id, text, since, exclude)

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
        return self._session.http.url("viewtopic.php", {"t": topic_id})

    def list_topics(self, forum_id: str) -> list[Listed]:
        return forums.list_topics(self._session, forum_id)

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        return self._posting.start_topic(forum_id, title, text)

    def move_topics(self, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
        forums.move_topics(self._session, forum_id, topic_ids, to_forum_id)

    def read_group(self, group_id: str) -> Group:
        return self._groups.read(group_id)

    def add_to_group(self, group_id: str, member_ids: Collection[str]) -> None:
        self._groups.add(group_id, member_ids)

    def remove_from_group(self, group_id: str, member_ids: Collection[str]) -> None:
        self._groups.remove(group_id, member_ids)

    def read_profile(self, member_id: str) -> Profile:
        return profiles.read_profile(self._session, member_id)

    def write_profile(self, member_id: str, field: str, value: str) -> None:
        profiles.write_profile(self._session, member_id, field, value)
