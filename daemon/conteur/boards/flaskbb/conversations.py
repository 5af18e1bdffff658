"""Private messages. Each side has its own copy of a conversation, which replies join, and one list holds them all."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count

from bs4 import Tag

from conteur.boards.board import BoardError, Inbox, NotAllowed, PrivateMessage, Refused, Unreachable
from conteur.boards.flaskbb.reader import Reader, shows
from conteur.boards.flaskbb.session import FlaskSession, member_named
from conteur.boards.forms import Form
from conteur.boards.http import Page
from conteur.boards.web.pieces import blaming, require
from conteur.boards.web.proof import closest, is_older
from conteur.phrases import Phrase

MAX_SUBJECT = 255
_ID_DIGITS = 10
# The author's box has a time too: the day he joined.
_TIME = ".message-header time, .conversation-meta time"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NO_MESSAGES = Phrase("The board has no private messages: its conversations plugin is off.")


@dataclass(frozen=True)
class _Conversation:
    parties: frozenset[str]
    messages: list[PrivateMessage]
    last_at: datetime | None
    opened_in: int
    """How many scans had been completed by then."""


class Conversations:
    def __init__(self, session: FlaskSession, reader: Reader) -> None:
        self._session, self._reader = session, reader
        self._known: dict[int, _Conversation] = {}
        self._scans = 0

    def list_inbox(self) -> Inbox:
        """The quota keeps no message out: it only stops its holder from replying."""
        as_of = self._scan()
        return Inbox(sorted(each.id for known in self._known.values() for each in self._received(known)), as_of)

    def read(self, message_id: str) -> PrivateMessage | None:
        """A message can be neither edited nor withdrawn, so the copy made while listing is as good as the board's."""
        if self._message(message_id) is None:
            self._scan()
        return self._message(message_id)

    def make_room(self, message_ids: Collection[str]) -> None:
        """Only whole conversations can go, so one that holds any other message to the account stays."""
        for number in {int(each[-_ID_DIGITS:]) for each in message_ids} & self._known.keys():
            page = self._open(number, self._known[number].parties)
            received = {each.id for each in self._received(self._known[number])} if page else set()
            if page and received and received <= set(message_ids):
                token = str(require(page.soup, "meta[name=csrf-token]", "its token").get("content"))
                form = Form(self._session.http.url(f"conversations/{number}/delete"), [("csrf_token", token)], {})
                if self._session.submit(form, None, {}).location is None:
                    raise Refused("The board did not delete a conversation.")
                del self._known[number]

    def form(self) -> Form | None:
        return self._session.form_at(self._session.get("conversations/new"), "/conversations/new", "to_user")

    def send(self, member_id: str, subject: str, text: str) -> str:
        """Always as a new conversation, which has its own subject."""
        if (form := self.form()) is None:
            raise NotAllowed(_NO_MESSAGES)
        changes = {"to_user": member_id, "subject": subject.strip()[:MAX_SUBJECT] or "…", "message": text}
        answer = self._session.submit(form, "send_message", changes)
        if answer.location is None and answer.soup.select_one("[name=to_user].is-invalid"):
            raise Unreachable("The recipient is not a member, or is the account itself.")
        if answer.location is None or not answer.location.endswith("/sent"):
            raise Refused("The board did not take the message. It is empty, or the account is past its quota.")
        self._scan()
        if not (sent := self._sent_to(member_id)):
            raise BoardError("The board took the message, but does not list it.")
        return max(each.id for each in sent)

    def find(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        self._scan()
        tried_at = self._session.board_time(since)
        sent = [each for each in self._sent_to(member_id) if each.id not in exclude and not is_older(each, tried_at)]
        found = closest(sent, text, tried_at, shows)
        return found.id if found else None

    def _message(self, message_id: str) -> PrivateMessage | None:
        return next((each for known in self._known.values() for each in known.messages if each.id == message_id), None)

    def _received(self, conversation: _Conversation) -> list[PrivateMessage]:
        return [each for each in conversation.messages if each.author != self._session.member()]

    def _sent_to(self, member_id: str) -> list[PrivateMessage]:
        me = self._session.member()
        theirs = [known for known in self._known.values() if known.parties - {me.id} == {member_id}]
        return [each for known in theirs for each in known.messages if each.author == me]

    def _scan(self) -> datetime:
        """Opens the conversations that have changed, which are listed first.

        Opening one that was unread moves it to the top too. So the rest of the list is known to be unchanged only
        below a conversation that has been left alone since before the last scan.
        """
        started = None
        for number in count(1):
            page = self._session.get("conversations/inbox", page=number)
            if page.status == 404:
                raise NotAllowed(_NO_MESSAGES)
            started = started or page.as_of
            with blaming(page):
                box = require(page.soup, ".conversation-body", "the list of conversations")
                rows = [_row(row) for row in box.select(".conversation-row:has(a)")]
                has_next = require(page.soup, ".pagination .active", "its number").find_next_sibling("li") is not None
            settled = [self._refresh(*row) for row in rows]
            if any(settled) or not has_next:
                break
        self._scans += 1
        assert started is not None
        return started

    def _refresh(self, number: int, parties: frozenset[str], last_at: datetime) -> bool:
        known = self._known.get(number)
        if known is None or known.last_at != last_at:
            self._open(number, parties)
            return False
        return known.opened_in < self._scans - 1

    def _open(self, number: int, parties: frozenset[str]) -> Page | None:
        page = self._session.get(f"conversations/{number}/view")
        if page.status == 404:
            self._known.pop(number, None)
            return None
        with blaming(page):
            subject = require(page.soup, ".conversation-header strong", "a conversation's subject").get_text()
            require(page.soup, ".conversation-row", "a conversation's messages")
            rows = page.soup.select(".conversation-row")
            messages = [message for row in rows if (message := self._parse(row, number, subject))]
            self._known[number] = _Conversation(parties, messages, max(map(_time, rows)), self._scans)
        return page

    def _parse(self, row: Tag, conversation: int, subject: str) -> PrivateMessage | None:
        """None if its author's account was deleted."""
        html = self._reader.body(require(row, ".message-content", "a message's text"))
        author, sent_at = require(row, ".author-name", "an author's name"), _time(row)
        if author.find("a") is None:
            return None
        # On SQLite the board's own numbers are used again after a deletion. The moment is not.
        message_id = f"{(sent_at - _EPOCH) // timedelta(microseconds=1)}{conversation:0{_ID_DIGITS}}"
        return PrivateMessage(message_id, member_named(author.get_text()), sent_at, subject, html)


def _row(row: Tag) -> tuple[int, frozenset[str], datetime]:
    link = require(row, ".conversation-subject a", "a conversation's link")
    if not (found := re.search(r"/([0-9]{1,10})/view$", str(link.get("href")))):
        raise BoardError("A conversation's link lacks its number.")
    about = require(row, ".conversation-meta", "a conversation's members")
    return int(found[1]), frozenset(member_named(each.get_text()).id for each in about.select("a")), _time(about)


def _time(parent: Tag) -> datetime:
    try:
        return datetime.fromisoformat(str(require(parent, _TIME, "a message's time").get("datetime"))).astimezone(UTC)
    except (ValueError, OverflowError):
        raise BoardError(f"A message's time ({_TIME}) is not a date.") from None
