"""The `Board` and `Inspector` protocols.

Groups and other members' profiles are left alone: the one form that changes them fails in FlaskBB 2.2.0.
"""

import re
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cached_property
from urllib.parse import urljoin

from conteur.boards.board import (
    Abilities,
    BoardError,
    Inbox,
    Listed,
    Member,
    NotAllowed,
    Posted,
    PrivateMessage,
    Profile,
    Refused,
    TopicUnavailable,
)
from conteur.boards.flaskbb import forums, members
from conteur.boards.flaskbb.conversations import Conversations
from conteur.boards.flaskbb.reader import Reader, shows
from conteur.boards.flaskbb.session import NAVIGATION, FlaskSession
from conteur.boards.forms import Changes, Form
from conteur.boards.http import Page
from conteur.boards.web.base import WebBoard
from conteur.boards.web.pacing import check_length
from conteur.boards.web.pieces import check_status
from conteur.phrases import Phrase

MAX_TITLE = 255


class FlaskBB(WebBoard):
    title = "FlaskBB"
    tried_live = True
    # The board sets no limit, but on MySQL a text holds 65,535 bytes.
    defaults = Abilities("markdown", 60_000, timedelta(0), marker="bold", measure=lambda text: len(text.encode()))
    signs = re.compile(rb'<div class="flaskbb-layout"')
    session_class = FlaskSession
    reader_class = Reader
    session: FlaskSession

    @cached_property
    def _conversations(self) -> Conversations:
        return Conversations(self.session, Reader(self.account))

    @classmethod
    def front_page(cls, page: Page) -> str | None:
        link = page.soup.select_one(f"{NAVIGATION} a[href$='/auth/login']")
        return urljoin(urljoin(page.url, str(link["href"])), "..") if link else None

    @classmethod
    def board_url(cls, topic_url: str) -> str:
        return re.sub(r"/(?:topic|post)/[0-9].*", "/", topic_url)

    def topic_in(self, url: str) -> str | None:
        return forums.topic_in(url)

    def topic_url(self, topic_id: str) -> str:
        return self.session.http.url(f"topic/{topic_id}")

    def post_url(self, post_id: str) -> str:
        return self.session.http.url(f"post/{post_id}")

    def page_url(self, topic_id: str, number: int, link: str | None) -> str:
        return self.session.http.url(f"topic/{topic_id}", {"page": number})

    def shows(self, html: str, text: str) -> bool:
        return shows(html, text)

    def check_topic(self, page: Page) -> None:
        check_status(page)
        if page.location is not None or self.topic_in(page.url) is None:
            raise TopicUnavailable(Phrase("The account has no access to the topic's forum."))

    def find_member(self, name: str) -> Member | None:
        return members.find_member(self.session, name)

    def read_profile(self, member_id: str) -> Profile:
        return members.read_profile(self.session, member_id)

    def reply(self, topic_id: str, text: str) -> Posted:
        if (form := self._reply_form(topic_id)) is None:
            raise Refused(Phrase("The topic is locked, or the account may not reply in it."))
        found = re.search(r"/post/([0-9]{1,18})$", self._write(form, text))
        if found is None:
            raise Refused(Phrase("The topic is locked, or the account may not reply in it."))
        for post in self.read_topic(topic_id, found[1]).posts:
            if post.id == found[1]:
                return Posted(post.id, post.sent_at)
        raise BoardError("The board took the reply, but does not show it.")

    def edit(self, post_id: str, text: str) -> None:
        form = self.session.form_at(self.session.get(f"post/{post_id}/edit"), "/edit", "content")
        if form is not None:
            self._write(form, text)
            # A topic's first post leads back to the topic, as a refusal does.
            page = self.session.fetch(self.post_url(post_id))
            if any(each.post.id == post_id and shows(each.post.html, text) for each in self.reader.entries(page)):
                return
        raise Refused("The post is gone, or the account may not edit it.")

    def start_topic(self, forum_id: str, title: str, text: str) -> str:
        form = self._topic_form(forum_id)
        topic_id = form and self.topic_in(self._write(form, text, {"title": title[:MAX_TITLE]}))
        if not topic_id:
            raise NotAllowed(Phrase("The account may not start topics in forum {forum}.", forum=forum_id))
        return topic_id

    def list_topics(self, forum_id: str) -> list[Listed]:
        return forums.list_topics(self.session, forum_id)

    def move_topics(self, forum_id: str, topic_ids: Collection[str], to_forum_id: str) -> None:
        forums.move_topics(self.session, forum_id, topic_ids, to_forum_id)

    def list_inbox(self) -> Inbox:
        self.me()
        return self._conversations.list_inbox()

    def read_message(self, message_id: str) -> PrivateMessage | None:
        return self._conversations.read(message_id)

    def make_room(self, message_ids: Collection[str]) -> None:
        self._conversations.make_room(message_ids)

    def send_message(self, member_id: str, subject: str, text: str) -> str:
        check_length(text, self.abilities)
        return self._conversations.send(member_id, subject, text)

    def find_message(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        return self._conversations.find(member_id, text, since, exclude)

    def may_reply(self, topic_id: str) -> bool:
        return self._reply_form(topic_id) is not None

    def may_start_topic(self, forum_id: str) -> bool:
        return self._topic_form(forum_id) is not None

    def may_send_messages(self) -> bool:
        return self._conversations.form() is not None

    def takes_messages(self, member_id: str) -> bool:
        """No member can turn them off."""
        member = self.find_member(member_id)
        return member is not None and member.id == member_id and member != self.me()

    def inbox_limit(self) -> int | None:
        return None

    def guest_can_read(self, forum_id: str) -> bool:
        return forums.is_forum(FlaskSession(self.guest.account, self.clock).get(f"forum/{forum_id}"))

    def _reply_form(self, topic_id: str) -> Form | None:
        page = self.session.get(f"topic/{topic_id}/post/new")
        self.check_topic(page)
        return self.session.form_at(page, "/post/new", "content")

    def _topic_form(self, forum_id: str) -> Form | None:
        return self.session.form_at(self.session.get(f"{forum_id}/topic/new"), "/topic/new", "content")

    def _write(self, form: Form, text: str, more: Changes | None = None) -> str:
        """Returns where the board leads next."""
        check_length(text, self.abilities)
        answer = self.session.submit(form, "submit", {"content": text, **(more or {})})
        if answer.location is None:
            raise Refused("The board did not take the text. It may be empty.")
        return answer.location
