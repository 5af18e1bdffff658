"""Cuts her message into lines, and finds the keyword that each starts with."""

import re
from dataclasses import dataclass, replace
from typing import cast

from conteur.dialects.challenges.sheets.entry import fields_in
from conteur.dialects.challenges.storyteller.events import BadLine
from conteur.dialects.challenges.storyteller.links import starts_with_link
from conteur.dialects.challenges.storyteller.parts import Reader
from conteur.dialects.challenges.storyteller.words import Verb, words_of
from conteur.reading.words import Token
from conteur.rules.challenges.queries import is_hers


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    verb: Verb | None = None
    rest: str = ""
    """What follows the keyword."""
    scene: str | None = None
    """Named before the keyword: "Taverne : difficulté 4"."""
    speaker: str | None = None
    """The character of hers whose name it starts with."""
    is_continued: bool = False


def lines_of(text: str, reader: Reader) -> list[Line]:
    lines: list[Line] = []
    for number, written in enumerate(text.split("\n"), 1):
        line = _line(number, written.strip(), reader)
        if line and lines and _continues(lines[-1], line):
            last = lines[-1]
            joint = ", " if ":" in last.rest else " : "
            lines[-1] = replace(
                last, text=f"{last.text} {line.text}", rest=f"{last.rest}{joint}{line.text}", is_continued=True
            )
        elif line:
            lines.append(line)
    return lines


def _line(number: int, text: str, reader: Reader) -> Line | None:
    """None for mere manners."""
    tokens = words_of(text)
    speaker, length = _speaker(tokens, reader)
    if speaker and text[tokens[length - 1].end :].lstrip().startswith(":"):
        return Line(number, text, speaker=speaker)
    start = 0
    while (word := reader.known.words.at(tokens, start)) and word[1] == "manners":
        start += word[0]
    if start == len(tokens):
        return None
    scene, named = None, reader.scenes.length_at(tokens, start)
    if named and text[tokens[start + named - 1].end :].lstrip().startswith(":"):
        try:
            scene, start = reader.scenes.name_of(tokens[start : start + named]), start + named
        except BadLine:
            return Line(number, text)
    keyword = reader.known.commands.at(tokens, start)
    if keyword is None or (start == 0 and length > keyword[0]):
        return Line(number, text, speaker=speaker)
    return Line(number, text, cast(Verb, keyword[1]), text[tokens[start + keyword[0] - 1].end :], scene)


def _speaker(tokens: list[Token], reader: Reader) -> tuple[str | None, int]:
    for start in (0, 1) if reader.known.words.at(tokens, 0) == (1, "articles") else (0,):
        if length := reader.characters.length_at(tokens, start):
            try:
                name = reader.characters.name_of(tokens[start : start + length])
            except BadLine:
                break
            return (name, start + length) if is_hers(reader.state.characters[name]) else (None, 0)
    return None, 0


def _continues(last: Line, line: Line) -> bool:
    """A pasted link lands on a line of its own, and a sheet may take a line for each trait."""
    if last.verb == "open_scene":
        return starts_with_link(line.text) or (last.rest.rstrip().endswith((":", ",")) and line.verb is None)
    if last.verb != "sheet" or line.verb or line.speaker or not re.search(r"[:)]", last.rest):
        return False
    # After a whole sheet, a line such as "dificulté 4" is more likely a slip than one more ability.
    is_open = last.rest.rstrip().endswith((":", ",", ")")) or last.is_continued
    return is_open and all(number for _, number in fields_in(line.text))
