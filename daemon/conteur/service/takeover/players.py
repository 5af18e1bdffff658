"""Her table of players, read whole, so that she can mend all its mistakes at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from conteur.errors import UserError
from conteur.game.ruleset import RuleSet
from conteur.game.takeover import Column, Item, Line, handover_of, on_line
from conteur.game.values import MASTER, Seat
from conteur.phrases import Phrase
from conteur.reading.vocabulary import LANGUAGES, load_vocabulary
from conteur.service.starting.creation import member_name
from conteur.service.takeover.cells import GAUGE, CellReader
from conteur.service.takeover.grid import Grid, Row, read_grid
from conteur.service.takeover.words import Mistake, Words, words_of

MOST_MISTAKES_SHOWN = 20


@dataclass(frozen=True)
class Players:
    names: dict[Seat, str]
    lines: tuple[Line, ...]
    left_out: list[str]
    """The headings of the columns that mean nothing here."""


def read_players(text: str, rules: RuleSet[Any], own_words: Path | None, language: str | None = None) -> Players:
    handover, words = handover_of(rules), words_of(own_words)
    try:
        grid = read_grid(text, handover.columns, words)
    except Mistake as mistake:
        raise UserError(mistake.args[0]) from None
    place = grid.names.index("player")
    rows = [(line, cells + [""] * (len(grid.names) - len(cells))) for line, cells in grid.rows]
    if rows and _is_the_sum(rows[-1], words):
        rows.pop()
    mistakes: list[tuple[int, Phrase]] = []
    names, seats = dict[Seat, str](), dict[int, Seat]()
    for line, cells in rows:
        if not rules.deals_roles and (not cells[place] or words.meaning("other", cells[place]) == "master"):
            seats[line] = MASTER
            continue
        seats[line] = str(len(names) + 1)
        try:
            names[seats[line]] = _new_name(cells[place], list(names.values()))
        except UserError as error:
            mistakes.append((line, error.args[0]))

    spoken = sorted(LANGUAGES, key=lambda each: each != (language or rules.language)) if handover.roles else []
    reader = CellReader(handover, words, [load_vocabulary(each, rules.name, own_words) for each in spoken], names)
    columns = _columns(grid, handover.columns)
    lines = [Line(line, seats[line], _cells(reader, grid, columns, (line, cells), mistakes)) for line, cells in rows]
    if mistakes:
        raise UserError(_listed([on_line(*each) for each in sorted(mistakes, key=lambda each: each[0])]))
    if len(names) < (3 if rules.deals_roles else 1):
        raise UserError(Phrase("The table has too few players. Give each a line under the headings."))
    left_out = [heading for heading, column in zip(grid.headings, columns, strict=True) if heading and not column]
    return Players(names, tuple(lines), left_out)


def _is_the_sum(row: Row, words: Words) -> bool:
    return words.meaning("other", next(filter(None, row[1]))) == "total"


def _new_name(written: str, earlier: Sequence[str]) -> str:
    name = member_name(written)
    if name.casefold() in map(str.casefold, earlier):
        raise UserError(Phrase("{name} is there twice.", name=name))
    return name


def _columns(grid: Grid, known: Sequence[Column]) -> list[Column | None]:
    """Where one column lists names with numbers, any unknown column of numbers is one more of those."""
    by_name = {column.name: column for column in known}
    gatherer = next((column for column in known if column.kind == "gauges"), None)

    def has_numbers(place: int) -> bool:
        return any(GAUGE.fullmatch(cell) for _, cells in grid.rows for cell in cells[place : place + 1])

    return [
        by_name.get(name) if name else gatherer if any(map(str.isalpha, heading)) and has_numbers(place) else None
        for place, (heading, name) in enumerate(zip(grid.headings, grid.names, strict=True))
    ]


def _cells(
    reader: CellReader, grid: Grid, columns: Sequence[Column | None], row: Row, mistakes: list[tuple[int, Phrase]]
) -> dict[str, tuple[Item, ...]]:
    line, cells = row
    read: dict[str, tuple[Item, ...]] = {}
    if any(cells[len(columns) :]):
        mistakes.append(
            (line, Phrase("it has more cells than there are headings. Put in quotes any cell with a list."))
        )
        return read
    for column, heading, name, cell in zip_longest(columns, grid.headings, grid.names, cells):
        if column is None or column.name == "player":
            continue
        try:
            items = reader.read(column, f"{heading} {cell}" if name is None and cell.strip("-–") else cell)
            if column.kind == "role" and not items:
                raise Mistake(
                    Phrase("this is empty. Choose among: {choices}.", choices=[*reader.handover.roles.values()])
                )
        except Mistake as mistake:
            mistakes.append((line, Phrase("under {heading}, {reason}", heading=heading, reason=mistake.args[0])))
            continue
        if items:
            read[column.name] = (*read.get(column.name, ()), *items)
    return read


def _listed(mistakes: Sequence[Phrase]) -> Phrase:
    """One under the other."""
    shown = list(mistakes[:MOST_MISTAKES_SHOWN])
    if more := len(mistakes) - len(shown):
        shown.append(Phrase("Mistakes not shown: {count}.", count=more))
    values = {f"line{place}": mistake for place, mistake in enumerate(shown)}
    return Phrase("\n".join(f"{{{name}}}" for name in values), **values)
