"""The quick ways to build and search a page's tree give what the libraries' own do."""

from random import Random

import pytest
import soupsieve
from bs4 import BeautifulSoup, Tag

from conteur.boards.tree import parse_html
from conteur.boards.web.css import compile_selector
from conteur.boards.web.skin import every

PIECES = (
    *(
        "<div class='post  deleted' id=p1>",
        "<div id=msg2>",
        "</div>",
        "<p class=author>",
        "</p>",
        "<b>",
        "</b>",
        "</i>",
    ),
    *(
        "<a rel='next nofollow' href='?a=1&amp;b=[2]' class=username>",
        "<a class=''>",
        "</a>",
        "<br>",
        "<hr/>",
        "<img alt>",
    ),
    *(
        "<pre>",
        "</pre>",
        "<textarea> \n </textarea>",
        "<script>a < b</script>",
        "<style> </style>",
        "<!-- c -->",
        "<!---->",
    ),
    *(
        "<template>",
        "</template>",
        "<table><tr><td headers='a b'>",
        "</table>",
        "<?php x ?>",
        "</html>",
        "<o:p xml:lang=fr>",
    ),
    *(" ", "\n\t", "\r\n", "Begoña", "&nbsp;", "&lt;", "\xa0", "\0", "🐺", "<", "<!DOCTYPE html>", "<title>t</title>"),
)
SELECTORS = (
    *("div.post", "p.author .username, b", "#p1", "div#p1.deleted > p", "a[rel~=next]", "[href*='b=[2]']", "[ID]", "*"),
    *("div[id^=msg]:has(> p.author)", "a:is(.username, .other)", "a:not([href])", "p :not(b, .username)", "p + *"),
    *("a:not(:is(.username))", "div:first-child", ":scope > body", "a[href][class]", "img[alt], .post", "[id|=p1]"),
)


def pages(count):
    lots = Random(1)
    yield from (b"", b" ", b"\xef\xbb\xbf<p>a", b"<p>\xff</p>")
    for _ in range(count):
        yield "".join(lots.choices(PIECES, k=lots.randrange(1, 40))).encode()


def anatomy(soup):
    nodes = list(soup.descendants)
    place = {id(node): number for number, node in enumerate(nodes)}
    links = ("parent", "next_element", "previous_element", "next_sibling", "previous_sibling")
    return [
        (
            type(node),
            str(node),
            (node.attrs, node.get_text()) if isinstance(node, Tag) else None,
            [place.get(id(getattr(node, link))) for link in links],
        )
        for node in nodes
    ]


def test_the_tree_is_the_one_that_beautiful_soup_builds():
    for page in pages(200):
        assert anatomy(parse_html(page)) == anatomy(BeautifulSoup(page.decode(errors="replace"), "lxml")), page


@pytest.mark.parametrize("selector", SELECTORS)
def test_a_selector_finds_what_the_css_library_finds(selector):
    # Whether the library looks inside a template depends on its version.
    for soup in (parse_html(page) for page in pages(40) if b"<template>" not in page):
        assert list(map(id, every(soup, selector))) == list(map(id, soup.select(selector))), soup


SELECTOR_PIECES = (
    *("div", "p", "a", "b", "html", ".post", ".author", "#p1", "[href]", "[rel=next]", "[rel$=nofollow]", "[id^=msg]"),
    *(
        "[href*='a=1']",
        "[class=username]",
        "[alt]",
        ":not(p)",
        ":is(div p, a)",
        ":has(> a)",
        ":has(> b, p)",
        ":not(",
        ")",
    ),
    *(" ", " ", " ", " > ", ">", ", ", ",", ":not(body) > "),
)


def test_any_selector_matches_or_is_refused_as_by_the_css_library():
    lots, matched = Random(1), 0
    tags = [tag for page in pages(14) if b"<template>" not in page for tag in parse_html(page).find_all()]
    for selector in ("".join(lots.choices(SELECTOR_PIECES, k=lots.randrange(1, 6))) for _ in range(300)):
        try:
            expected = list(map(soupsieve.compile(selector).match, tags))
        except soupsieve.SelectorSyntaxError:
            with pytest.raises(soupsieve.SelectorSyntaxError):
                compile_selector(selector)
        else:
            assert list(map(compile_selector(selector), tags)) == expected, selector
            matched += any(expected)
    assert matched > 30
