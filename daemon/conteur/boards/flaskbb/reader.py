"""A topic's page, and the bodies that Markdown becomes."""

import re
from dataclasses import replace

from bs4 import Tag

from conteur.boards.board import Member
from conteur.boards.flaskbb.session import member_named
from conteur.boards.http import Page
from conteur.boards.web import body
from conteur.boards.web.skin import Skin
from conteur.boards.web.topic_page import Entry, Now, TopicReader

_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
# A link's address, a list's number, and the signs that may or may not have been taken for markup.
_MARKUP = re.compile(r"\]\([^)\s]*\)|^[ >*\[]*[0-9]+[.)] |[-+*_\\<>#`~=^|\[\]]", re.MULTILINE)


class Reader(TopicReader):
    skin = Skin(
        post="div.post-row",
        body=".post-content",
        author=".author-name",
        date=".post-meta time",
        edited=".post-meta small",
        signature=".post-signature",
        # A member is shown a padlock in place of the reply button, and a moderator the way to unlock.
        locked=".controls-row div.btn > .fa-lock, .controls-row form[action$='/unlock']",
        pages=".controls-row .pagination li:not(.active) a",
        current_page=".controls-row .pagination .active",
        next_page=".controls-row .pagination li.active + li",
    )

    def entries(self, page: Page) -> list[Entry]:
        if page.soup.html:
            # Every page says that it is in English.
            del page.soup.html["lang"]
        return super().entries(page)

    def entry(self, post_id: str, box: Tag, now: Now) -> Entry | None:
        # Only the staff see a hidden post, with this notice inside its body.
        is_hidden = box.select_one(".alert > .fa-user-secret") is not None
        entry = super().entry(post_id, box, now)
        return replace(entry, deleted=True) if entry and is_hidden else entry

    def author(self, name: Tag, box: Tag) -> Member:
        return member_named(super().author(name, box).name)

    def body(self, content: Tag) -> str:
        for heading in filter(_is_quote_heading, content.find_all("strong")):
            heading.name = "blockquote"
            if heading.parent and heading.parent.name == "p" and len(heading.parent.contents) == 1:
                heading.parent.unwrap()
        return super().body(content).strip()


def _is_quote_heading(bold: Tag) -> bool:
    """The quote button writes "Ana wrote:" in bold above the quotation, where it would pass for a vote."""
    link = next(iter(bold.children), None)
    if not isinstance(link, Tag) or "/user/" not in str(link.get("href", "")):
        return False
    return not link.get_text().startswith("@") and bold.get_text().rstrip().endswith(":")


def shows(html: str, source: str) -> bool:
    return body.shows(html, _ESCAPE.sub(r"\1", source), _MARKUP)
