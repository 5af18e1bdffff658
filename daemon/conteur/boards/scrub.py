"""A copy of a page that can go in a bug report: its structure and its dates, and none of its words.

It keeps what is known to be harmless, since no list could name every place where an engine puts a token. Even a
public topic's page may tell a member who has just written to him.
"""

import json
import re
from functools import cache
from urllib.parse import urlsplit

from babel.dates import get_day_names, get_month_names
from bs4 import BeautifulSoup
from bs4.element import Doctype, NavigableString, Tag

_STRUCTURE = {"class", "id", "name", "for", "type", "method", "rel", "role", "lang", "dir", "color", "itemprop"}
_LINKS = {"href", "src", "action", "formaction"}
_MOMENTS = {"datetime", "data-time", "data-timestamp"}
_VERB_KEYS = {"action", "mode", "do", "sa", "area", "folder", "i"}
_LINK_WORDS = re.compile(
    r"[a-z]|php|html?|json|index|(?:view|show|new|edit)?(?:topic|thread|forum|post|reply)s?|page|view|edit|new|last|"
    r"members?|memberlist|users?|profile|log(?:in|out)|auth|ucp|posting|private|privmsg|conversations?|messages?|msg"
)
_DATE_WORDS = "today yesterday at am pm gmt utc t z aujourd hui hier à le h hoy ayer a las de el"
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]+")
_TOKEN = re.compile(r"(?i)[\da-z]{20,}|(?=[\da-f]*\d)(?=[\da-f]*[a-f])[\da-f]{7,}|(?=[a-z]*\d+[a-z])[\da-z]{12,}")
_TIME_OR_DATE = re.compile(r"\d[:h]\d\d|\d[-/.]\d\d?[-/.]\d")
_LONGEST_DATE = 60


def scrubbed(page: str) -> tuple[str, str]:
    """The copy, and the suffix that suits it."""
    try:
        return json.dumps(_value(json.loads(page)), indent=1, ensure_ascii=False), ".json"
    except (ValueError, RecursionError):
        soup = BeautifulSoup(page, "lxml")
    for node in list(soup.descendants):
        if isinstance(node, Tag):
            node.attrs = {name: _attribute(name, " ".join(node.get_attribute_list(name))) for name in node.attrs}
        elif type(node) is NavigableString:
            node.replace_with(_text(node))
        elif not isinstance(node, Doctype):
            # Scripts, styles and comments.
            node.extract()
    return str(soup), ".html"


def _value(value: object) -> object:
    if isinstance(value, dict):
        return {_name(key): _value(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_value(each) for each in value]
    return _text(value) if isinstance(value, str) else value


def _attribute(name: str, value: str) -> str:
    if name in _STRUCTURE:
        return _name(value)
    if name in _LINKS:
        return _link(value)
    if name == "style":
        return "; ".join(re.findall(r"(?i)[\w-]*(?:color|weight|display)\s*:\s*[#\w(), .]{1,30}", value))
    return value if name in _MOMENTS and re.fullmatch(r"[\dTZ:+. -]{1,32}", value) else _text(value)


def _name(value: str) -> str:
    """Numbers go too: in an inbox, a member's id would tell who has sent an order."""
    return re.sub(r"\d{2,}|(?<=[\[_-])\d", "1", _TOKEN.sub("x", _ADDRESS.sub("x", value)))


def _link(url: str) -> str:
    def shape(text: str) -> str:
        words = _WORD.sub(lambda word: _link_word(word[0]), _TOKEN.sub("x", _ADDRESS.sub("x", text)))
        return words[:200]

    def parameter(found: re.Match[str]) -> str:
        key, value = found[1], found[2]
        return f"{_name(key)}={value if key in _VERB_KEYS and re.fullmatch('[a-z_]{1,19}2?', value) else shape(value)}"

    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    if parts.scheme not in ("", "http", "https"):
        return ""
    query = ";" if ";" in parts.query else "&"
    query = query.join(map(parameter, re.finditer(r"([\w\[\]-]+)=([^&;]*)", parts.query)))
    return shape(parts.path) + (query and f"?{query}") + (parts.fragment and f"#{shape(parts.fragment)}")


def _link_word(word: str) -> str:
    return "1" if word.isdecimal() else word if _LINK_WORDS.fullmatch(word) else "x"


def _text(text: str) -> str:
    bare = _TOKEN.sub("x", _ADDRESS.sub("x", text))
    is_date = len(bare.strip()) <= _LONGEST_DATE and _TIME_OR_DATE.search(bare)
    if not is_date:
        return re.sub(r"\S(?:.*\S)?", "x", bare, flags=re.DOTALL)
    return _WORD.sub(lambda word: word[0] if _is_of_a_date(word[0]) else "x", bare)


def _is_of_a_date(word: str) -> bool:
    return len(word) <= len("2027") if word.isdecimal() else word.lower() in _date_words()


@cache
def _date_words() -> set[str]:
    names = (
        name
        for language in ("en", "fr", "es")
        for listing in (get_month_names, get_day_names)
        for name in listing("wide", locale=language).values()
    )
    return {name.lower()[:length] for name in names for length in (3, 4, None)} | set(_DATE_WORDS.split())
