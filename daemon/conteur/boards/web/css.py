"""Tests a tag against a CSS selector. A test compares its answers with Soup Sieve's.

That library takes as long to compile its first selector as it takes to parse two pages, and looks for the root of the
page at each match. So the everyday forms are matched here, and any other selector goes to it whole.
"""

import operator
import re
from collections.abc import Callable

import soupsieve
from bs4 import BeautifulSoup, Tag

Test = Callable[[Tag], bool]

_NAME = re.compile(r"[a-z][a-z0-9-]*")
_CLASS_OR_ID = re.compile(r"([.#])([A-Za-z_][A-Za-z0-9_-]*)")
# The value of `type` is compared without regard to case.
_ATTRIBUTE = re.compile(r"\[(?!type\b)([a-z][a-z-]*)(?:([*^$]?=)([A-Za-z][A-Za-z0-9_-]*|'[A-Za-z0-9_=./?&-]+'))?\]")
_OPENING = re.compile(r":(is|not)\(|:has\(> *")
_CLOSING = re.compile(r"\)")
_COMMA = re.compile(r" *, *")
_COMBINATOR = re.compile(r" *(>) *| +(?![ ,])")
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "=": operator.eq,
    "*=": operator.contains,
    "^=": str.startswith,
    "$=": str.endswith,
}


class _Unusual(Exception):
    """The selector is invalid, or has a form that only the library knows."""


def compile_selector(selector: str) -> Test:
    try:
        return _Parser(selector).whole()
    except _Unusual:
        return soupsieve.compile(selector).match


class _Parser:
    def __init__(self, selector: str) -> None:
        self._rest = selector

    def whole(self) -> Test:
        test = self._alternatives()
        if self._rest:
            raise _Unusual
        return test

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._rest):
            self._rest = self._rest[found.end() :]
        return found

    def _alternatives(self) -> Test:
        tests = [self._chain()]
        while self._take(_COMMA):
            tests.append(self._chain())
        return tests[0] if len(tests) == 1 else lambda tag: any(test(tag) for test in tests)

    def _chain(self) -> Test:
        test = self._compound()
        while combinator := self._take(_COMBINATOR):
            test = _below(test, self._compound(), directly=bool(combinator[1]))
        return test

    def _compound(self) -> Test:
        name = self._take(_NAME)
        test = _named(name[0]) if name else self._condition()
        if test is None:
            raise _Unusual
        while condition := self._condition():
            test = _both(test, condition)
        return test

    def _condition(self) -> Test | None:
        if word := self._take(_CLASS_OR_ID):
            return _of_class(word[2]) if word[1] == "." else _with_attribute("id", "=", word[2])
        if attribute := self._take(_ATTRIBUTE):
            return _with_attribute(attribute[1], attribute[2] or "*=", (attribute[3] or "").strip("'"))
        if not (opening := self._take(_OPENING)):
            return None
        inner = self._alternatives() if opening[1] else _with_child(self._compound())
        if not self._take(_CLOSING):
            raise _Unusual
        return (lambda tag: not inner(tag)) if opening[1] == "not" else inner


def _named(name: str) -> Test:
    return lambda tag: tag.name == name


def _of_class(name: str) -> Test:
    def test(tag: Tag) -> bool:
        classes = tag.attrs.get("class") or ()
        return name in (classes.split() if isinstance(classes, str) else classes)

    return test


def _with_attribute(name: str, comparison: str, wanted: str) -> Test:
    compare = _COMPARISONS[comparison]

    def test(tag: Tag) -> bool:
        value = tag.attrs.get(name)
        return value is not None and compare(value if isinstance(value, str) else " ".join(value), wanted)

    return test


def _with_child(test: Test) -> Test:
    return lambda tag: any(isinstance(child, Tag) and test(child) for child in tag.contents)


def _both(first: Test, second: Test) -> Test:
    return lambda tag: first(tag) and second(tag)


def _below(outer: Test, inner: Test, directly: bool) -> Test:
    def test(tag: Tag) -> bool:
        parent = tag.parent if inner(tag) else None
        while parent is not None and not isinstance(parent, BeautifulSoup):
            if outer(parent):
                return True
            parent = None if directly else parent.parent
        return False

    return test
