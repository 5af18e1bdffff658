"""Reading and sending one private message, and finding out whether one arrived."""

import re
from collections.abc import Collection, Iterator
from datetime import UTC, datetime

from bs4 import Tag

from conteur.boards.board import BoardError, PrivateMessage, Refused, Unreachable
from conteur.boards.forms import Form, find_form
from conteur.boards.http import Page, number_in
from conteur.boards.phpbb.editor import Editor, editor_in
from conteur.boards.phpbb.folders import Folders
from conteur.boards.phpbb.page import author_in, is_notice, onward_link
from conteur.boards.phpbb.session import Session
from conteur.boards.phpbb.topic_page import shows, take_body
from conteur.boards.web.pieces import own_text, require
from conteur.boards.web.proof import CLOCK_TOLERANCE, closest

# A message's time is only ever shown in the account's own format. This one has seconds and an offset, and no words.
DATE_FORMAT = "Y-m-d H:i:s P"
_DATE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-]\d\d:\d\d")


class Messages:
    def __init__(self, session: Session, editor: Editor, folders: Folders) -> None:
        self._session = session
        self._editor = editor
        self._folders = folders

    def read(self, message_id: str) -> PrivateMessage | None:
        message = self._open(message_id)
        # A board under maintenance shows a notice too, so only the list can say that the message is no more.
        if message is None and any(row.id == message_id and not row.withdrawn for row in self._folders.rows("inbox")):
            raise BoardError("The board lists a message but does not show it.")
        return message

    def send(self, member_id: str, subject: str, text: str) -> str:
        page = self._compose_page(member_id)
        form = editor_in(page)
        if form is None and find_form(page, "viewfolder"):
            raise Refused(
                "The account may not send private messages. A new member must first have a few posts approved, "
                "or be taken out of the group of newly registered users."
            )
        if is_notice(page):
            raise Refused("The board has private messages turned off, or is closed for maintenance.")
        if form is None:
            raise BoardError("The page lacks the editor (form#postform).")
        _check_recipient(form, member_id)
        answer = self._editor.send(form, text, subject)
        message_id = number_in(onward_link(answer), "p")
        if message_id is None:
            if returned := editor_in(answer):
                _check_recipient(returned, member_id)
            raise self._editor.failure(answer, "message")
        self._editor.accepted(answer)
        return message_id

    def find(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        # A message moves from the outbox to the sentbox at any moment, so it can only be missed in the other order.
        rows = self._folders.rows("outbox") + self._folders.rows("sentbox")
        ids = {row.id for row in rows if member_id in row.members and row.id not in exclude}
        tried_at = self._session.board_time(since)
        candidates = list(self._sent_after(ids, tried_at - CLOCK_TOLERANCE))
        found = closest(
            candidates, text, tried_at, shows, lambda: self._editor.preview(self._compose_page(member_id), text)
        )
        return None if found is None else found.id

    def _sent_after(self, message_ids: Collection[str], earliest: datetime) -> Iterator[PrivateMessage]:
        for message_id in sorted(message_ids, key=int, reverse=True):
            message = self._open(message_id)
            if message is None:
                raise BoardError("The board lists a message but does not show it.")
            if message.sent_at < earliest:
                return
            yield message

    def _compose_page(self, member_id: str) -> Page:
        return self._session.get("ucp.php", i="pm", mode="compose", u=member_id)

    def _open(self, message_id: str, *, may_set_format: bool = True) -> PrivateMessage | None:
        page = self._session.get("ucp.php", i="pm", mode="view", p=message_id)
        if is_notice(page):
            return None
        box = require(page.soup, "div.post.pm", "the private message")
        html = take_body(require(box, "div.content", "the message's text"))
        byline = require(box, "p.author", "the message's author")
        sent_at = _time_in(box.select_one("div.notice") or byline)
        if sent_at is not None:
            subject = require(box, "h3", "the message's subject").get_text().strip()
            return PrivateMessage(message_id, author_in(byline), sent_at, subject, html)
        if not may_set_format:
            raise BoardError(f"A message's time cannot be read. Set the account's date format to {DATE_FORMAT}.")
        self._set_date_format()
        return self._open(message_id, may_set_format=False)

    def _set_date_format(self) -> None:
        form = find_form(self._session.get("ucp.php", i="ucp_prefs", mode="personal"), "ucp")
        if form is not None:
            # The form is refused without a time zone, and an account can be without one.
            self._session.submit(form, "submit", {"dateformat": DATE_FORMAT, "tz": form.value("tz") or "UTC"})


def _check_recipient(form: Form, member_id: str) -> None:
    if form.value(f"address_list[u][{member_id}]") is None:
        raise Unreachable("The member has turned private messages off, or his account is closed.")


def _time_in(tag: Tag) -> datetime | None:
    found = _DATE.search(own_text(tag))
    return None if found is None else datetime.strptime(found[0], "%Y-%m-%d %H:%M:%S %z").astimezone(UTC)
