"""Turns the HTML of a mail into lines, with ">" before those that are quoted.

It reads the tags in one pass and builds no tree, so that the time it takes is in proportion to the mail.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from html import unescape

from conteur.reading.mail.limits import DEEPEST_HTML, UnreadableMail

# Whatever is left open runs to the end, so no stretch is searched twice.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^>]*+>?"
    r"|<(?P<unseen>script|style|title)\b.*?(?:</(?P=unseen)\s*>|\Z)"
    r"""|<(?P<closes>/?)(?P<name>[a-z][^\s/>]*+)(?P<attributes>(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)>?""",
    re.IGNORECASE | re.DOTALL,
)
_LONG_NUMBER = re.compile(r"&#\d{10,}")
_EMPTY = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_BLOCKS = {"address", "blockquote", "dd", "div", "dt", "li", "ol", "p", "pre", "section", "table", "tr", "ul"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_ENDED_BY = {"p": _BLOCKS, "li": {"li"}, "td": {"td", "th", "tr"}, "th": {"td", "th", "tr"}, "tr": {"tr"}}
_UNREAD = {"del", "s", "strike", "template"}
_UNREAD_STYLE = re.compile(
    r"display\s*+:\s*+none|line-through|gmail_signature(?!_)|moz-signature|protonmail_signature_block", re.IGNORECASE
)
_QUOTE_STYLE = re.compile(r"yahoo_quoted|name=.?quote", re.IGNORECASE)
# The button that indents a paragraph makes a blockquote too.
_INDENT_STYLE = re.compile(r"margin: ?0(?:px)? 0(?:px)? 0(?:px)? 40px; ?border: ?none", re.IGNORECASE)
_KEPT_LINES_STYLE = re.compile(r"white-space\s*+:\s*+pre", re.IGNORECASE)


@dataclass(frozen=True)
class _Element:
    name: str = ""
    is_quoted: bool = False
    is_unread: bool = False
    keeps_lines: bool = False


def html_as_text(html: str) -> str:
    page, position = _Page(), 0
    for found in _MARKUP.finditer(html):
        page.write(html[position : found.start()])
        position = found.end()
        if found["closes"]:
            page.close(found["name"].lower())
        elif found["name"]:
            page.open(found["name"].lower(), found["attributes"])
    page.write(html[position:])
    page.end_line()
    return "\n".join(page.lines)


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._words: list[str] = []
        self._open = [_Element()]
        self._depths: defaultdict[str, list[int]] = defaultdict(list)

    def write(self, text: str) -> None:
        if not text or self._open[-1].is_unread:
            return
        text = unescape(_LONG_NUMBER.sub("", text))
        first, *others = text.split("\n") if self._open[-1].keeps_lines else [text]
        self._words.append(first)
        for line in others:
            self.end_line(even_if_empty=True)
            self._words.append(line)

    def open(self, name: str, attributes: str) -> None:
        while name in _ENDED_BY.get(self._open[-1].name, ()):
            self._close_last()
        if name in _BLOCKS or name in ("br", "hr"):
            self.end_line(even_if_empty=name == "br")
        if name == "hr":
            self.write("_" * 32)  # As Outlook writes it in plain text, above a quote.
            self.end_line()
        elif name in ("td", "th"):
            self.write(" ")
        if name in _EMPTY or (attributes.endswith("/") and name not in _BLOCKS):
            return
        if len(self._open) > DEEPEST_HTML:
            raise UnreadableMail(f"The mail's HTML is nested more than {DEEPEST_HTML} deep.")
        parent = self._open[-1]
        is_quote = not _INDENT_STYLE.search(attributes) if name == "blockquote" else _QUOTE_STYLE.search(attributes)
        self._depths[name].append(len(self._open))
        self._open.append(
            _Element(
                name,
                is_quoted=parent.is_quoted or bool(is_quote and name in _BLOCKS),
                is_unread=parent.is_unread or name in _UNREAD or bool(_UNREAD_STYLE.search(attributes)),
                keeps_lines=parent.keeps_lines or name == "pre" or bool(_KEPT_LINES_STYLE.search(attributes)),
            )
        )

    def close(self, name: str) -> None:
        # As in a browser, a stray "</b>" or "</p>" does not end a quote.
        is_weak = (name not in _BLOCKS or name == "p") and name not in ("td", "th")
        if self._depths[name] and not (is_weak and self._is_outside_the_quote(name)):
            while self._close_last() != name:
                pass

    def _is_outside_the_quote(self, name: str) -> bool:
        return self._depths[name][-1] < (self._depths["blockquote"] or [0])[-1]

    def _close_last(self) -> str:
        name = self._open[-1].name
        if name in _BLOCKS:
            self.end_line()
        self._depths[name].pop()
        self._open.pop()
        return name

    def end_line(self, even_if_empty: bool = False) -> None:
        line = " ".join("".join(self._words).split())
        self._words.clear()
        if line or even_if_empty:
            self.lines.append(f"> {line}" if self._open[-1].is_quoted else line)
