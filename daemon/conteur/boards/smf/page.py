"""What any of SMF's pages tells, in every language."""

import re
from dataclasses import dataclass

from bs4 import Tag

from conteur.boards.board import Member
from conteur.boards.http import Page, number_in


@dataclass(frozen=True)
class Fatal:
    """A refusal that takes the whole page."""

    code: str
    """The key of its sentence, which is the same in all languages. Some have none."""
    figure: int | None
    """The limit that it names."""


def fatal_error(page: Page) -> Fatal | None:
    box = page.soup.select_one("#fatal_error div.padding")
    if box is None or box.find_parent(class_="inner"):
        return None
    figure = re.search(r"[0-9]{1,6}", box.get_text())
    return Fatal(str(box.get("id", "")), int(figure[0]) if figure else None)


def variable(page: Page, name: str) -> str | None:
    """One of those that each page declares for its scripts."""
    declaration = re.compile(rf'\bvar smf_{name} = "?([^";\s]*)')
    found = (declaration.search(script.get_text()) for script in page.soup.select("head script"))
    return next((each[1] for each in found if each), None)


def id_in(url: object, name: str) -> str | None:
    """Of a topic or a board: `?topic=5.15`, or `/topic,5.15.html` where addresses have no query."""
    found = re.search(rf"(?:[?&;]{name}=|/{name},)([0-9]{{1,18}})(?![0-9])", str(url))
    return str(int(found[1])) if found else None


def members_in(parent: Tag, selector: str) -> list[Member]:
    links = parent.select(f"{selector} a[href*='action=profile']")
    return [Member(number, link.get_text().strip()) for link in links if (number := number_in(link["href"], "u"))]


def next_start(page: Page, start: int) -> int | None:
    """Where the following page of a list begins."""
    links = page.soup.select(".pagelinks a.nav_page[href]")
    found = (re.search(r"(?:start=|board[=,][0-9]+\.)([0-9]{1,9})", str(link["href"])) for link in links)
    return min((int(each[1]) for each in found if each and int(each[1]) > start), default=None)
