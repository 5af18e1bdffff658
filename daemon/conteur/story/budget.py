"""Bounds what one rendering may make and do. It counts rather than times, so a check and a game agree."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from string import Formatter
from types import GeneratorType
from typing import Any, TypeVar

from jinja2.exceptions import SecurityError

LONGEST_TEXT = 100_000
MOST_ITEMS = 2_000
LARGEST_NUMBER = 10**18
MOST_WORK = 20_000_000
"""In characters handled."""
STEP = 50
"""The work of a call, a turn of a loop, or an item."""

T = TypeVar("T")
_COLLECTIONS: tuple[Any, ...] = (
    list,
    tuple,
    dict,
    set,
    frozenset,
    range,
    *map(type, ({}.keys(), {}.values(), {}.items())),
)


@dataclass
class _Budget:
    left: int = MOST_WORK


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)


@contextmanager
def one_rendering() -> Iterator[None]:
    token = _budget.set(_Budget())
    try:
        yield
    finally:
        _budget.reset(token)


def spend(work: int) -> None:
    if budget := _budget.get():
        budget.left -= work
        if budget.left < 0:
            raise SecurityError("it does too much work for one text; look for a loop or a call that runs away")


def weighed(value: T) -> T:
    """Charges for a value that was made or is about to be used."""
    if isinstance(value, str):
        allow_text(len(value))
        spend(STEP + len(value))
    elif isinstance(value, _COLLECTIONS):
        spend(STEP + _size(value))
    elif isinstance(value, GeneratorType):
        return counted(value)  # type: ignore[return-value]
    elif isinstance(value, int):
        _allow_number(value)
    return value


def counted(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        spend(STEP)
        yield item


def allow_text(length: int) -> None:
    if length > LONGEST_TEXT:
        raise SecurityError(f"it makes a text of more than {LONGEST_TEXT:,} characters")


def allow_items(count: int) -> None:
    if count > MOST_ITEMS:
        raise SecurityError(f"it makes a list of more than {MOST_ITEMS:,} items")


def foresee_operation(operator: str, left: Any, right: Any) -> None:
    """Refuses beforehand what could fill the memory in one step."""
    if operator == "**" and isinstance(left, int) and isinstance(right, int):
        _allow_number(left ** min(abs(right), LARGEST_NUMBER.bit_length()))
    elif operator == "%" and isinstance(left, str):
        foresee_call("format", [left, right])
    elif operator == "*":
        for repeated, times in ((left, right), (right, left)):
            if isinstance(repeated, Sized) and isinstance(times, int):
                (allow_text if isinstance(repeated, str) else allow_items)(len(repeated) * times)


def foresee_call(name: str, arguments: Sequence[Any]) -> None:
    """Likewise for a filter or a method. Its subject is the first argument; of `join`, that is the items."""
    if name in ("batch", "slice", "round"):
        allow_items(max((abs(each) for each in arguments if isinstance(each, int)), default=0))
    elif name == "format":
        pattern = str(arguments[0])
        if re.search(r"\d{4}|[*({]", " ".join(_widths_in(pattern))):
            raise SecurityError("a format may pad to 999 characters at most, with a plain number and no %(name)")
        allow_text(sum(map(pattern.count, "%{")) * max(map(_size, arguments[1:]), default=0))
    elif name == "replace" and len(arguments) > 2:
        text, old, new = map(str, arguments[:3])
        allow_text(len(text) + text.count(old) * (len(new) - len(old)))
    elif name == "join" and len(arguments) > 1:
        items, between = arguments[:2]
        allow_text(len(items) * len(str(between)))


def _widths_in(pattern: str) -> Iterator[str]:
    """In either of Python's two ways of formatting."""
    yield from re.findall(r"%[-+ #.\d*(]*", pattern)
    with suppress(ValueError):
        yield from (spec or "" for _, _, spec, _ in Formatter().parse(pattern))


def _allow_number(number: int) -> None:
    if abs(number) > LARGEST_NUMBER:
        raise SecurityError("it makes a number of more than 18 digits")


def _size(value: Any) -> int:
    """With all that it holds: a list that holds another twice is small to make, and huge to print."""
    if not isinstance(value, _COLLECTIONS):
        return len(str(value))
    items = characters = 0
    waiting = [value]
    while waiting:
        each = waiting.pop()
        if isinstance(each, _COLLECTIONS):
            items += len(each)
            allow_items(items)
            waiting += [*each, *each.values()] if isinstance(each, Mapping) else each
        elif isinstance(each, str):
            characters += len(each)
    allow_text(characters)
    return characters + items * 10
