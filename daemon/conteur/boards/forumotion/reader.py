"""One page of a topic, in any theme."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from urllib.parse import urljoin

from bs4 import Tag
from bs4.element import NavigableString, PageElement

from conteur.boards.board import Account, BoardError, Member
from conteur.boards.forumotion.page import path_of, split_date, text_in
from conteur.boards.forumotion.themes import THEMES, theme_of
from conteur.boards.http import Page
from conteur.boards.web.skin import first
from conteur.boards.web.topic_page import Entry, Now, TopicReader

TOPIC_PATH = re.compile(r"/t([0-9]{1,18})(?:p([0-9]{1,9}))?-")
_EDITED = re.compile(r"^\s*(?:Dernière édition par|Última edición por|Last edited by)\b", re.IGNORECASE)


class Reader(TopicReader):
    skin = THEMES[0].skin

    def __init__(
        self, account: Account, identify: Callable[[str, Tag], Member], zone: Callable[[Page], tzinfo]
    ) -> None:
        super().__init__(account)
        self._identify, self._zone = identify, zone

    def entries(self, page: Page) -> list[Entry]:
        self.skin = theme_of(page.soup).skin.overridden(self.account.selectors)
        return super().entries(page)

    def entry(self, post_id: str, box: Tag, now: Now) -> Entry | None:
        content = first(box, self.skin.body)
        marked = content is not None and _cut_edit_line(content)
        entry = super().entry(post_id, box, now)
        for signature in box.select(self.skin.signature) if self.skin.signature else []:
            signature.extract()
        marked = marked or box.find(string=_EDITED) is not None
        # What is left of the post must not pass for a part of the page.
        box.clear()
        return replace(entry, post=replace(entry.post, edit_marked=True)) if entry and marked else entry

    def post_id(self, box: Tag) -> str | None:
        if self.skin.id:
            return super().post_id(box)
        # An advert is post 0, and other blocks borrow a post's class without any number.
        found = re.search(r"\bpost--([1-9][0-9]{0,17})\b", " ".join(box.get_attribute_list("class")))
        return found[1] if found else None

    def body(self, content: Tag) -> str:
        return super().body(content).strip()

    def author(self, name: Tag, box: Tag) -> Member:
        if not (shown := text_in(name)):
            raise BoardError(f"The page lacks an author's name ({self.skin.author}).")
        return self._identify(shown, name.find_parent("a") or name)

    def time(self, date: Tag, now: Now) -> tuple[datetime, timedelta]:
        if date.has_attr("datetime"):
            return super().time(date, now)
        last_piece = "".join(list(date.stripped_strings)[-1:])
        return self.time_in_words(split_date(text_in(date))[1] or last_piece, now)

    def zone(self, page: Page, language: str | None) -> tzinfo:
        return super().zone(page, language) if self.skin.clock else self._zone(page)

    def pager(self, page: Page) -> tuple[int, dict[int, str]]:
        """By the links' addresses, which outlast any rewriting of the templates."""
        here = TOPIC_PATH.match(path_of(page.url))
        if here is None:
            raise BoardError("The board led away from the topic's address.")
        offset, size, furthest, links = int(here[2] or 0), 0, 0, {}
        for link in page.soup.select(self.skin.pages):
            there, label = TOPIC_PATH.match(path_of(link.get("href"))), text_in(link)
            if there and there[1] == here[1] and there[2] and re.fullmatch("[0-9]{1,6}", label) and int(label) > 1:
                links[int(label)] = urljoin(page.url, there.string)
                size = int(there[2]) // (int(label) - 1)
            if there and there[1] == here[1]:
                furthest = max(furthest, int(there[2] or 0))
        if furthest > offset and not links:
            raise BoardError(f"The topic has a next page, but the page lacks its number ({self.skin.pages}).")
        size = size or offset or 1
        if offset % size:
            raise BoardError("The number of posts on a page has changed.")
        return offset // size + 1, links


def _cut_edit_line(content: Tag) -> bool:
    """AwesomeBB puts it at the end of the text, with nothing around it."""
    lines = [node for node in content.children if isinstance(node, NavigableString) and _EDITED.match(node)]
    if "post-content" not in content.get_attribute_list("class") or not lines:
        return False
    rest = list(lines[-1].next_siblings)
    # The board's own line is the last, so one with more lines after it was typed by the member.
    if any(_is_break(node) and later.get_text().strip() for at, node in enumerate(rest) for later in rest[at:]):
        return False
    for node in (lines[-1], *rest):
        node.extract()
    while content.contents and (_is_break(last := content.contents[-1]) or not str(last).strip()):
        last.extract()
    return True


def _is_break(node: PageElement) -> bool:
    return isinstance(node, Tag) and node.name == "br"
