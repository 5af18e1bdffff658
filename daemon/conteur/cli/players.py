"""The list of players, as it is typed, copied from a sign-up post or exported from a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from conteur.errors import UserError
from conteur.files import read_text

HEADING = re.compile(
    r"(?i)(jugador(a|as|es)?|nombres?|usuari[oa]s?|nombre de usuario|participantes?|miembros?|nicks?"
    r"|players?|(user ?)?names?|members?|joueurs?|pseudos?|noms?) ?:?"
)
LIST_MARKS = (r"\d+ ?[.)-]+ +", r"[-*•] +", "@")

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


def typed_players(arguments: Sequence[str]) -> list[str]:
    """One name an argument; a list given in one piece is cut at its commas or semicolons."""
    entries = re.split(r"[,;\t\n]", arguments[0]) if len(arguments) == 1 else arguments
    return _without_marks([name for entry in entries if (name := entry.strip(" ,;\t\r\n"))])


def read_players(path: Path) -> tuple[list[str], str | None]:
    """The names, and the heading that was left out, in case it was a player after all."""
    rows = _rows(path)
    heading = None
    if found := _find_heading(rows):
        index, column = found
        heading = rows[index][1][column]
        names = [cell for _, cells in rows[index + 1 :] for cell in cells[column : column + 1] if cell]
    else:
        names = [cell for _, cells in rows for cell in cells if cell]
        for line, cells in rows:
            if len(rows) > 1 and sum(map(bool, cells)) > 1:
                raise UserError(
                    f"{path}, line {line}, has more than one column. Keep one name a line, or head the names' column "
                    '"Jugadores". A name with a comma goes in quotes.'
                )
    if not names:
        raise UserError(f"{path} names no player. Write one member's name a line.")
    return _without_marks(names), heading


def _rows(path: Path) -> list[Row]:
    """Without Excel's sep= line, comments and empty rows."""
    text = re.sub(r"(?m)\Asep=.$|^\"?# .*| +$", "", read_text(path))
    separator = max(",;\t", key=re.sub(r'"[^"]*"', "", text).count)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:
        raise UserError(f"{path}, line {reader.line_num}: a quote is left open, or covers part of a name.") from None
    return [(line, cells) for line, cells in rows if any(cells)]


def _find_heading(rows: Sequence[Row]) -> tuple[int, int] | None:
    """It is on the first row, or after a title and an empty line. Lower down, Nick is somebody's name."""
    after_gap = next((index for index in range(1, min(len(rows), 5)) if rows[index][0] > rows[index - 1][0] + 1), 0)
    for index in (0, after_gap) if rows else ():
        columns = [column for column, cell in enumerate(rows[index][1]) if HEADING.fullmatch(cell)]
        is_a_whole_list = len(rows) == 1 and sum(map(bool, rows[0][1])) > 1
        if len(columns) == 1 and not is_a_whole_list and not (index and rows[index][1][columns[0]] == "Nick"):
            return index, columns[0]
    return None


def _without_marks(names: list[str]) -> list[str]:
    """Only a mark that every name has belongs to the list."""
    for mark in LIST_MARKS:
        if len(names) > 1 and all(re.match(mark, name) for name in names):
            names = [re.sub(mark, "", name, count=1) for name in names]
    return names
