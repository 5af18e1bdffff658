"""Pieces that many of phpBB's pages share. They are found by structure, since the words change with the language."""

from bs4 import Tag

from conteur.boards.board import BoardError, Member
from conteur.boards.http import Page, number_in
from conteur.boards.web.pieces import require
from conteur.phrases import Phrase

GUEST_ID = "1"
_NAME = ".username, .username-coloured"


def author_in(byline: Tag) -> Member:
    name = require(byline, _NAME, "an author's name")
    # A guest, or a member who has since been deleted, has no profile to link to.
    return Member(number_in(name.get("href"), "u") or GUEST_ID, name.get_text())


def is_logged_in(page: Page) -> bool:
    return _has_own_link(page, "mode=logout")


def is_for_a_guest(page: Page) -> bool:
    return page.soup.find("form", id="login") is not None or _has_own_link(page, "mode=login")


def reader_of(page: Page) -> Member:
    menu = require(page.soup, "#username_logged_in", "the account's menu, as the prosilver style has it")
    profile = menu.select_one("a[href*='mode=viewprofile']")
    member_id = profile and number_in(profile["href"], "u")
    if not member_id:
        raise BoardError(
            Phrase("The account may not view profiles, so it cannot tell members apart. Give it that permission.")
        )
    return Member(member_id, require(menu, _NAME, "the account's name").get_text())


def is_notice(page: Page) -> bool:
    """A page that only says something. The editor's textarea has the same id."""
    return page.soup.find("div", id="message") is not None


def onward_link(page: Page) -> str | None:
    """Where a notice leads after a few seconds. Only good news leads anywhere."""
    refresh = page.soup.select_one("meta[http-equiv=refresh]") if is_notice(page) else None
    return None if refresh is None else str(refresh.get("content"))


def has_next_page(soup: Tag) -> bool:
    return soup.select_one(".pagination a[rel=next]") is not None


def next_start(page: Page, start: int) -> int | None:
    """The offset of the page after this one, in a list."""
    link = page.soup.select_one(".pagination a[rel=next]")
    if link is None:
        return None
    following = int(number_in(link.get("href"), "start") or 0)
    if following <= start:
        raise BoardError("The link to a list's next page does not lead onward (start=).")
    return following


def _has_own_link(page: Page, mark: str) -> bool:
    """Anybody can put such a link in a post or a signature, so those do not count."""
    links = page.soup.css.iselect(f"a[href*='{mark}']")
    return any(link.find_parent("div", class_="post") is None for link in links)
