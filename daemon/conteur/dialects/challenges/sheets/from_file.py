"""All the sheets of a file, or an error that lists what is wrong with it."""

import re
from collections.abc import Sequence
from pathlib import Path

from conteur.dialects.challenges.sheets.casting import Names, check_together, sheet_of, untouched
from conteur.dialects.challenges.sheets.found import Found, Unreadable
from conteur.dialects.challenges.sheets.from_csv import read_csv
from conteur.dialects.challenges.sheets.from_toml import read_toml
from conteur.errors import UserError
from conteur.files import read_table, read_text
from conteur.rules.challenges.sheets import Sheet
from conteur.rules.challenges.state import Chronicle

MOST_MISTAKES_SHOWN = 20


def read_sheets(path: Path, state: Chronicle, names: Names, own_words: Path | None) -> tuple[list[Sheet], list[str]]:
    """With notes on what was left out."""
    try:
        found = _read(path, own_words)
    except Unreadable as error:
        raise _refusal(path, [str(error)]) from None
    others, sheets = untouched(state, [entry for _, entry in found.entries]), list[Sheet]()
    # A sheet that could not be read may be the one that frees a player, so clashes are judged once all can be.
    is_whole = not found.mistakes
    for place, entry in found.entries:
        with found.noting(place):
            sheet = sheet_of(entry, state, names, own_words)
            check_together(sheet, [*others, *sheets] if is_whole else sheets, names)
            sheets.append(sheet)
    if found.mistakes or not sheets:
        raise _refusal(path, found.mistakes or ["it has no character."])
    return sheets, found.notes


def _read(path: Path, own_words: Path | None) -> Found:
    text, suffix = read_text(path), path.suffix.lower()
    if not text.strip():
        raise Unreadable("the file is empty.")
    # Notepad adds ".txt" to whatever name it is given.
    if suffix in (".toml", ".json") or (suffix != ".csv" and re.search(r"(?m)^\s*\[.+\]\s*(#|$)", text)):
        return read_toml(read_table(path), own_words)
    return read_csv(text, own_words)


def _refusal(path: Path, mistakes: Sequence[str]) -> UserError:
    listed = list(mistakes[:MOST_MISTAKES_SHOWN])
    if more := len(mistakes) - len(listed):
        listed.append(f"and {more} more.")
    return UserError("\n  ".join([f"No sheet was entered from {path}:", *listed]))
