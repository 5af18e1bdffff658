"""Members and their profiles."""

import re
from itertools import count
from urllib.parse import quote

from bs4 import Tag

from conteur.boards.board import Member, NotAllowed, Profile, UnexpectedPage
from conteur.boards.flaskbb.session import FlaskSession, member_named
from conteur.boards.forms import Form
from conteur.boards.web.pieces import require

_SHORTEST_SEARCH, _LONGEST_SEARCH = 3, 50


def find_member(session: FlaskSession, name: str) -> Member | None:
    """A profile's address heeds case. The search does not, but takes only words of three letters or more."""
    name = name.strip()
    word = max(re.findall(r"[^\W_]+", name), key=len, default="")[:_LONGEST_SEARCH]
    searchable = len(word) >= _SHORTEST_SEARCH and not session.is_guest
    for spelling in dict.fromkeys([name] if searchable else [name, name.lower(), name.title(), name.upper()]):
        if card := _profile(session, spelling):
            return member_named(require(card, ".author-name", "the member's name").get_text())
    return _search(session, word.lower(), name) if searchable else None


def read_profile(session: FlaskSession, name: str) -> Profile:
    if (card := _profile(session, name)) is None:
        raise NotAllowed("There is no such member.")
    blocks = card.select(".profile-content .card:has(.profile-field)")
    fields = {_text(block, ".card-header"): _text(block, ".profile-field") for block in blocks}
    # The theme leaves this label untranslated.
    posts = re.search(r"Posts:\s*([0-9]{1,9})", require(card, ".profile-stats", "the member's counts").get_text())
    return Profile(fields, int(posts[1]) if posts else None)


def _text(block: Tag, selector: str) -> str:
    return require(block, selector, "a profile's field").get_text().strip()


def _profile(session: FlaskSession, name: str) -> Tag | None:
    # Dots and slashes would make another address of it.
    if not name.strip(".") or "/" in name:
        return None
    page = session.get(f"user/{quote(name, safe='', errors='replace')}")
    return None if page.status == 404 else require(page.soup, ".card.profile", "a profile")


def _search(session: FlaskSession, word: str, name: str) -> Member | None:
    page = session.get("memberlist")
    if (form := session.form_at(page, "/memberlist", "search_query")) is None:
        raise UnexpectedPage("The board does not show its list of members.", page.content)
    for number in count(1):
        paged = Form(session.http.url("memberlist", {"page": number}), form.fields, form.buttons)
        results = session.submit(paged, None, {"search_query": word}).soup
        for link in results.select(".page-row a"):
            if link.get_text().strip().casefold() == name.casefold():
                return member_named(link.get_text())
        if results.select_one(".pagination li.active + li") is None:
            break
    return None
