"""Reading and sending one private message, and finding out whether one arrived.

Sender and recipient each have their own copy, with its own id.
"""

import re
from collections.abc import Collection, Iterator
from datetime import datetime

from conteur.boards.board import Abilities, BoardError, PrivateMessage, Refused, Unreachable
from conteur.boards.forms import Changes, Form
from conteur.boards.mybb import editor
from conteur.boards.mybb.folders import INBOX, SENT, Folders
from conteur.boards.mybb.merging import shows
from conteur.boards.mybb.page import errors_in, notice_in, onward_link
from conteur.boards.mybb.reader import check_dated
from conteur.boards.mybb.session import check_open
from conteur.boards.web.pacing import FloodClock
from conteur.boards.web.pieces import blaming, require
from conteur.boards.web.proof import closest, is_older
from conteur.boards.web.session import Session
from conteur.boards.web.topic_page import TopicReader

# The copy is the only proof that a message left.
_OPTIONS: Changes = {
    "options[savecopy]": "1",
    "options[disablesmilies]": "1",
    "options[signature]": None,
    "options[readreceipt]": None,
}
_NOT_SHOWN = "The board lists a message but does not show it."


class Messages:
    def __init__(self, session: Session, abilities: Abilities, reader: TopicReader, folders: Folders) -> None:
        self._session = session
        self._abilities = abilities
        self._reader = reader
        self._folders = folders
        self._flood = FloodClock(abilities.message_delay or abilities.flood_delay)

    def form(self, member_id: str = "") -> Form | None:
        return editor.editor_in(self._session.get("private.php", action="send", uid=member_id))

    def read(self, message_id: str) -> PrivateMessage | None:
        message = self._open(message_id)
        # A board under maintenance shows a notice too, so only the list can say that the message is no more.
        if message is None and any(row.id == message_id for row in self._folders.rows(INBOX)):
            raise BoardError(_NOT_SHOWN)
        return message

    def send(self, member_id: str, subject: str, text: str) -> str:
        editor.check_size(text, self._abilities)
        form = self.form(member_id)
        if form is None:
            check_open(self._session)
            raise Refused("The account may not send private messages.")
        # The form takes names, and the board has filled in the one that he has today.
        name = (form.value("to") or "").strip().removesuffix(",")
        if not name:
            raise Unreachable("The member's account is gone.")
        fields = {**_OPTIONS, "to": name, "subject": editor.subject_of(subject), "message": text}
        answer = self._session.submit(form, "submit", fields)
        if onward_link(answer) is None:
            if any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", error) for error in errors_in(answer)):
                raise Unreachable("The member's mailbox is full, or he takes no private messages from the account.")
            raise editor.failure(answer, "message", text, self._flood)
        self._flood.restart(answer)
        try:
            return next(row.id for row in self._folders.rows(SENT) if member_id in row.members)
        except (StopIteration, Refused):
            # Anything but a refusal, which would say that the message did not leave.
            raise BoardError("The board took the message, but does not list its copy.") from None

    def find(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        def preview() -> str | None:
            form, fields = self.form(member_id), {**_OPTIONS, "subject": "…", "message": text}
            return None if form is None else editor.preview(self._session, self._reader, form, "preview", fields)

        tried_at = self._session.board_time(since)
        found = closest(list(self._sent_since(member_id, tried_at, exclude)), text, tried_at, shows, preview)
        return None if found is None else found.id

    def _sent_since(self, member_id: str, tried_at: datetime, exclude: Collection[str]) -> Iterator[PrivateMessage]:
        for row in self._folders.rows(SENT):
            if member_id in row.members and row.id not in exclude:
                message = self._open(row.id)
                if message is None:
                    raise BoardError(_NOT_SHOWN)
                if is_older(message, tried_at):
                    return
                yield message

    def _open(self, message_id: str) -> PrivateMessage | None:
        page = self._session.get("private.php", action="read", pmid=message_id)
        if notice_in(page) is not None:
            return None
        with blaming(page):
            box = require(page.soup, self._reader.skin.post, "the private message")
            entry = self._reader.entry(message_id, box, self._reader.now(page))
            heading = require(box.find_parent("table") or box, "td.thead", "the message's subject")
        if entry is None:
            return None
        check_dated(post := entry.post)
        return PrivateMessage(message_id, post.author, post.sent_at, heading.get_text().strip(), post.html, post.leeway)
