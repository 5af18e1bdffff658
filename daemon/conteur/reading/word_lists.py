"""Reads the files of a vocabulary, checks their shape and spells out their patterns."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import product
from math import prod
from pathlib import Path

from conteur.errors import UserError
from conteur.files import read_table

Key = tuple[str, ...]
"""Where a list stands in its file, as ("actions", "kill", "firm")."""
Lists = dict[Key, Iterable[str]]

ANY_KEY = "*"
MOST_PHRASES_IN_A_PATTERN = 20_000

_BALANCED = re.compile(r"[^()]*(?:\([^()]*\)[^()]*)*")


def read_lists(path: Path, allowed: Collection[Key], *, literal: bool = False) -> Lists:
    """Every list of the file, with its patterns spelt out unless they are `literal`."""
    lists = dict(_lists_in(read_table(path), (), path, allowed))
    if literal:
        return {key: [" ".join(text.split()) for text in texts] for key, texts in lists.items()}
    return {key: _SpeltOut(patterns, f"{path}: {'.'.join(key)}") for key, patterns in lists.items()}


def under(lists: Lists, *heading: str) -> Iterator[tuple[str, str]]:
    """Each phrase under a heading, with the name of its list."""
    for key, phrases in lists.items():
        if key[: len(heading)] == heading:
            yield from ((phrase, key[-1]) for phrase in phrases)


def _lists_in(
    table: Mapping[str, object], heading: Key, path: Path, allowed: Collection[Key]
) -> Iterator[tuple[Key, list[str]]]:
    depth = len(heading)
    for name, value in table.items():
        key = (*heading, name)
        where = f"{path}: {'.'.join(key)}"
        fitting = [each for each in allowed if each[depth] in (name, ANY_KEY)]
        if not fitting:
            choices = sorted({each[depth] for each in allowed})
            near = get_close_matches(name, choices, n=1)
            advice = f"Did you mean {near[0]}?" if near else f"Choose one of: {', '.join(choices)}."
            raise UserError(f"{where}: no such key. {advice}")
        if len(fitting[0]) > len(key):
            if not isinstance(value, dict) and fitting[0][depth] == ANY_KEY:
                raise UserError(f"{where}: this belongs to a language. Put it under a heading such as [es].")
            if not isinstance(value, dict):
                raise UserError(f"{where}: this must be a heading, [{'.'.join(key)}], with lists under it.")
            yield from _lists_in(value, key, path, fitting)
        elif isinstance(value, list) and all(isinstance(pattern, str) for pattern in value):
            yield key, value
        else:
            raise UserError(f'{where}: this must be a list of texts in quotes, ["like", "this"].')


class _SpeltOut:
    """The pattern "(a|) b (c|d)" stands for four phrases. They come one by one: a list of them can take megabytes."""

    def __init__(self, patterns: list[str], where: str) -> None:
        self._patterns = [_choices_in(pattern, where) for pattern in patterns]

    def __iter__(self) -> Iterator[str]:
        return (" ".join("".join(pieces).split()) for choices in self._patterns for pieces in product(*choices))


def _choices_in(pattern: str, where: str) -> list[list[str]]:
    if not _BALANCED.fullmatch(pattern):
        raise UserError(f'{where}: in "{pattern}", close each bracket before opening another.')
    choices = [piece.split("|") for piece in re.split(r"[()]", pattern)]
    if prod(map(len, choices)) > MOST_PHRASES_IN_A_PATTERN:
        raise UserError(f'{where}: "{pattern}" makes over {MOST_PHRASES_IN_A_PATTERN} phrases. Split it.')
    return choices
