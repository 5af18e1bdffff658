"""Text for no channel in particular, and how each channel writes it.

Styles are marked with control characters. `inert` takes those out of whatever comes from outside, and `write` escapes
everything else, so nothing that a player types can become markup.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from textwrap import indent
from urllib.parse import quote as percent_encode

_BOLD, _ITALIC, _QUOTE, _LINK, _URL_END, _CLOSE = "\x01", "\x02", "\x03", "\x04", "\x05", "\x06"
_OPENERS = (_BOLD, _ITALIC, _QUOTE, _LINK)
_MARK = f"[{_BOLD}{_ITALIC}{_QUOTE}{_CLOSE}]|{_LINK}[^{_URL_END}]*{_URL_END}"
# The last two ranges reverse the direction of the text around them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Draft:
    text: str


def inert(text: str) -> str:
    return _CONTROLS.sub("", "\n".join(text.splitlines()))


def bold(text: str) -> str:
    return f"{_BOLD}{text}{_CLOSE}"


def italic(text: str) -> str:
    return f"{_ITALIC}{text}{_CLOSE}"


def quote(text: str) -> str:
    return f"{_QUOTE}{text.strip()}{_CLOSE}"


def link(label: str, url: str) -> str:
    # Brackets, quotation marks and spaces are encoded: any of them could end the tag.
    return f"{_LINK}{percent_encode(url, safe='%/:?#@!$&()*+,;=')}{_URL_END}{label}{_CLOSE}"


def unmarked(text: str) -> str:
    return re.sub(_MARK, "", text)


def is_balanced(draft: Draft) -> bool:
    """Whether each style that it opens is closed, and no other."""
    depths = list(accumulate((-1 if mark == _CLOSE else 1 for mark in re.findall(_MARK, draft.text)), initial=0))
    return min(depths) == depths[-1] == 0


def join(drafts: Iterable[Draft]) -> Draft:
    return Draft("\n\n".join(draft.text for draft in drafts if draft.text))


@dataclass(frozen=True)
class _Markup:
    escape: Callable[[str], str]
    styles: dict[str, str]
    """By opening mark, with {text} and {url} to fill in."""
    quote_margin: str = ""

    def wrap(self, opener: str, text: str) -> str:
        if opener == _QUOTE:
            text = indent(text, self.quote_margin)
        return self.styles[opener[0]].format(text=text, url=opener[1:-1])


_MARKUPS = {
    # No colour: a name in red is a vote.
    "bbcode": _Markup(
        lambda text: text.replace("[", "[\u200b"),
        {
            _BOLD: "[b]{text}[/b]",
            _ITALIC: "[i]{text}[/i]",
            _QUOTE: "[quote]{text}[/quote]",
            _LINK: "[url={url}]{text}[/url]",
        },
    ),
    # No ">" in the margin: mail programs fold such lines away as an old message.
    "plain": _Markup(str, {_BOLD: "{text}", _ITALIC: "{text}", _QUOTE: "{text}", _LINK: "{text} ({url})"}, "    "),
    # For the console, whose style keeps line breaks. A link's address is percent-encoded already.
    "html": _Markup(
        html.escape,
        {
            _BOLD: "<b>{text}</b>",
            _ITALIC: "<i>{text}</i>",
            _QUOTE: "<blockquote>{text}</blockquote>",
            _LINK: '<a href="{url}" rel="noreferrer">{text}</a>',
        },
    ),
}


def write(draft: Draft, markup: str) -> str:
    channel = _MARKUPS[markup]
    openers: list[str] = []
    texts = [""]
    for piece in re.split(f"({_MARK})", draft.text):
        if piece.startswith(_OPENERS):
            openers.append(piece)
            texts.append("")
        elif piece == _CLOSE:
            inner = texts.pop()
            texts[-1] += channel.wrap(openers.pop(), inner)
        else:
            texts[-1] += channel.escape(piece)
    (written,) = texts
    return written


def split(draft: Draft, markup: str, limit: int) -> list[str]:
    """Written parts of `limit` characters at most. A style too long for one part is closed and opened again."""

    def written(atoms: Sequence[str]) -> str:
        return write(Draft("".join(atoms) + _CLOSE * len(_left_open(atoms))), markup)

    parts = []
    rest: list[str] = re.findall(f"{_MARK}|.", draft.text, re.DOTALL)
    while len(whole := written(rest)) > limit:
        room = bisect_right(range(1, len(rest)), limit, key=lambda end: len(written(rest[:end])))
        cut = _best_cut(rest, room)
        head, tail = "".join(rest[:cut]).rstrip(), "".join(rest[cut:]).lstrip()
        parts.append(written(re.findall(f"{_MARK}|.", head, re.DOTALL)))
        rest = [*_left_open(rest[:cut]), *re.findall(f"{_MARK}|.", tail, re.DOTALL)]
    return [*parts, whole] if whole else parts


def split_for_board(draft: Draft, markup: str, most: int, finish: Callable[[str], str] = str) -> list[str]:
    """Boards measure a text once it is escaped, when a quotation mark counts for six."""
    limit = most
    while True:
        parts = [finish(part) for part in split(draft, markup, limit)]
        if all(len(html.escape(part)) <= most for part in parts):
            return parts
        limit = limit * 3 // 4


def _left_open(atoms: Sequence[str]) -> list[str]:
    openers = []
    for atom in atoms:
        if atom.startswith(_OPENERS):
            openers.append(atom)
        elif atom == _CLOSE:
            openers.pop()
    return openers


def _best_cut(atoms: Sequence[str], room: int) -> int:
    """Outside every style if it can be; then the widest gap; then as late as possible."""
    cuts = []
    depth, has_text = 0, False
    for cut, atom in enumerate(atoms[:room], 1):
        opens = atom.startswith(_OPENERS)
        depth += opens - (atom == _CLOSE)
        has_text = has_text or not (opens or atom == _CLOSE or atom.isspace())
        if has_text and not opens and atoms[cut] != _CLOSE:
            ahead = "".join(atoms[cut : cut + 2])
            gap = 3 if ahead == "\n\n" else 2 if ahead[0] == "\n" else int(ahead[0] in " \t")
            cuts.append((gap > 0, depth == 0, gap, cut))
    if not cuts:
        raise ValueError("The limit leaves no room for text beside its markup.")
    return max(cuts)[-1]
