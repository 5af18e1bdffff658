"""BBCode to HTML, mending what is left open or crossed as phpBB does."""

import re
from dataclasses import dataclass
from functools import lru_cache
from html import escape

_TOKEN = re.compile(
    r"\[code\](?P<code>.*?)(?:\[/code\]|\Z)"
    r"|\[url\](?P<address>https?://[^\s\[\]]+)\[/url\]"
    r"|\[(?P<closing>/?)(?P<name>b|i|u|color|size|url|quote)(?:=(?P<value>\"[^\"]*\"[^\]]*|[^\]]*))?\]",
    re.IGNORECASE | re.DOTALL,
)
_COLOUR = re.compile(r"#(?:(?:[0-9a-f]{3}){1,2}|(?:[0-9a-f]{4}){1,2})|rgba?\([\d ,.%]+\)|[a-z]+", re.IGNORECASE)
# A block starts and ends a line by itself, so the line breaks next to its edges are dropped.
_BREAKS_AT_A_BLOCK = re.compile(
    r'<br>\n(?=<blockquote|<div class="codebox"|</div></blockquote>)|(?:(?<=</div>)|(?<=</blockquote>))(?:<br>\n){1,2}'
    r"|(?:(?<=<div>)|(?<=</cite>))<br>\n"
)
_PLAIN = {
    "b": ('<strong class="text-strong">', "</strong>"),
    "i": ('<em class="text-italics">', "</em>"),
    "u": ('<span style="text-decoration:underline">', "</span>"),
}


@dataclass(frozen=True)
class _Element:
    name: str
    start: str
    end: str


@lru_cache(maxsize=256)
def render(text: str) -> str:
    html: list[str] = []
    opened: list[_Element] = []
    position = 0
    for token in _TOKEN.finditer(text):
        html.append(_text(text[position : token.start()]))
        html.append(_markup(token, opened) or _text(token[0]))
        position = token.end()
    html += [_text(text[position:]), _ends(opened)]
    return _BREAKS_AT_A_BLOCK.sub(lambda breaks: breaks[0].replace("<br>", ""), "".join(html))


def _markup(token: re.Match[str], opened: list[_Element]) -> str | None:
    """None for a tag that stays as text."""
    if token["code"] is not None:
        code = f"<pre><code>{escape(token['code'])}</code></pre>"
        # Unlike a quote, code ends the colour or style around it for good.
        around = _styles_on_top(opened)
        del opened[len(opened) - len(around) :]
        return f'{_ends(around)}<div class="codebox"><p>Code: <a href="#">select all</a></p>{code}</div>'
    if token["address"]:
        return f'<a href="{escape(token["address"])}" class="postlink">{escape(token["address"])}</a>'
    name = token["name"].lower()
    if token["closing"]:
        return _close(name, opened)
    element = _element(name, token["value"])
    if element is None:
        return None
    # A quote cuts the colour or style around it, which starts again inside.
    around = _styles_on_top(opened) if name == "quote" else []
    opened.insert(len(opened) - len(around), element)
    return _ends(around) + element.start + _starts(around)


def _close(name: str, opened: list[_Element]) -> str | None:
    index = max((i for i, element in enumerate(opened) if element.name == name), default=None)
    if index is None:
        return None
    ends = _ends(opened[index:])
    opened[index:] = [element for element in opened[index + 1 :] if element.name != "quote"]
    return ends + _starts(opened[index:])


def _element(name: str, value: str | None) -> _Element | None:
    if name in _PLAIN:
        return _Element(name, *_PLAIN[name])
    value = value or ""
    if name == "quote":
        author = value.split('"')[1] if value.startswith('"') else re.split(r" \w+=", value)[0]
        cited = f"<blockquote><div><cite>{escape(author)} wrote:</cite>"
        return _Element(name, cited if author else '<blockquote class="uncited"><div>', "</div></blockquote>")
    value = value.strip('"')
    if name == "color" and _COLOUR.fullmatch(value):
        return _Element(name, f'<span style="color:{value}">', "</span>")
    if name == "size" and re.fullmatch(r"[0-9]{1,3}", value):
        return _Element(name, f'<span style="font-size:{value}%;line-height:116%">', "</span>")
    if name == "url" and value.startswith(("http://", "https://")):
        return _Element(name, f'<a href="{escape(value)}" class="postlink">', "</a>")
    return None


def _styles_on_top(opened: list[_Element]) -> list[_Element]:
    last_quote = max((i for i, element in enumerate(opened) if element.name == "quote"), default=-1)
    return opened[last_quote + 1 :]


def _starts(elements: list[_Element]) -> str:
    return "".join(element.start for element in elements)


def _ends(elements: list[_Element]) -> str:
    return "".join(element.end for element in reversed(elements))


def _text(text: str) -> str:
    return escape(text, quote=False).replace("\n", "<br>\n")
