"""Finds the headings and the rows of her table, whether typed, pasted or saved by a spreadsheet."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from conteur.files import csv_rows
from conteur.game.takeover import Column, on_line
from conteur.phrases import Phrase
from conteur.reading.words import visible
from conteur.service.takeover.words import Mistake, Words, pieces

MOST_ROWS_ABOVE_HEADINGS = 30
MOST_ROWS = 300

Row = tuple[int, list[str]]
"""The line on which it starts, and its cells."""


@dataclass(frozen=True)
class Grid:
    headings: list[str]
    names: list[str | None]
    """The column that each heading stands for."""
    rows: list[Row]


def read_grid(text: str, columns: Sequence[Column], words: Words) -> Grid:
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text))
    separator, first_line = _find_headings(text, columns, words)
    (_, headings), *rows = _rows(text, separator, first_line)
    known = [column.name for column in columns]
    names = [words.meaning("columns", heading) for heading in headings]
    for place, (heading, name) in enumerate(zip(headings, names, strict=True)):
        if name in known and name in names[:place]:
            both = {"first": headings[names.index(name)], "second": heading}
            twice = Phrase('the columns "{first}" and "{second}" mean the same. Remove or rename one.', **both)
            raise Mistake(on_line(first_line, twice))
        absent = [each for each in known if each not in names]
        if name is None and (near := words.nearest("columns", heading, absent, cutoff=0.8)):
            slip = Phrase('is the heading "{written}" meant for {choices}? Correct it.', written=heading, choices=near)
            raise Mistake(on_line(first_line, slip))
    if len(rows) > MOST_ROWS:
        raise Mistake(Phrase("The table has more than {most} lines.", most=MOST_ROWS))
    return Grid(headings, names, [(line, cells) for line, cells in rows if cells != headings])


def _find_headings(text: str, columns: Sequence[Column], words: Words) -> tuple[str, int]:
    """The separator is the one that makes headings of a line. A title may come before that."""
    required = [column.name for column in columns if column.required]
    lines = (number for number, line in enumerate(text.split("\n"), 1) if pieces(line))
    nearest = None
    for number in islice(lines, MOST_ROWS_ABOVE_HEADINGS):
        for separator in ";\t,|":
            with suppress(Mistake):
                _, cells = next(csv_rows(text, separator, number, Mistake), (number, []))
                found = {words.meaning("columns", cell) for cell in cells}
                missing = [words.shown("columns", name) for name in required if name not in found]
                if not missing:
                    return separator, number
                if len(missing) < len(required) and len(cells) > 1 and not nearest:
                    nearest = on_line(number, Phrase("a column is missing: {columns}.", columns=missing))
    headings = [words.shown("columns", name) for name in required]
    raise Mistake(
        nearest
        or Phrase("The table starts with its headings, parted by semicolons. It needs: {columns}.", columns=headings)
    )


def _rows(text: str, separator: str, first_line: int) -> list[Row]:
    def refuse(complaint: str) -> Mistake:
        line = int(re.findall(r"\d+", complaint)[0])
        return Mistake(on_line(line, Phrase("a quotation mark is left open, or covers only part of a cell.")))

    rows = ((line, list(map(_tidy, cells))) for line, cells in csv_rows(text, separator, first_line, refuse))
    # A rule of dashes, or the fence of a block of code, is no row.
    return [(line, cells) for line, cells in rows if "".join(cells).strip("-:=` ")]


def _tidy(cell: str) -> str:
    return "\n".join(" ".join(visible(line).split()) for line in cell.strip().split("\n"))
