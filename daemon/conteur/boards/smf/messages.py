"""Private messages. The sent folder is the only proof that one left, and the only place that gives its id."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from bs4 import Tag

from conteur.boards.board import (
    Abilities,
    BoardError,
    Flooded,
    Inbox,
    NotAllowed,
    PrivateMessage,
    UnexpectedPage,
    Unreachable,
)
from conteur.boards.forms import find_form, select_form
from conteur.boards.http import Page
from conteur.boards.smf import editor
from conteur.boards.smf.page import fatal_error, members_in, next_start
from conteur.boards.smf.session import SmfSession
from conteur.boards.smf.topic_page import SmfReader, quoted_time
from conteur.boards.web.dates import UnreadableDate
from conteur.boards.web.pieces import blaming, require
from conteur.boards.web.proof import closest, is_older

_FOLDER = "form[name=pmFolder]"
_CAPPED = "pm_too_many_per_hour"
_HOUR = timedelta(hours=1)
_MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class _Row:
    id: str
    tag: Tag
    page: Page

    def is_to(self, member_id: str) -> bool:
        return any(member.id == member_id for member in members_in(self.tag, ".pm_from_to"))


class Messages:
    def __init__(self, session: SmfSession, abilities: Abilities, reader: SmfReader) -> None:
        self._session, self._abilities, self._reader = session, abilities, reader
        self._listed: set[str] = set()

    def list_inbox(self) -> Inbox:
        """Nothing can be withdrawn or edited, so the pages behind a message that was listed before are not read."""
        page, new = self._folder("inbox"), set()
        for row in self._rows("inbox", page):
            if row.id in self._listed:
                break
            new.add(row.id)
        self._listed |= new
        # A full inbox turns senders away, so room is made as soon as the board calls it nearly full.
        crowded = bool(self._listed) and page.soup.select_one(".capacity_bar .full") is not None
        return Inbox(sorted(self._listed, key=int), page.as_of, crowded)

    def limit(self) -> int | None:
        """The board tells only how full the inbox is, as the length of a bar: 10em when full."""
        page = self._folder("inbox")
        bar = page.soup.select_one(".capacity_bar span[style]")
        with suppress(ValueError, ZeroDivisionError):
            if bar is not None:
                length = float(str(bar["style"]).removeprefix("width:").removesuffix("em;"))
                return round(10 * len(list(self._rows("inbox", page))) / length)
        return None

    def read(self, message_id: str, folder: str = "inbox") -> PrivateMessage | None:
        page = self._session.open(action="pm", f=folder, pmsg=message_id)
        if (error := fatal_error(page)) and error.code == "no_access":
            self._listed.discard(message_id)
            return None
        with blaming(page):
            box = require(page.soup, f"div#msg{int(message_id)}", "the message")
            html = self._reader.body(require(box, self._reader.skin.body, "the message's text"))
            author = self._reader.author(require(box, self._reader.skin.author, "the sender's name"), box)
            subject = require(box, ".subject_title", "the message's subject").get_text().strip()
        # The form of a reply has the exact time, but is closed while the hourly cap holds.
        form = find_form(self._session.open(action="pm", sa="send", f=folder, pmsg=message_id, quote=1), "postmodify")
        exact = form and quoted_time(form.value("message") or "", author.name, f"action=profile;u={author.id}")
        sent_at, leeway = (exact, timedelta(0)) if exact else self._time(page.soup, page)
        return PrivateMessage(message_id, author, sent_at, subject, html, leeway=leeway)

    def delete(self, message_ids: Collection[str]) -> None:
        if message_ids and (form := select_form(self._folder("inbox"), _FOLDER)):
            answer = self._session.submit(form, "del_selected", {"pms[]": sorted(message_ids), "pm_action": None})
            if answer.location is None:
                raise BoardError("The board did not delete the messages.")
            self._listed.difference_update(message_ids)

    def may_send(self, member_id: str) -> bool:
        page = self._session.open(action="pm", sa="send", u=member_id)
        if (error := fatal_error(page)) and error.code == _CAPPED:
            return True
        form = editor.editor_in(page)
        return form is not None and bool(form.value("to"))

    def send(self, member_id: str, subject: str, text: str) -> str:
        page = self._session.open(action="pm", sa="send", u=member_id)
        if (error := fatal_error(page)) and error.code == _CAPPED:
            raise Flooded(
                "The account has sent as many messages as the board allows in an hour.", self._wait(error.figure)
            )
        form = editor.editor_in(page)
        if form is None:
            raise NotAllowed("The account may not send private messages.")
        if not form.value("to"):
            raise Unreachable("The member's account is gone.")
        # By id: one member's display name may be another's login name.
        changes = {"to": "", "bcc": "", "recipient_to[]": member_id, "subject": editor.fitted(subject)}
        answer = editor.send(self._session, self._abilities, form, text, changes)
        if answer.location is None and answer.soup.select_one("#personal_messages .windowbg > span.error"):
            raise Unreachable("The member takes no private messages, or his inbox is full.")
        editor.check_taken(answer)
        newest = next(self._rows("sent", self._folder("sent")), None)
        if "done=sent" not in str(answer.location) or newest is None or not newest.is_to(member_id):
            raise BoardError("The message does not show in the sent folder.")
        return newest.id

    def find(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        page = self._folder("sent")
        tried_at, candidates = self._session.board_time(since), []
        for row in self._rows("sent", page):
            if row.id in exclude or (message := self.read(row.id, "sent")) is None:
                continue
            if is_older(message, tried_at):
                break
            if row.is_to(member_id):
                candidates.append(message)
        found = closest(candidates, text, tried_at, editor.shows)
        return found.id if found else None

    def _wait(self, cap: int | None) -> timedelta:
        """Until the oldest message that counts towards the cap is an hour old."""
        with suppress(UnreadableDate):
            for count, row in enumerate(self._rows("sent", self._folder("sent")), 1):
                if count == cap:
                    sent_at, leeway = self._time(row.tag, row.page)
                    return min(
                        _HOUR + _MINUTE, max(_MINUTE, sent_at + leeway + _HOUR - row.page.as_of + editor.ROUNDING)
                    )
        return 10 * _MINUTE

    def _time(self, within: Tag, page: Page) -> tuple[datetime, timedelta]:
        shown = require(within, "td.pm_time", "the message's time")
        return self._reader.time_in_words(shown.get_text(" "), self._reader.now(page))

    def _folder(self, folder: str, start: int = 0) -> Page:
        """Newest first, so that a message that comes meanwhile hides no other."""
        page = self._session.open(action="pm", f=folder, sort="date", desc=1, start=start)
        if page.soup.select_one(f"{_FOLDER}[action*='conversation']"):
            # Conversations list only their last message. This turns the account's view to the next, which lists all.
            page = self._session.open(action="pm", f=folder, sort="date", desc=1, start=start, view=1)
        if error := fatal_error(page):
            raise NotAllowed(f"The account may not read private messages ({error.code}).")
        if page.soup.select_one(f"#personal_messages {_FOLDER} table") is None:
            raise UnexpectedPage(f"The page lacks the list of messages ({_FOLDER} table).", page.content)
        return page

    def _rows(self, folder: str, page: Page) -> Iterator[_Row]:
        start = 0
        while True:
            for box in page.soup.select(f"{_FOLDER} tr input[name='pms[]']"):
                yield _Row(str(box["value"]), box.find_parent("tr") or box, page)
            if (following := next_start(page, start)) is None:
                return
            start, page = following, self._folder(folder, following)
