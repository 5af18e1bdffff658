"""A page of a thread. A private message is laid out as a post too."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from bs4.element import NavigableString, Tag

from conteur.boards.board import Member, Post
from conteur.boards.http import Page
from conteur.boards.mybb.page import member_in
from conteur.boards.web.dates import UnreadableDate, read_date
from conteur.boards.web.skin import Skin, every, first
from conteur.boards.web.topic_page import Entry, Now, TopicReader

SHIPPED_DATE_FORMAT = "m-d-Y"

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_STYLES = {"mycode_b": "strong", "mycode_i": "em"}
_ACTIONS = {"mycode_me", "mycode_slap"}
_FIGURES = re.compile(r"(?<!\d)(\d\d?)[-/.](\d\d?)[-/.]\d\d")


@dataclass(frozen=True)
class EditedEntry(Entry):
    edited_by: datetime | None = None
    """It has not changed since. A merge counts as an edit."""


class Reader(TopicReader):
    skin = Skin(
        post="div.post",
        body="div.post_body",
        author=".author_information .largetext",
        date="span.post_date",
        edited="span.edited_post",
        held=".unapproved_post",
        deleted=".deleted_post, .deleted_post_hidden",
        code="div.codeblock",
        signature="div.signature",
        locked="a.closed_button",
        pages=".pagination a:is(.pagination_page, .pagination_first, .pagination_last)",
        current_page="span.pagination_current",
        next_page="a.pagination_next",
        clock="#current_time",
    )
    _date_format: str | None = None

    def now(self, page: Page) -> Now:
        now = super().now(page)
        clock = first(page.soup, self.skin.clock)
        figures = _FIGURES.search(clock.get_text()) if clock else None
        if figures and int(figures[1]) != int(figures[2]):
            # The page's own clock shows today's date, and so which of day and month comes first.
            today = now.moment.astimezone(now.zone)
            orders = {(today.day, today.month): "d-m-Y", (today.month, today.day): "m-d-Y"}
            self._date_format = orders.get((int(figures[1]), int(figures[2])), self._date_format)
        return now

    def entry(self, post_id: str, box: Tag, now: Now) -> Entry | None:
        mark = first(box, self.skin.edited)
        entry = super().entry(post_id, box, now)
        if entry is None or mark is None:
            return entry
        for name_or_reason in list(every(mark, "a, em")):
            name_or_reason.extract()
        moment, leeway = self.time(mark, now)
        return EditedEntry(entry.post, entry.held, entry.deleted, None if moment == _LONG_AGO else moment + leeway)

    def body(self, content: Tag) -> str:
        for tag in list(every(content, "span, hr, a")):
            classes = tag.get_attribute_list("class")
            if style := next((_STYLES[name] for name in classes if name in _STYLES), None):
                tag.name, tag.attrs = style, {}
            elif not _ACTIONS.isdisjoint(classes):
                # The board paints a "/me" line red by itself. It is no vote.
                tag.attrs.pop("style", None)
            elif tag.name == "hr":
                _close_up(tag)
            elif str(tag.get("href")).startswith("attachment.php") and isinstance(tag.next_sibling, NavigableString):
                # An attached file is followed by its count of downloads.
                tag.next_sibling.replace_with(re.sub(r"^\s*\([^()]*\)", "", tag.next_sibling))
        return super().body(content).strip()

    def author(self, name: Tag, box: Tag) -> Member:
        return replace(super().author(name, box), id=member_in(name).id)

    def time(self, date: Tag, now: Now) -> tuple[datetime, timedelta]:
        """Words that can't be read give any time up to now, since the exact one can mostly be asked for."""
        shown = date.get_text(" ")
        # In most languages "5 minutes ago" and "Yesterday" have the date in figures for a title.
        for words in list(every(date, "span[title]")):
            words.replace_with(str(words["title"]))
        date_format = self.account.date_format or self._date_format or SHIPPED_DATE_FORMAT
        for text in (date.get_text(" "), shown):
            try:
                return read_date(text, now.moment, now.zone, now.language, date_format)
            except UnreadableDate:
                continue
        return _LONG_AGO, now.moment - _LONG_AGO


def check_dated(post: Post) -> None:
    if post.sent_at == _LONG_AGO:
        raise UnreadableDate("A date can't be read. Set the account's language to English, French or Spanish.")


def _close_up(rule: Tag) -> None:
    """Drops the line breaks around a rule, so that a post begins with the very body that it had before a merge."""
    for neighbours in (list(rule.previous_siblings), list(rule.next_siblings)):
        for node in neighbours:
            if not (node.name == "br" if isinstance(node, Tag) else not str(node).strip()):
                break
            node.extract()
    if isinstance(rule.next_sibling, NavigableString):
        rule.next_sibling.replace_with(rule.next_sibling.lstrip())
