"""The worst topic pages that we know of. Each builder makes a whole phpBB page of about the given number of bytes."""

from collections.abc import Callable, Iterable
from itertools import count, islice, product

PLAYERS = ("Ana", "Luis", "Marta", "Marco", "Txema", "Léa", "Jean Pierre", "Dan", "xX_Lobo_Xx", "Olivia")
"""The authors of the posts, and so the roster to read them with."""

_EMOJI = '<img alt="🐺" class="emoji smilies" draggable="false" src="//cdn.example/twemoji/assets/svg/1f43a.svg">'
_RED = '<span style="color:red">{}</span>'


def page_of(bodies: Iterable[str], footer: str = "") -> bytes:
    posts = "".join(_post(number, body) for number, body in enumerate(bodies, start=1))
    title = '<h2 class="topic-title"><a href="./viewtopic.php?t=1">Day 1</a></h2>'
    return f"<!DOCTYPE html><html><body>{title}{posts}{footer}</body></html>".encode()


def _post(number: int, body: str) -> str:
    seat = number % len(PLAYERS)
    return (
        f'<div id="p{number}" class="post"><div class="postbody"><p class="author">'
        f'<a href="./memberlist.php?mode=viewprofile&amp;u={seat + 2}" class="username">{PLAYERS[seat]}</a>'
        '<time datetime="2026-01-05T20:00:00+00:00">then</time></p>'
        f'<div class="content">{body}</div></div></div>'
    )


def _fill(size: int, piece: str) -> str:
    return piece * max(1, size // len(piece.encode()))


def _nested(size: int, opening: str, closing: str) -> str:
    depth = max(1, size // len(opening + closing))
    return opening * depth + _RED.format("Ana") + closing * depth


def _each(size: int, pattern: str) -> str:
    """No two words alike, so that no cache helps."""
    syllables = [consonant + vowel for consonant in "mltrdnj" for vowel in "aeiou"]
    words = ("".join(parts).title() for length in count(3) for parts in product(syllables, repeat=length))
    return "".join(map(pattern.format, islice(words, max(1, size // (len(pattern) + 4)))))


def _ten_posts(body: Callable[[int], str]) -> Callable[[int], bytes]:
    return lambda size: page_of([body(size // 10)] * 10)


def _after_a_post(footer: Callable[[int], str]) -> Callable[[int], bytes]:
    """What no member can write: the page itself is at fault."""
    return lambda size: page_of([_RED.format("Ana")], footer(size))


WORST: dict[str, Callable[[int], bytes]] = {
    "bold words": _ten_posts(lambda size: _each(size, '<strong class="text-strong">{}</strong> ')),
    "red words": _ten_posts(lambda size: _each(size, _RED + " ")),
    "red names": _ten_posts(lambda size: _fill(size, _RED.format("Ana") + " o " + _RED.format("Luis") + ", ")),
    "one red run": _ten_posts(lambda size: _RED.format(_each(size, "{} "))),
    "votes in one red run": _ten_posts(lambda size: _RED.format(_each(size, "voto a {} "))),
    "prefixed votes": _ten_posts(lambda size: _each(size, "##vote {} ")),
    "names in black": _ten_posts(lambda size: _fill(size, "Ana Luis Marta no voto a Txema ")),
    "one word": _ten_posts(lambda size: _RED.format(_fill(size, "a"))),
    "punctuation": _ten_posts(lambda size: _fill(size, "a,b? ¿c. ")),
    "broken tags": _ten_posts(lambda size: _fill(size, "[color= red]Ana[/color ")),
    "colours": _ten_posts(lambda size: "".join(f'<font color="#{n:06x}">a</font>' for n in range(size // 30))),
    "line breaks": _ten_posts(lambda size: _fill(size, "<br>\n")),
    "emoji": _ten_posts(lambda size: _fill(size, _EMOJI)),
    "code boxes": _ten_posts(lambda size: _fill(size, '<div class="codebox"><pre><code>a</code></pre></div> ')),
    "nested bold": _ten_posts(lambda size: _nested(size, "<b>", "</b>")),
    "nested quotes": _ten_posts(lambda size: _nested(size, "<blockquote><div>", "</div></blockquote>")),
    "towers of tags": _ten_posts(lambda size: _fill(size, "<b>a" * 140 + "</b>" * 140)),
    "many posts": lambda size: page_of([_RED.format("Ana")] * max(1, size // len(_post(1, _RED)))),
    "page of tags": _after_a_post(lambda size: _fill(size, "<i>a</i>")),
    "page of nesting": _after_a_post(lambda size: _fill(size, "<div>")),
    "page of stray end tags": _after_a_post(lambda size: "<b>" * 200 + _fill(size, "</i>")),
    "page of attributes": _after_a_post(lambda size: f"<i {_each(size, '{} ')}>"),
    "page of entities": _after_a_post(lambda size: _fill(size, "&amp;")),
}
