"""Sheets in a CSV file, as spreadsheets save it: a row for each character."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path

from conteur.dialects.challenges.sheets.entry import Field, build_entry, fields_in, is_a_number, tidy
from conteur.dialects.challenges.sheets.found import Found, Unreadable
from conteur.dialects.challenges.sheets.words import LEVELS, key_of, meaning
from conteur.files import csv_rows
from conteur.rules.challenges.sheets import NATURES

MOST_ROWS_ABOVE_HEADINGS = 30
_EXAMPLE = "Start with a row such as Character;Player;Physical;Social;Mental;Celerity;Abilities."
_NOT_ABILITIES = ("character", "name", "player", "abilities", "remarks", "gender", *LEVELS)

Row = tuple[int, list[str]]
"""The line on which it starts, and its cells."""


def read_csv(text: str, own_words: Path | None) -> Found:
    separator, first_line = _find_headings(text, own_words)
    (_, headings), *rows = _rows(text, separator, first_line)
    rows = [(line, cells) for line, cells in rows if cells != headings]
    kinds = _kinds(first_line, headings, rows, own_words)
    found = Found()
    if unused := [tidy(cell) for cell, kind in zip(headings, kinds, strict=True) if kind == "remarks" and tidy(cell)]:
        found.notes.append(f"Columns left out: {', '.join(unused)}.")
    for line, cells in rows:
        place = f"line {line}"
        if any(map(tidy, cells[len(headings) :])):
            advice = "Put in quotes any cell that holds the separator."
            found.mistakes.append(f"{place}: it has more cells than there are headings. {advice}")
            continue
        by_kind = dict(zip_longest(kinds, cells, fillvalue=""))
        if _is_the_sum(by_kind) and line == rows[-1][0]:
            found.notes.append(f"Line {line} is a total, and is left out.")
            continue
        with found.noting(place):
            fields = _fields(headings, kinds, cells)
            found.entries.append(
                (place, build_entry(by_kind["character"], by_kind.get("player", ""), fields, own_words))
            )
    return found


def _fields(headings: Sequence[str], kinds: Sequence[str], cells: Sequence[str]) -> Iterator[Field]:
    for heading, kind, cell in zip(headings, kinds, cells, strict=False):
        if kind == "abilities":
            yield from fields_in(cell)
        elif kind in ("ability", "gender", *LEVELS) and tidy(cell):
            yield heading, cell


def _is_the_sum(by_kind: dict[str, str]) -> bool:
    return key_of(by_kind["character"]) in ("total", "totaux", "totals", "somme") and not tidy(
        by_kind.get("player", "")
    )


def _kinds(line: int, headings: Sequence[str], rows: Sequence[Row], own_words: Path | None) -> list[str]:
    """What each column holds. One with an unknown heading is an ability if it has a number in it."""
    meanings = [meaning(heading, own_words) for heading in headings]
    if "character" not in meanings:
        meanings = ["character" if kind == "name" else kind for kind in meanings]
    elif "name" in meanings and "player" not in meanings:
        heading = tidy(headings[meanings.index("name")])
        raise Unreadable(f'line {line}: is "{heading}" the player? Head that column Joueur, or remove it.')
    kinds: list[str] = []
    for place, (heading, kind) in enumerate(zip(headings, meanings, strict=True)):
        cells = [cells[place] for _, cells in rows if place < len(cells)]
        if kind in ("character", "player", *LEVELS) and kind in kinds:
            both = f'"{tidy(headings[kinds.index(kind)])}" and "{tidy(heading)}"'
            raise Unreadable(f"line {line}: the columns {both} mean the same. Remove or rename one.")
        if kind not in _NOT_ABILITIES:
            # Before the names, a column of numbers with no heading only counts the rows.
            has_points = any(map(is_a_number, cells)) and bool(key_of(heading) or "character" in kinds)
            kind = "ability" if has_points else "remarks"
        kinds.append("remarks" if kind == "name" else kind)
    return kinds


def _find_headings(text: str, own_words: Path | None) -> tuple[str, int]:
    """The separator is the one that makes headings of a line. A title and Excel's sep= may come before that."""
    lines = (number for number, line in enumerate(text.split("\n"), 1) if line.strip(' ;,\t"'))
    nearest = ""
    for number in islice(lines, MOST_ROWS_ABOVE_HEADINGS):
        for separator in ";\t,|":
            with suppress(Unreadable):
                _, cells = next(_rows(text, separator, number), (number, []))
                kinds = {"character" if (kind := meaning(cell, own_words)) == "name" else kind for cell in cells}
                missing = [kind for kind in ("character", *NATURES) if kind not in kinds]
                if not missing:
                    return separator, number
                if len(missing) < 3 and not nearest:
                    nearest = f"line {number}: no column is headed {' or '.join(missing)}."
    raise Unreadable(f"{nearest or 'line 1: the headings are missing.'} {_EXAMPLE}")


def _rows(text: str, separator: str, first_line: int) -> Iterator[Row]:
    rows = csv_rows(text, separator, first_line, Unreadable)
    return ((line, cells) for line, cells in rows if any(map(tidy, cells)))
