"""Reading and posting on SMF, and the rest of the `Board` and `Inspector` protocols from the parts beside this file."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from urllib.parse import urljoin

from conteur.boards.board import (
    Abilities,
    Account,
    BoardError,
    Group,
    Inbox,
    Listed,
    Member,
    NotAllowed,
    Post,
    Posted,
    PrivateMessage,
    Profile,
    Refused,
    TopicUnavailable,
)
from conteur.boards.http import Page
from conteur.boards.smf import editor, forums, groups, members
from conteur.boards.smf.messages import Messages
from conteur.boards.smf.page import fatal_error, id_in, variable
from conteur.boards.smf.session import SmfSession
from conteur.boards.smf.topic_page import SmfReader
from conteur.boards.web.base import WebBoard
from conteur.boards.web.pieces import MEMBERS_ONLY
from conteur.clock import Clock
from conteur.phrases import Phrase


class Smf(WebBoard):
    title = "SMF"
    tried_live = True
    # No hourly cap is declared, since moderators have none. The board tells when it is met.
    defaults = Abilities("smf", max_length=20_000, flood_delay=timedelta(seconds=5))
    signs = re.compile(rb'<body id="\w+" class="[^"]*\baction_\w+|\bvar smf_scripturl = ')
    session_class = SmfSession
    reader_class = SmfReader
    session: SmfSession

    def __init__(self, account: Account, clock: Clock) -> None:
        super().__init__(account, clock)
        delay = self.abilities.flood_delay + editor.ROUNDING
        self.abilities = replace(self.abilities, flood_delay=delay, message_delay=delay)
        self._messages = Messages(self.session, self.abilities, SmfReader(account))

    @cached_property
    def reader(self) -> SmfReader:
        return SmfReader(self.account, self.session)

    @classmethod
    def front_page(cls, page: Page) -> str | None:
        script = variable(page, "scripturl")
        return urljoin(page.url, cls.board_url(script)) if script else None

    @classmethod
    def board_url(cls, topic_url: str) -> str:
        return urljoin(topic_url.partition("index.php")[0], ".")

    def topic_in(self, url: str) -> str | None:
        return id_in(url, "topic")

    def topic_url(self, topic_id: str) -> str:
        return self.session.url(topic=f"{topic_id}.0")

    def post_url(self, post_id: str) -> str:
        return self.session.url(msg=post_id)

    def shows(self, html: str, text: str) -> bool:
        return editor.shows(html, text)

    def check_topic(self, page: Page) -> None:
        error = fatal_error(page)
        if error and error.code in {"topic_gone", "not_a_topic", "no_board", "no_access"}:
            raise TopicUnavailable(Phrase("The topic is gone, or its forum is closed to the account."))
        if error:
            raise BoardError(f"The board shows an error in place of the topic ({error.code}).")
        if not forums.is_open(page):
            raise TopicUnavailable(MEMBERS_ONLY)

    def saved_posts(self, page: Page) -> list[Post]:
        self.reader = SmfReader(self.account)
        try:
            return super().saved_posts(page)
        finally:
            del self.reader

    def reply(self, topic_id: str, text: str) -> Posted:
        page = self.session.open(action="post", topic=f"{topic_id}.0")
        form = editor.editor_in(page)
        if form is None:
            self.read_latest(topic_id)
            raise Refused("The board does not allow the reply: the topic is locked, or the account may not post there.")
        editor.check_taken(editor.send(self.session, self.abilities, form, text, {}))
        return self._posted(topic_id, after=int(form.value("last_msg") or 0))

    def _posted(self, topic_id: str, after: int) -> Posted:
        """The board's answer has no id, and is the same for a post that it holds for approval."""
        me = self.me().id
        try:
            entries = self.read_back(
                topic_id, lambda each: int(each.post.id) <= after or each.post.author.id == me
            ).entries
        except TopicUnavailable:
            entries = []
        own = [entry for entry in entries if entry.post.author.id == me and int(entry.post.id) > after]
        if not own:
            raise BoardError("The board took the post, but the topic does not show it.")
        return Posted(None if own[-1].held else own[-1].post.id, own[-1].post.sent_at, visible=not own[-1].held)

    def edit(self, post_id: str, text: str) -> None:
        topic_id = self.topic_in(self.session.fetch(self.post_url(post_id)).url)
        form = topic_id and editor.editor_in(self.session.open(action="post", msg=post_id, topic=f"{topic_id}.0"))
        if not form:
            raise Refused("The board does not allow the edit: the topic is locked, or the post is closed or gone.")
        editor.check_taken(editor.send(self.session, self.abilities, form, text, {}))

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        form = editor.editor_in(self.session.open(action="post", board=f"{forum_id}.0"))
        if form is None:
            raise NotAllowed(f"Forum {forum_id} does not exist, or the account may not start topics in it.")
        answer = editor.send(self.session, self.abilities, form, text, {"subject": editor.fitted(title)})
        editor.check_taken(answer)
        topic_id = id_in(answer.location, "topic")
        if topic_id is None or not self._posted(topic_id, after=0).visible:
            raise NotAllowed(
                f"The new topic waits for a moderator's approval. Let the account post in forum {forum_id} without it."
            )
        return topic_id

    def may_reply(self, topic_id: str) -> bool:
        return editor.editor_in(self.session.open(action="post", topic=f"{topic_id}.0")) is not None

    def may_start_topic(self, forum_id: str) -> bool:
        return editor.editor_in(self.session.open(action="post", board=f"{forum_id}.0")) is not None

    def list_topics(self, forum_id: str) -> list[Listed]:
        return forums.list_topics(self.session, forum_id)

    def move_topics(self, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
        forums.move_topics(self.session, forum_id, topic_ids, to_forum_id)

    def guest_can_read(self, forum_id: str) -> bool:
        return forums.is_open(self.guest.fetch(self.session.url(board=f"{forum_id}.0")))

    def list_inbox(self) -> Inbox:
        return self._messages.list_inbox()

    def inbox_limit(self) -> int | None:
        return self._messages.limit()

    def read_message(self, message_id: str) -> PrivateMessage | None:
        return self._messages.read(message_id)

    def make_room(self, message_ids: Collection[str]) -> None:
        self._messages.delete(message_ids)

    def send_message(self, member_id: str, subject: str, text: str) -> str:
        return self._messages.send(member_id, subject, text)

    def find_message(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        return self._messages.find(member_id, text, since, exclude)

    def may_send_messages(self) -> bool:
        return self._messages.may_send(self.me().id)

    def takes_messages(self, member_id: str) -> bool:
        return self._messages.may_send(member_id)

    def find_member(self, name: str) -> Member | None:
        return members.find_member(self.session, name)

    def read_profile(self, member_id: str) -> Profile:
        return members.read_profile(self.session, member_id)

    def write_profile(self, member_id: str, field: str, value: str) -> None:
        members.write_profile(self.session, member_id, field, value)

    def check_field(self, member_id: str, field: str) -> None:
        members.field_form(self.session, member_id, field)

    def read_group(self, group_id: str) -> Group:
        return groups.read(self.session, group_id)[0]

    def add_to_group(self, group_id: str, member_ids: Collection[str]) -> None:
        groups.add(self.session, group_id, member_ids)

    def remove_from_group(self, group_id: str, member_ids: Collection[str]) -> None:
        groups.remove(self.session, group_id, member_ids)
