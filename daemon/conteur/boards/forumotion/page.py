"""What any of the board's pages may hold."""

import re
from contextlib import suppress
from html import unescape
from urllib.parse import urlsplit

from bs4 import Tag

from conteur.boards.board import Member, UnexpectedPage
from conteur.boards.http import Page

MEMBER_LINK = "a[href^='/u']"
BY = r"(?:par|por|de|by)\s+"
_WORD = r"[^\W\d]{3,10}\.?"
_DATE_AT_END = re.compile(
    rf"""(?: (?:aujourd.hui|hier|hoy|ayer|today|yesterday) (?:\ (?:à|a\ las?|at))?
          | \b(?:{_WORD},?\ )? (?: \d\d?\ {_WORD}(?:,?\ \d\d(?:\d\d)?)? | {_WORD}\ \d\d?(?:,?\ \d{{4}})?
                                 | \d+[-/.]\d+[-/.]\d+ )
        ) [-,\ ]+ \d\d?[:h]\d\d(?::\d\d)? (?:\ ?[ap]m)? $""",
    re.IGNORECASE | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


def text_in(tag: Tag) -> str:
    return " ".join(tag.get_text(" ").split())


def split_date(text: str) -> tuple[str, str]:
    """What comes before a date, and the date. Most themes put it on one line with a name or a subject."""
    found = _DATE_AT_END.search(text)
    return (text[: found.start()].rstrip().removesuffix(" -"), found[0]) if found else (text, "")


def path_of(url: object) -> str:
    with suppress(ValueError):
        return urlsplit(str(url)).path
    return ""


def member_id_in(link: Tag | None) -> str | None:
    found = re.fullmatch(r"/u([0-9]{1,18})", path_of(link.get("href"))) if link else None
    return found[1] if found else None


def reader_of(page: Page) -> Member | None:
    """To whom the page was served, by the script at its top. None for a guest."""
    source = page.content.decode(errors="replace")
    number = re.search(r"""_userdata\[["']user_id["']\]\s*=\s*["']?(-?[0-9]+)""", source)
    name = re.search(r"""_userdata\[["']username["']\]\s*=\s*"((?:[^"\\]|\\.)*)""", source)
    if number is None or name is None:
        raise UnexpectedPage("The page lacks the script that says who is logged in (_userdata).", page.content)
    letters = _ESCAPE.sub(lambda found: found[2] or chr(int(found[1], 16)), name[1])
    whole = letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Member(number[1], unescape(whole)) if int(number[1]) > 0 else None


def token_of(page: Page) -> str:
    """What moderators' tools ask for."""
    link = page.soup.select_one("a[href^='/login?logout'][href*='tid=']")
    found = re.search(r"tid=(\w+)", str(link["href"])) if link else None
    if found is None:
        raise UnexpectedPage("The page lacks the link to log out, which holds the session's token.", page.content)
    return found[1]


def says(page: Page, words: re.Pattern[str]) -> bool:
    """Leaves out the text that a form hands back, and links, which may be the titles of members' topics."""
    return any(not text.find_parent(["textarea", "a", "option", "script"]) for text in page.soup.find_all(string=words))
