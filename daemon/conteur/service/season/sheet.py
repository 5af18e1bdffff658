"""The season as a CSV file: read as spreadsheets save it, and written so that they open it as it is."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from conteur.errors import UserError
from conteur.files import csv_rows, read_text
from conteur.reading.words import tidy
from conteur.service.season.headings import EXPORTED, meaning
from conteur.service.season.ledger import Standing
from conteur.service.season.names import name_key

LARGEST = 999_999_999
MOST_ROWS_ABOVE_HEADINGS = 30
MOST_MISTAKES_SHOWN = 20

_NUMBER = re.compile(
    r"\+?(?P<whole>[1-9]\d{0,2}(?P<mark>[ .,'’])\d{3}(?:(?P=mark)\d{3}){0,5}|\d{1,20})"
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d*))?(?: ?(?:xp|px|pts?|points?|puntos?))?",
    re.IGNORECASE | re.ASCII,
)
_NOT_TEXT = re.compile(r"(?i)'*([\t\r\n]|\s*[=+\-@#＝＋－＠]|[\d(.,$€][\d\s.,:/e%+()$€-]*$|(true|false|vrai|faux)$)")
"""A name that a spreadsheet would run as a formula, or turn into a number, behind any apostrophes of its own."""
_FAILED_FORMULA = re.compile(r"#(N/[AD]|[¡¿]?[A-ZÉ/0]+[!?])")
_SUM_NAMES = {"total", "totaux", "totales", "totals", "somme", "suma", "sum", "total général", "grand total"}

Row = tuple[int, list[str]]
"""The line on which it starts, and its cells."""


@dataclass(frozen=True)
class Entry:
    line: int
    name: str
    values: dict[str, int]
    """Any of xp, won and played."""


@dataclass(frozen=True)
class Sheet:
    path: Path
    entries: list[Entry]
    notes: list[str]
    """What was left out."""


def write_sheet(lines: Iterable[Standing], language: str) -> bytes:
    """Excel needs the BOM to read UTF-8, and would overlook it after a sep= line.

    Each name is quoted and starts its row, so that it stays one cell where the separator is taken to be a comma.
    """
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerow(EXPORTED[language])
    rows = (("'" + line.name if _NOT_TEXT.match(line.name) else line.name, *line.totals) for line in lines)
    csv.writer(text, delimiter=";", quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def read_sheet(path: Path) -> Sheet:
    text = read_text(path)
    separator, heading_line = _find_headings(path, text)
    (_, headings), *rows = _rows(path, text, separator, heading_line)
    columns = _columns(path, heading_line, headings)
    unused = [tidy(cell) for place, cell in enumerate(headings) if tidy(cell) and place not in columns.values()]
    notes = [f"Columns left out: {', '.join(unused)}."] if unused else []
    entries, mistakes = [], _doubtful_columns(rows, headings, columns)
    for line, cells in rows:
        try:
            if cells != headings and (entry := _entry(line, cells, headings, columns)):
                entries.append(entry)
        except ValueError as error:
            mistakes.append(f"line {line}: {error}")
    if mistakes:
        raise refuse(path, mistakes)
    if entries and _is_the_sum(entries[-1], entries[:-1]):
        notes.append(f"Line {entries.pop().line} is the sum of the others, and is left out.")
    if blank := [str(entry.line) for entry in entries if not entry.values]:
        notes.append(f"Lines left out, as they give no number: {', '.join(blank)}.")
    return Sheet(path, [entry for entry in entries if entry.values], notes)


def refuse(path: Path, mistakes: Sequence[str]) -> UserError:
    shown = list(mistakes[:MOST_MISTAKES_SHOWN])
    if more := len(mistakes) - len(shown):
        shown.append(f"and {more} more.")
    return UserError("\n  ".join([f"Nothing was imported from {path}:", *shown]))


def _find_headings(path: Path, text: str) -> tuple[str, int]:
    """The separator is the one that makes headings of a line. A title and Excel's sep= may come before that."""
    declared = re.match(r'(?i)"?sep=(.)', text)
    separators = [declared[1]] if declared and declared[1] not in '" ' else []
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(' ;,\t"'))
    nearest = ""
    for number, _ in islice(lines, MOST_ROWS_ABOVE_HEADINGS):
        for separator in (*separators, ";", "\t", ",", "|"):
            with suppress(UserError):
                _, cells = next(_rows(path, text, separator, number), (number, []))
                found = {named[0] for cell in cells if (named := meaning(cell))}
                if {"name", "xp"} <= found:
                    return separator, number
                if found and len(cells) > 1 and not nearest:
                    nearest = f"line {number}: no column is headed {'XP' if 'name' in found else 'Pseudo'}."
    if not text.strip():
        raise refuse(path, ["the file is empty."])
    example = f"Start with a row such as {';'.join(EXPORTED['fr'])} (or Name;XP;Wins;Games)."
    raise refuse(path, [f"{nearest or 'line 1: the headings are missing.'} {example}"])


def _rows(path: Path, text: str, separator: str, first_line: int) -> Iterator[Row]:
    rows = csv_rows(text, separator, first_line, lambda mistake: refuse(path, [mistake]))
    return ((line, cells) for line, cells in rows if any(map(tidy, cells)))


def _columns(path: Path, line: int, headings: Sequence[str]) -> dict[str, int]:
    named = sorted((found, place) for place, heading in enumerate(headings) if (found := meaning(heading)))
    columns: dict[str, int] = {}
    for (column, vagueness), place in named:
        chosen = columns.setdefault(column, place)
        if chosen != place and meaning(headings[chosen]) == (column, vagueness):
            both = f'"{tidy(headings[chosen])}" and "{tidy(headings[place])}"'
            raise refuse(path, [f"line {line}: the columns {both} mean the same. Remove or rename one."])
    return columns


def _doubtful_columns(rows: Sequence[Row], headings: Sequence[str], columns: dict[str, int]) -> list[str]:
    """1.200 is a thousand and two hundred, as totals are whole. A column that all ends in .000 could be either."""
    mistakes = []
    for place in (place for column, place in columns.items() if column != "name"):
        filled = [(line, cell) for line, cells in rows if (cell := tidy(_cell(cells, place)))]
        doubtful = [(line, cell) for line, cell in filled if re.fullmatch(r"[1-9]\d{0,2}[.,]000", cell)]
        if doubtful and all(re.search(r"[.,]000$", cell) for _, cell in filled):
            line, cell = doubtful[0]
            readings = f"{cell[:-4]} or {cell[:-4]}000"
            mistakes.append(f'line {line}: {tidy(headings[place])} "{cell}" could be {readings}. Write plain digits.')
    return mistakes


def _entry(line: int, cells: Sequence[str], headings: Sequence[str], columns: dict[str, int]) -> Entry | None:
    if any(map(tidy, cells[len(headings) :])):
        raise ValueError("it has more cells than there are headings. Put in quotes any cell that holds the separator.")
    written = {column: cell for column, place in columns.items() if (cell := tidy(_cell(cells, place)))}
    name = _name(_cell(cells, columns["name"]))
    if not written:
        return None
    if not name:
        raise ValueError("it has numbers but no name.")
    del written["name"]
    if not written and len(cells) == 1 and re.search(r"[;,\t] *\d", cells[0]):
        raise ValueError("its cells are not separated as the headings are.")
    return Entry(line, name, {column: _number(cell, headings[columns[column]]) for column, cell in written.items()})


def _cell(cells: Sequence[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""


def _name(cell: str) -> str:
    cell = cell.strip()
    name = cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell[1:]) else tidy(cell)
    if _FAILED_FORMULA.fullmatch(cell):
        raise ValueError(f"{name} is a spreadsheet's error. Type the name again, with an apostrophe before it.")
    if "\n" in cell or any(unicodedata.category(character) == "Cc" for character in tidy(name)):
        raise ValueError("the name has a line break, or a character that can't be read. Type it again.")
    return name


def _number(cell: str, heading: str) -> int:
    subject = f'{tidy(heading)} "{cell[:30]}"'
    if cell in ("-", "–", "—"):
        # The accounting format's zero.
        return 0
    if re.match(r"[-−–(] ?\d", cell):
        raise ValueError(f"{subject} is negative. Write the member's total.")
    if not (found := _NUMBER.fullmatch(_without_text_mark(cell))):
        raise ValueError(f"{subject} is not a number. Write plain digits, such as 1200.")
    if (found["decimals"] or "").strip("0"):
        raise ValueError(f"{subject} is not a whole number.")
    if (number := int(re.sub(r"\D", "", found["whole"]))) > LARGEST:
        raise ValueError(f"{subject} is too large. The most is {LARGEST}.")
    return number


def _without_text_mark(cell: str) -> str:
    """'120 and ="120" keep a number as text."""
    return re.sub(r"""^'|^="(.*)"$""", r"\1", cell)


def _is_the_sum(last: Entry, others: Sequence[Entry]) -> bool:
    total = sum(entry.values.get("xp", 0) for entry in others)
    return name_key(last.name).rstrip(" :") in _SUM_NAMES and last.values.get("xp") == total
