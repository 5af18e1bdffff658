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

from conteur.story import escaping

_BOLD, _ITALIC, _QUOTE, _LINK, _URL_END, _CLOSE = "\x01", "\x02", "\x03", "\x04", "\x05", "\x06"
_SOURCE = "\x07"
_OPENERS = (_BOLD, _ITALIC, _QUOTE, _LINK, _SOURCE)
_MARK = f"[{_BOLD}{_ITALIC}{_QUOTE}{_SOURCE}{_CLOSE}]|{_LINK}[^{_URL_END}]*{_URL_END}"
# The last two ranges reverse the direction of the text around them.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MADE_LINK = re.compile(rf"{_LINK}[\w.~%/:?#@!$&()*+,;=-]{{0,1000}}{_URL_END}", re.ASCII)
_DEEPEST = 8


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


def source(written: str) -> str:
    """What `write` gave for the reader's own board, to be copied. Escaped again, it would not work once pasted."""
    return f"{_SOURCE}{inert(written)}{_CLOSE}"


def link(label: str, url: str) -> str:
    # Brackets, quotation marks and spaces are encoded: any of them could end the tag.
    return f"{_LINK}{percent_encode(url, safe='%/:?#@!$&()*+,;=')}{_URL_END}{label}{_CLOSE}"


def unmarked(text: str) -> str:
    return re.sub(_MARK, "", text)


def is_balanced(draft: Draft) -> bool:
    """Whether each style that it opens is closed, and no other."""
    depths = list(accumulate((-1 if mark == _CLOSE else 1 for mark in re.findall(_MARK, draft.text)), initial=0))
    return min(depths) == depths[-1] == 0


def is_sound(rendered: str) -> bool:
    """Whether a template's styles are as the filters made them: it could cut one, or type a mark of its own."""
    depths = accumulate(-1 if mark == _CLOSE else 1 for mark in re.findall(_MARK, rendered))
    unexplained = re.search(f"[{_LINK}{_URL_END}{_SOURCE}]", _MADE_LINK.sub("", rendered))
    return not unexplained and is_balanced(Draft(rendered)) and max(depths, default=0) <= _DEEPEST


def without_strays(rendered: str) -> str:
    storable = rendered.encode(errors="replace").decode()
    return _CONTROLS.sub(lambda control: control[0] if _BOLD <= control[0] <= _CLOSE else "", storable)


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


class _Markdown(_Markup):
    def wrap(self, opener: str, text: str) -> str:
        if opener == _QUOTE:
            return "\n\n" + indent(text.strip(), "> ", lambda _: True) + "\n\n"
        if opener == _SOURCE:
            return super().wrap(opener, text)
        # A style ends with its line, and must touch its text.
        opener, styled = opener.replace("(", "%28").replace(")", "%29"), super().wrap
        return re.sub(r"\S(?:.*\S)?", lambda line: styled(opener, line[0]), text)


# No colour: a name in red is a vote.
_TAGS = {
    _BOLD: "[b]{text}[/b]",
    _ITALIC: "[i]{text}[/i]",
    _QUOTE: "[quote]{text}[/quote]",
    _LINK: "[url={url}]{text}[/url]",
    _SOURCE: "[code]{text}[/code]",
}
_MARKUPS = {
    "bbcode": _Markup(escaping.bbcode, _TAGS),
    "mycode": _Markup(escaping.mycode, _TAGS),
    "smf": _Markup(escaping.smf, _TAGS),
    "forumotion": _Markup(escaping.forumotion, _TAGS),
    "markdown": _Markdown(
        escaping.markdown,
        {_BOLD: "**{text}**", _ITALIC: "*{text}*", _LINK: "[{text}]({url})", _SOURCE: "\n```\n{text}\n```\n"},
    ),
    # No ">" in the margin: mail programs fold such lines away as an old message.
    "plain": _Markup(str, dict.fromkeys(_OPENERS, "{text}") | {_LINK: "{text} ({url})"}, "    "),
    # For the console, whose style keeps line breaks. A link's address is percent-encoded already.
    "html": _Markup(
        html.escape,
        {
            _BOLD: "<b>{text}</b>",
            _ITALIC: "<i>{text}</i>",
            _QUOTE: "<blockquote>{text}</blockquote>",
            _LINK: '<a href="{url}" rel="noreferrer">{text}</a>',
            _SOURCE: "<pre>{text}</pre>",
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
            wrapped = channel.wrap(openers.pop(), inner)
            # Before a Markdown link, it would make an image of it.
            if markup == "markdown" and texts[-1].endswith("!") and wrapped.startswith("["):
                texts[-1] = texts[-1][:-1] + "\\!"
            texts[-1] += wrapped
        elif openers[-1:] == [_SOURCE] and markup != "html":
            texts[-1] += piece
        else:
            texts[-1] += channel.escape(piece)
    (written,) = texts
    return re.sub(r"\n{3,}", "\n\n", written).strip("\n") if markup == "markdown" else written


def split(draft: Draft, markup: str, limit: int, measure: Callable[[str], int] = len) -> list[str]:
    """Written parts that measure `limit` at most. A style too long for one part is closed and opened again."""

    def written(atoms: Sequence[str]) -> str:
        return write(Draft("".join(atoms) + _CLOSE * len(_left_open(atoms))), markup)

    parts = []
    rest: list[str] = re.findall(f"{_MARK}|.", draft.text, re.DOTALL)
    while measure(whole := written(rest)) > limit:
        room = bisect_right(range(1, len(rest)), limit, key=lambda end: measure(written(rest[:end])))
        cut = _best_cut(rest, room)
        head, tail = "".join(rest[:cut]).rstrip(), "".join(rest[cut:]).lstrip()
        parts.append(written(re.findall(f"{_MARK}|.", head, re.DOTALL)))
        rest = [*_left_open(rest[:cut]), *re.findall(f"{_MARK}|.", tail, re.DOTALL)]
    return [*parts, whole] if whole else parts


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
