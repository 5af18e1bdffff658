"""Sheets in a TOML file: a table for each character, under its name or in a list."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from conteur.dialects.challenges.sheets.entry import Field, build_entry, fields_in
from conteur.dialects.challenges.sheets.flaws import BrokenSheet, Flaw, shown
from conteur.dialects.challenges.sheets.found import Found
from conteur.dialects.challenges.sheets.words import meaning


def read_toml(document: Mapping[str, Any], own_words: Path | None) -> Found:
    found = Found()
    for heading, table in _tables(document, own_words):
        if not isinstance(table, dict):
            found.mistakes.append(f'{shown(heading)}: this belongs under a character\'s heading, such as ["Lucrèce"].')
            continue
        with found.noting(""):
            name = _only_text(table, ("character", "name"), heading, own_words) or heading
            player = _only_text(table, ("player",), name, own_words)
            found.entries.append(("", build_entry(name, player, _fields(table, own_words), own_words)))
    return found


def _tables(document: Mapping[str, Any], own_words: Path | None) -> Iterator[tuple[str, object]]:
    for key, value in document.items():
        if isinstance(value, list) and all(isinstance(each, dict) for each in value):
            yield from (("", table) for table in value)
        elif isinstance(value, dict) and meaning(key, own_words) == "character":
            yield from value.items()
        else:
            yield key, value


def _only_text(table: Mapping[str, Any], kinds: tuple[str, ...], character: str, own_words: Path | None) -> str:
    keys = [key for key in table if meaning(key, own_words) in kinds]
    if len(keys) > 1:
        raise BrokenSheet(Flaw("twice", shown(character), keys[0]))
    return str(table[keys[0]]) if keys else ""


def _fields(table: Mapping[str, Any], own_words: Path | None) -> Iterator[Field]:
    for key, value in table.items():
        kind = meaning(key, own_words)
        if kind == "abilities" and isinstance(value, dict):
            yield from ((label, str(points)) for label, points in value.items())
        elif kind == "abilities":
            yield from fields_in("\n".join(map(str, value)) if isinstance(value, list) else str(value))
        elif kind not in ("character", "name", "player", "remarks"):
            yield key, str(value)
