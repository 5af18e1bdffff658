"""The folders of private messages. One quota covers them all, and a full mailbox turns senders away."""

import re
from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from conteur.boards.board import Inbox, UnexpectedPage
from conteur.boards.forms import Form
from conteur.boards.http import Page
from conteur.boards.mybb.page import form_for, id_in, notice_in, onward_link
from conteur.boards.mybb.session import denial, pages_of
from conteur.boards.web.session import Session

# Folder 1 holds only the inbox's unread messages.
INBOX, SENT = 0, 2
CROWDED_PERCENT = 75
COPIES_KEPT = 20


class Row(NamedTuple):
    id: str
    members: frozenset[str]
    """The sender's id, or in the folder of sent messages the recipients'."""


class Folders:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._first_page: list[Row] | None = None
        self._inbox: list[str] = []
        self._tidied = False

    def list_inbox(self) -> Inbox:
        pages = self._pages(INBOX)
        page = next(pages)
        # Whatever arrives shows on the first page, so an idle poll needs no other.
        if (rows := _rows(page)) != self._first_page:
            self._inbox = sorted({row.id for row in chain(rows, *map(_rows, pages))}, key=int)
            self._first_page = rows
        used = _percent_used(page)
        self._tidied &= used > CROWDED_PERCENT
        # Room is asked for before anybody is turned away, but only once if that did not help.
        return Inbox(self._inbox, page.as_of, used >= 100 or (used > CROWDED_PERCENT and not self._tidied))

    def rows(self, folder: int) -> Iterator[Row]:
        """Newest first."""
        for page in self._pages(folder):
            yield from sorted(_rows(page), key=lambda row: -int(row.id))

    def make_room(self, message_ids: Collection[str]) -> None:
        page = next(self._pages(INBOX))
        doomed = set(message_ids)
        if _percent_used(page) > CROWDED_PERCENT:
            doomed.update([row.id for row in self.rows(SENT)][COPIES_KEPT:])
        self._first_page = None
        # The first deletion only moves them to the bin, where they still count.
        for _ in range(2 if doomed else 0):
            answer = self._session.submit(self._form(page), "delete", {f"check[{each}]": "1" for each in doomed})
            if onward_link(answer) is None:
                raise UnexpectedPage("The board's answer does not say whether it deleted the messages.", answer.content)
        self._tidied = True

    def _pages(self, folder: int) -> Iterator[Page]:
        for page in pages_of(self._session, "private.php", fid=folder):
            self._form(page)
            yield page

    def _form(self, page: Page) -> Form:
        if form := form_for(page, "do_stuff"):
            return form
        if notice_in(page) is not None:
            raise denial(self._session, "The board, or the account's own options, have private messages turned off.")
        raise UnexpectedPage("The page lacks the list of messages (input[value=do_stuff]).", page.content)


def _rows(page: Page) -> list[Row]:
    rows = []
    for box in page.soup.select("input[name^='check[']"):
        links = (box.find_parent("tr") or box).select("a[href]")
        members = frozenset(filter(None, (id_in(link["href"], "uid", "user") for link in links)))
        rows.append(Row(re.sub(r"\D", "", str(box["name"])), members))
    if not rows and page.soup.select_one("form[name=pmForm] a[href*='pmid=']"):
        raise UnexpectedPage("The list of messages lacks their boxes (input[name^=check]).", page.content)
    return rows


def _percent_used(page: Page) -> int:
    """0 for an account that has no quota."""
    gauge = page.soup.select_one(".pmspace_container")
    found = re.search(r"([0-9]{1,3})%", gauge.get_text()) if gauge else None
    return int(found[1]) if found else 0
