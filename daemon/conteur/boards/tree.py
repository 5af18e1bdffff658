"""Builds the tree that `BeautifulSoup(html, "lxml")` would, in about half the time. A test compares the two.

Most of the library's time goes on what a board's page never needs: namespaces, filters and parsers that skip end tags.
"""

from collections.abc import Mapping
from typing import Any

from bs4 import BeautifulSoup
from bs4.element import Comment, Doctype, NavigableString, PageElement, ProcessingInstruction, Tag
from lxml import etree

_SPACES = " \n\t\f\r"


def parse_html(content: bytes) -> BeautifulSoup:
    builder = _Builder()
    parser = etree.HTMLParser(target=builder, recover=True)
    parser.feed(content.decode("utf-8-sig", errors="replace"))
    parser.close()
    return builder.soup


class _Builder:
    """Hears from the parser, which ends every tag that it starts."""

    def __init__(self) -> None:
        self.soup = BeautifulSoup("", "lxml")
        self._rules = self.soup.builder
        self._parent: Tag = self.soup
        self._last: PageElement | None = None
        self._pieces: list[str] = []
        self.data = self._pieces.append
        self._kinds: dict[str, tuple[set[str], bool]] = {}
        # For each open tag: the class of the strings in it, and whether their white space is kept.
        self._within: list[tuple[type[NavigableString], bool]] = [(NavigableString, False)]

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if self._pieces:
            self._end_text()
        listed, is_void = self._kinds.get(name) or self._learn(name)
        rules, parent, within = self._rules, self._parent, self._within[-1]
        tag = Tag(name=name, parent=parent, previous=self._last, is_xml=False, can_be_empty_element=is_void)
        if attributes:
            values: dict[str, Any] = dict(attributes)
            for key in listed:
                if key in values:
                    values[key] = values[key].split()
            tag.attrs = values
        if name in rules.string_containers:
            within = rules.string_containers[name], within[1]
            tag.interesting_string_types = {within[0]}
        elif name in rules.preserve_whitespace_tags:
            within = within[0], True
        parent.contents.append(tag)
        self._within.append(within)
        self._parent = self._last = tag

    def end(self, name: str) -> None:
        if self._pieces:
            self._end_text()
        if self._parent.parent is not None:
            self._parent = self._parent.parent
            self._within.pop()

    def comment(self, text: str) -> None:
        self._add_apart(Comment, text)

    def pi(self, target: str, data: str) -> None:
        self._add_apart(ProcessingInstruction, f"{target} {data}")

    def doctype(self, name: str, public: str, system: str) -> None:
        self._add_apart(Doctype, Doctype.for_name_and_ids(name, public, system))

    def close(self) -> None:
        if self._pieces:
            self._end_text()

    def _learn(self, name: str) -> tuple[set[str], bool]:
        """Which of its attributes are lists of words, and whether it has no end tag."""
        listed = self._rules.cdata_list_attributes
        self._kinds[name] = {*listed["*"], *listed.get(name, ())}, self._rules.can_be_empty_element(name)
        return self._kinds[name]

    def _add_apart(self, kind: type[NavigableString], text: str) -> None:
        self.close()
        self._pieces.append(text)
        self._end_text(kind)

    def _end_text(self, kind: type[NavigableString] | None = None) -> None:
        text = "".join(self._pieces)
        self._pieces.clear()
        usual, keeps_spaces = self._within[-1]
        if not keeps_spaces and not text.strip(_SPACES):
            text = "\n" if "\n" in text else " "
        string = (kind or usual)(text)
        string.setup(self._parent, self._last)
        self._parent.contents.append(string)
        self._last = string
