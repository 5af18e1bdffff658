"""What all of MyBB's pages have in common. Nearly every answer is HTTP 200, so its shape says what it means."""

import re

from bs4 import Tag

from conteur.boards.board import Member
from conteur.boards.forms import Form, select_form
from conteur.boards.http import Page

GUEST = "0"
"""The id of all who have no account. A guest's name is of his own choosing, so it identifies nobody."""


def id_in(link: object, parameter: str, word: str) -> str | None:
    """From either form of a link: `showthread.php?tid=7`, or `thread-7.html`."""
    found = re.search(rf"[?&]{parameter}=([0-9]{{1,18}})\b|\b{word}-([0-9]{{1,18}})(?:-[\w-]+)?\.html", str(link))
    return (found[1] or found[2]) if found else None


def member_in(tag: Tag) -> Member:
    link = tag if tag.name == "a" else tag.find("a")
    member_id = None if link is None else id_in(link.get("href"), "uid", "user")
    return Member(member_id or GUEST, (link or tag).get_text().strip())


def form_for(page: Page, action: str) -> Form | None:
    """Forms have no id, but each says what it does."""
    return select_form(page, f"form:has(input[name=action][value={action}])")


def onward_link(answer: Page) -> str | None:
    """Where the board leads after a form that it took: by a redirect or by a page, as the account prefers."""
    if answer.location is not None:
        return answer.location
    refresh = answer.soup.head and answer.soup.head.select_one("meta[http-equiv=refresh i]")
    return str(refresh.get("content", "")).partition("=")[2] if refresh else None


def notice_in(page: Page) -> Tag | None:
    """The words of a refusal. It has no class of its own: it is a lone table with a heading and one cell."""
    if page.soup.find(id="posts") is not None:
        return None
    tables = [table for table in page.soup.select("table.tborder") if table.find_parent(["form", "table"]) is None]
    cells = tables[0].select(":scope > tr > td, :scope > tbody > tr > td") if len(tables) == 1 else []
    return cells[1] if [cell.get_attribute_list("class") for cell in cells] == [["thead"], ["trow1"]] else None


def errors_in(answer: Page) -> list[str]:
    """Of a form that came back."""
    return [" ".join(line.get_text().split()) for line in answer.soup.select("div.error li")]


def variable(page: Page, name: str) -> str | None:
    """One of the settings that each page's head declares for its scripts."""
    found = re.search(rf'var {name} = "([^"]*)"'.encode(), page.content.partition(b"</head>")[0])
    return found[1].decode(errors="replace") if found else None
