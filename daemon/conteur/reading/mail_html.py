"""Turns the HTML of a mail into lines, with ">" before those that are quoted."""

import re

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag

_UNSEEN = {"head", "script", "style", "template", "title"}
_BLOCKS = {"address", "blockquote", "dd", "div", "dt", "li", "ol", "p", "pre", "section", "table", "tr", "ul"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def html_as_text(html: str) -> str:
    page = _Page()
    # The doctype stops Beautiful Soup from warning that a short mail looks like a URL, or an XHTML one like XML.
    page.add(BeautifulSoup("<!DOCTYPE html>" + html, "lxml"), quoted=False, preformatted=False)
    page.end_line(quoted=False)
    return "\n".join(page.lines)


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._words: list[str] = []

    def add(self, node: PageElement, quoted: bool, preformatted: bool) -> None:
        if isinstance(node, Tag):
            self._add_tag(node, quoted, preformatted)
        elif type(node) is NavigableString:  # Comments and doctypes are subclasses.
            first, *others = node.split("\n") if preformatted else [str(node)]
            self._words.append(first)
            for line in others:
                self.end_line(quoted, even_if_empty=True)
                self._words.append(line)

    def _add_tag(self, tag: Tag, quoted: bool, preformatted: bool) -> None:
        style = str(tag.get("style", ""))
        if tag.name in _UNSEEN or _HIDDEN.search(style):
            return
        if tag.name == "br":
            self.end_line(quoted, even_if_empty=True)
        elif tag.name == "hr":
            # As Outlook writes it in plain text, above a quote.
            self.end_line(quoted)
            self._words.append("_" * 32)
            self.end_line(quoted)
        elif tag.name in ("td", "th"):
            self._words.append(" ")
        if tag.name in _BLOCKS:
            self.end_line(quoted)
        quoted = quoted or tag.name == "blockquote"
        for child in tag.children:
            self.add(child, quoted, preformatted or tag.name == "pre")
        if tag.name in _BLOCKS:
            self.end_line(quoted)

    def end_line(self, quoted: bool, even_if_empty: bool = False) -> None:
        line = " ".join("".join(self._words).split())
        self._words.clear()
        if line or even_if_empty:
            self.lines.append(f"> {line}" if quoted else line)
