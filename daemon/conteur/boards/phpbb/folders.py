"""The folders of private messages: listing them, and making room in the inbox."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from bs4 import Tag

from conteur.boards.board import BoardError, Inbox, Refused
from conteur.boards.forms import Changes, find_form
from conteur.boards.http import Page, number_in
from conteur.boards.phpbb.page import has_next_page, onward_link
from conteur.boards.phpbb.session import Session
from conteur.boards.web.pieces import own_text, require

_MARK = "marked_msg_id[]"
_CAREFUL_STEP = 5


@dataclass(frozen=True)
class Row:
    id: str
    members: frozenset[str]
    """The sender of a message received, or the recipients of one sent."""
    withdrawn: bool


class Folders:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._inbox_front: tuple[list[Row], int] | None = None
        self._inbox_ids: tuple[str, ...] = ()

    def list_inbox(self) -> Inbox:
        page = self._fetch("inbox")
        total = _total(page)
        # With the same newest messages and the same total, the other pages have not changed either.
        front = _rows(page), total
        if front != self._inbox_front:
            self._inbox_ids = tuple(row.id for row in self._all_rows("inbox", page))
            self._inbox_front = front
        full = page.soup.select_one(".notice a[href*='release=1']") is not None
        # Messages that no page shows are as good as held back, and making room brings them out too.
        return Inbox(self._inbox_ids, page.as_of, holding_back=full or len(self._inbox_ids) < total)

    def rows(self, folder: str) -> list[Row]:
        """Oldest first."""
        return self._all_rows(folder, self._fetch(folder))

    def make_room(self, message_ids: Collection[str]) -> None:
        self._inbox_front = None
        if message_ids:
            self._delete(message_ids)
        self._fetch("inbox", release=1)

    def _delete(self, message_ids: Collection[str]) -> None:
        listing = find_form(self._fetch("inbox"), "viewfolder")
        if listing is not None:
            marks: Changes = {_MARK: list(message_ids), "mark_option": "delete_marked", "cur_folder_id": "0"}
            question = find_form(self._session.submit(listing, "submit_mark", marks), "confirm")
            if question is not None and onward_link(self._session.submit(question, "confirm", {})):
                return
        raise Refused("The board did not delete the messages. The account needs the permission to do so.")

    def _all_rows(self, folder: str, first: Page) -> list[Row]:
        rows = {row.id: row for row in _rows(first)}
        total = _total(first)
        # Messages of one second have no fixed order, and may hide between two pages unless these overlap.
        for step in (len(rows), _CAREFUL_STEP):
            page, start, changed = first, 0, False
            while has_next_page(page.soup) and start + step < total:
                start += step
                page = self._fetch(folder, start=start)
                rows |= {row.id: row for row in _rows(page)}
                changed |= _total(page) < total
            if len(rows) >= total and not changed:
                break
        if changed:
            raise BoardError("A folder of messages shrank while it was being read.")
        return sorted(rows.values(), key=lambda row: int(row.id))

    def _fetch(self, folder: str, **query: int) -> Page:
        page = self._session.get("ucp.php", i="pm", folder=folder, **query)
        require(page.soup, "form#viewfolder", "the list of private messages")
        return page


def _rows(page: Page) -> list[Row]:
    return [_row(item) for item in page.soup.select("ul.pmlist > li.row")]


def _row(item: Tag) -> Row:
    message_id = str(require(item, f"input[name='{_MARK}']", "a message's id").get("value"))
    if not message_id.isdecimal():
        raise BoardError("A message's id in the list is not a number.")
    links = [str(link.get("href")) for link in item.find_all("a")]
    members = frozenset(filter(None, (number_in(link, "u") for link in links)))
    return Row(message_id, members, withdrawn=any("action=delete" in link for link in links))


def _total(page: Page) -> int:
    """How many messages the folder holds."""
    if page.soup.select_one(".pagination li") is None:
        return len(page.soup.select("ul.pmlist > li.row"))
    digits = re.sub(r"\D", "", own_text(require(page.soup, ".pagination", "the count of messages")))
    if not digits:
        raise BoardError("The page lacks the count of messages (.pagination).")
    return int(digits)
