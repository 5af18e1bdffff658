"""Flattens a post's HTML into spans of text, each with how it looks. Quotes are left out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from lxml import etree

from conteur.game.marker import RED, Marker
from conteur.oversize import LEFT_OUT, TooLong
from conteur.reading.colours import Shade, is_same_colour, shade_of

LONGEST_HTML = 1_000_000

_CHUNK = 16_384
_MOST_STEPS = 200_000_000
"""For each stray end tag the parser walks every open one. No post that a board serves comes near this."""
_NOT_THE_AUTHORS = {"blockquote", "script", "style", "template", "head", "title"}
_CODE = {"pre", "code"}
_STRUCK = {"s", "strike", "del"}
_BOLD = {"b", "strong"}
# Engines paint these red themselves: the strings in a piece of PHP, and a line that begins with "/me".
_CODE_CLASSES = {"codeblock", "phpcode"}
_FOREIGN_CLASSES = {"codeheader", "signature", "mycode_me", "mycode_slap", "meaction"}
_FOLDED = re.compile("spoil|quotecontent")
"""In a class: a box that hides its text only until it is clicked."""
_ASIDES = {"details", "aside", "q", "cite", "a"}
_ASIDE_CLASS = re.compile("spoil|quote|hid(?:e|den)", re.IGNORECASE)
_BLOCKS = {"blockquote", "details", "summary", "div", "p", "pre", "hr", "ul", "ol", "li", "dd", "dt", "tr", "td", "th"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_SMALLEST_READABLE = 0.45
"""As a share of the page's type. phpBB's own "tiny" is 50% and can still be read."""
_LENGTH = re.compile(r"(\d{0,6}\.?\d{1,6})(%|em|rem|px|pt|)")
_WEIGHTS = {"normal": False, "400": False} | dict.fromkeys(("bold", "bolder", "600", "700", "800", "900"), True)
_NORMAL_SIZE = {"%": 100, "em": 1, "rem": 1, "px": 13, "pt": 10, "": 13}


@dataclass(frozen=True)
class Look:
    shade: Shade = Shade.OTHER
    size: float = 1
    bold: bool = False
    code: bool = False
    struck: bool = False
    hidden: bool = False
    foreign: bool = False
    in_code_box: bool = False
    in_spoiler: bool = False
    is_aside: bool = False
    """Folded away, cited or made a link. It can hold a vote, but is not quoted."""
    colour: str = ""
    background: str = ""

    @property
    def is_prose(self) -> bool:
        """Whether a reader would take it as something that the author says."""
        unseen = self.hidden or self.shade is Shade.INVISIBLE or self.size < _SMALLEST_READABLE
        unseen = unseen or (bool(self.background) and is_same_colour(self.colour, self.background))
        return not (unseen or self.code or self.struck)


@dataclass(frozen=True)
class Span:
    text: str
    look: Look
    is_block_edge: bool = False


def spans_of(html: str, marker: Marker = RED) -> list[Span]:
    """All of the post, or `TooLong`."""
    if html == LEFT_OUT or len(html) > LONGEST_HTML:
        raise TooLong("The post is too long, or has too many tags or smileys, to be read.")
    # The parser calls back instead of building a tree, so nesting costs no recursion.
    collector = _Collector(marker.value if marker.kind == "colour" else None)
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    source = b"<body>" + html.replace("\0", "").encode("utf-8", "replace")
    steps = 0
    for start in range(0, len(source), _CHUNK):
        chunk = source[start : start + _CHUNK]
        steps += collector.depth * chunk.count(b"</")
        if steps > _MOST_STEPS:
            raise TooLong("The post nests its tags too deeply to be read.")
        parser.feed(chunk)
    parser.close()
    return collector.spans


class _Collector:
    def __init__(self, colour: str | None) -> None:
        self._colour = colour
        self.spans: list[Span] = []
        self._looks = [Look()]

    @property
    def depth(self) -> int:
        return len(self._looks)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._mark_edge(tag)
        self._looks.append(_look_inside(tag, attributes, self._looks[-1], self._colour))
        if tag == "br":
            self._add("\n")
        elif tag == "img" and _is_emoji(attributes):
            self._add(attributes.get("alt", ""))

    def end(self, tag: str) -> None:
        if len(self._looks) > 1:
            self._looks.pop()
        self._mark_edge(tag)

    def data(self, text: str) -> None:
        self._add(text if self._looks[-1].code else re.sub(r"\s+", " ", text))

    def close(self) -> None:
        """Ends the last line."""
        self._mark_edge("div")

    def _add(self, text: str) -> None:
        if text and not self._looks[-1].foreign:
            self.spans.append(Span(text, self._looks[-1]))

    def _mark_edge(self, tag: str) -> None:
        if tag in _BLOCKS and self.spans and not self.spans[-1].is_block_edge:
            self.spans.append(Span("\n", Look(), is_block_edge=True))


def _is_emoji(attributes: Mapping[str, str]) -> bool:
    """The `alt` of an ordinary picture is a word that the board made up, such as "Image"."""
    classes = attributes.get("class", "")
    return "emoji" in classes or "smil" in classes or not any(map(str.isalnum, attributes.get("alt", "")))


def _look_inside(tag: str, attributes: Mapping[str, str], outer: Look, marker: str | None) -> Look:
    if tag == "br" and not attributes:
        return outer
    classes = attributes.get("class", "")
    style = _declarations(attributes.get("style", ""))
    if tag == "font" and "color" in attributes:
        # Unlike CSS, this attribute takes hexadecimal without its "#".
        style.setdefault("color", re.sub(r"^([0-9a-fA-F]{6})$", r"#\1", attributes["color"].strip()))
    # phpBB heads a code box with a paragraph of its own: "Code: Select all".
    is_foreign = tag in _NOT_THE_AUTHORS or (tag == "p" and outer.in_code_box)
    look = replace(
        outer,
        foreign=outer.foreign or is_foreign or not _FOREIGN_CLASSES.isdisjoint(classes.split()),
        in_code_box="codebox" in classes,
        in_spoiler=outer.in_spoiler or bool(_FOLDED.search(classes)),
        is_aside=outer.is_aside or tag in _ASIDES or bool(_ASIDE_CLASS.search(classes)),
        bold=outer.bold or tag in _BOLD,
        code=outer.code or tag in _CODE or not _CODE_CLASSES.isdisjoint(classes.split()),
        struck=outer.struck or tag in _STRUCK,
        hidden=outer.hidden or "hidden" in attributes,
    )
    return _styled(look, style, marker) if style else look


def _styled(look: Look, style: Mapping[str, str], marker: str | None) -> Look:
    colour = style.get("color", "")
    shade = shade_of(colour, marker)
    if shade is None or (shade is Shade.UNKNOWN and look.shade in (Shade.MARKED, Shade.INVISIBLE)):
        shade, colour = look.shade, look.colour
    opacity = _LENGTH.fullmatch(style.get("opacity", ""))
    hidden = (
        (style.get("display") == "none" and not look.in_spoiler)
        or style.get("visibility") in ("hidden", "collapse")
        or (opacity is not None and float(opacity[1]) < (20 if opacity[2] == "%" else 0.2))
    )
    decoration = style.get("text-decoration", "") + style.get("text-decoration-line", "")
    return replace(
        look,
        shade=shade,
        colour=colour,
        background=style.get("background-color") or style.get("background") or look.background,
        bold=_WEIGHTS.get(style.get("font-weight", ""), look.bold),
        size=_size(style.get("font-size", ""), look.size),
        hidden=look.hidden or hidden,
        struck=look.struck or "line-through" in decoration,
    )


def _size(value: str, outer: float) -> float:
    length = _LENGTH.fullmatch(value)
    if length is None:
        return outer
    share = float(length[1]) / _NORMAL_SIZE[length[2]]
    return share * outer if length[2] in ("%", "em") else share


def _declarations(style: str) -> dict[str, str]:
    if not style:
        return {}
    declarations = re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", style.lower()).split(";")
    # The last one wins, so the important ones go last.
    pairs = (each.partition(":") for each in sorted(declarations, key=lambda each: "!important" in each))
    return {name.strip(): value.replace("!important", "").strip() for name, colon, value in pairs if colon}
