"""Private messages. A sent one waits in the outbox until it is read, and is then in the sentbox."""

import re
from collections.abc import Collection
from datetime import datetime

from bs4 import Tag

from conteur.boards.board import BoardError, Inbox, Member, PrivateMessage, Refused, UnexpectedPage, Unreachable
from conteur.boards.forms import select_form
from conteur.boards.forumotion.page import BY, says, split_date, text_in
from conteur.boards.forumotion.posting import Posting, editor_in
from conteur.boards.forumotion.themes import theme_of
from conteur.boards.http import Page, number_in
from conteur.boards.web.body import take_body
from conteur.boards.web.dates import read_date
from conteur.boards.web.pacing import check_length
from conteur.boards.web.pieces import blaming, require
from conteur.boards.web.proof import closest, is_older

SUBJECT_LENGTH = 60
_LIST = "form[name=privmsg_list]"
_FULL = re.compile(r"(?:pleine|llena|is) [^%]{0,12}\b100 ?%", re.IGNORECASE)


class Messages(Posting):
    def may_send_messages(self) -> bool:
        return self.can_write(self.session.get("privmsg", mode="post"))

    def takes_messages(self, member_id: str) -> bool:
        links = self.session.get(f"u{member_id}").soup.select("a[href^='/privmsg']")
        return any(number_in(link["href"], "u") == member_id for link in links)

    def inbox_limit(self) -> int | None:
        """The board tells only a percentage."""
        return None

    def list_inbox(self) -> Inbox:
        start = self._folder("inbox")
        return Inbox(sorted(self._rows(start, "inbox"), key=int), start.as_of, says(start, _FULL))

    def read_message(self, message_id: str) -> PrivateMessage | None:
        try:
            return self._read("inbox", message_id)
        except UnexpectedPage:
            if message_id in self.list_inbox().message_ids:
                raise
            return None

    def make_room(self, message_ids: Collection[str]) -> None:
        page = self._folder("inbox")
        doomed = sorted(set(message_ids) & set(self._rows(page, "inbox")))
        form = select_form(page, _LIST)
        if not doomed or form is None:
            return
        box = require(page.soup, f"{_LIST} input[name^=mark]", "the boxes that mark messages")
        question = self.session.send(form, "delete", {str(box["name"]): doomed})
        if confirmation := select_form(question, "form:has([name=confirm])"):
            self.session.send(confirmation, "confirm", {})
        if set(doomed) & set(self.list_inbox().message_ids):
            raise BoardError("The board did not delete the messages.")

    def send_message(self, member_id: str, subject: str, text: str) -> str:
        check_length(text, self.abilities)
        waiting = set(self._rows(self._folder("outbox"), "outbox"))
        known = waiting | set(_rows_of(self._folder("sentbox")))
        form = editor_in(page := self.session.get("privmsg", mode="post", u=member_id))
        if form is None and not self.may_send_messages():
            raise Refused("The board offers no form for a private message. The account may have reached a limit.")
        if form is None or not (form.value("username[]") or form.value("username")):
            raise Unreachable("The member is gone, or takes no private messages.")
        since = self.clock.now()
        answer = self.write(page, form, text, {"subject": self._cut(subject)})
        new = set(_rows_of(self._folder("outbox"))) - waiting
        if found := max(new, key=int) if new else self.find_message(member_id, text, since, known):
            self.flood.restart(answer)
            return found
        failure = self.failure(answer, "message")
        if type(failure) is Refused and not self.takes_messages(member_id):
            raise Unreachable("The member takes no private messages.")
        raise failure

    def find_message(self, member_id: str, text: str, since: datetime, exclude: Collection[str]) -> str | None:
        if (name := self.name_of(member_id)) is None:
            return None
        tried_at, candidates = self.session.board_time(since), []
        # In this order, one that is read meanwhile is seen twice rather than never.
        for folder in ("outbox", "sentbox"):
            rows = self._rows(self._folder(folder), folder)
            for message_id in sorted(rows.keys() - set(exclude), key=int, reverse=True):
                if _other_party(rows[message_id]) == name:
                    message = self._read(folder, message_id)
                    if not is_older(message, tried_at):
                        candidates.append(message)
        found = closest(candidates, text, tried_at, self.shows)
        return found.id if found else None

    def _cut(self, subject: str) -> str:
        subject = subject[:SUBJECT_LENGTH]
        while self.abilities.measure(subject) > SUBJECT_LENGTH:
            subject = subject[:-1]
        return subject.strip() or "…"

    def _folder(self, folder: str) -> Page:
        page = self.session.get("privmsg", folder=folder)
        require(page.soup, _LIST, "the list of private messages")
        return page

    def _rows(self, start: Page, folder: str) -> dict[str, Tag]:
        pages = self.session.all_pages(start, re.compile(rf"^/privmsg\?(?=.*folder={folder}).*\bstart=([0-9]{{1,9}})"))
        return {message_id: row for page in pages for message_id, row in _rows_of(page).items()}

    def _read(self, folder: str, message_id: str) -> PrivateMessage:
        page = self.session.get("privmsg", folder=folder, mode="read", p=message_id)
        theme = theme_of(page.soup)
        skin = theme.message
        with blaming(page):
            box = require(page.soup, f"form[action*=privmsg]:has({skin.body})", "the message")
            html = take_body(require(box, skin.body, "the message's text"), theme.skin).strip()
            before_date, date = split_date(text_in(require(box, skin.date, "the message's time")))
            sent_at, leeway = read_date(date, page.served_at, self.zone_at(page), None, self.account.date_format)
            subject = before_date if skin.subject == skin.date else text_in(require(box, skin.subject, "the subject"))
            author = self._sender(require(box, skin.author, "the sender"), skin.author == skin.date, folder)
        return PrivateMessage(message_id, author, sent_at, subject, html, leeway)

    def _sender(self, line: Tag, names_both: bool, folder: str) -> Member:
        if folder != "inbox":
            return self.me()
        name = text_in(line)
        if names_both:
            found = re.fullmatch(rf"\S+ (?:: )?(.+) \w+ (?:: )?{re.escape(self.me().name)}", split_date(name)[0])
            name = found[1] if found else ""
        if not name:
            raise BoardError("The page lacks the sender's name.")
        return self.identify(name, line)


def _rows_of(page: Page) -> dict[str, Tag]:
    rows = {}
    for link in page.soup.select(f"{_LIST} a[href*='mode=read']"):
        row = next((parent for parent in link.parents if parent.select_one("input[name^=mark]")), None)
        if row is None or (message_id := number_in(link["href"], "p")) is None:
            raise UnexpectedPage("The list of messages lacks a message's number (input[name^=mark]).", page.content)
        rows[message_id] = row
    return rows


def _other_party(row: Tag) -> str:
    subjects = {id(text) for link in row.select("a[href*='mode=read']") for text in link.strings}
    rest = " ".join(" ".join(text for text in row.strings if id(text) not in subjects).split())
    name = row.select_one(".usr_grp_clr, a[href^='/u'], .name")
    return text_in(name) if name else re.sub(f"^{BY}", "", split_date(rest)[0])
