"""Cuts her message into lines, and finds the keyword that each starts with."""

import re
from dataclasses import dataclass, replace
from typing import cast

from conteur.dialects.challenges.sheets.entry import fields_in
from conteur.dialects.challenges.storyteller.events import BadLine
from conteur.dialects.challenges.storyteller.links import starts_with_link
from conteur.dialects.challenges.storyteller.parts import Reader
from conteur.dialects.challenges.storyteller.words import Verb, words_of
from conteur.rules.challenges.queries import is_hers, pending_oppositions, pending_requests

_AFTER_A_NAME = ("yes", "no", "always", "difficulty", "unopposed", "nature", "wound", "heal")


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
    """The character of hers whose move it is."""
    is_continued: bool = False


def lines_of(text: str, reader: Reader) -> list[Line]:
    lines: list[Line] = []
    for number, written in enumerate(text.split("\n"), 1):
        line = _line(number, written.strip(), reader)
        if line and lines and _continues(lines[-1], line, reader):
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
    if speaker := _speaker(text, reader):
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
    speaker = _speaker(text.partition(":")[2], reader) if scene else None
    if speaker:
        return Line(number, text, speaker=speaker)
    if keyword is None:
        return _about_a_player(number, text, reader) or _somebodys_sheet(number, text, reader) or Line(number, text)
    return Line(number, text, cast(Verb, keyword[1]), text[tokens[start + keyword[0] - 1].end :], scene)


def _about_a_player(number: int, text: str, reader: Reader) -> Line | None:
    """The name may come first: "Luc : oui"."""
    label, _, said = text.partition(":")
    name, tokens = words_of(label), words_of(said)
    keyword = reader.known.commands.at(tokens, 0)
    if not name or not keyword or keyword[1] not in _AFTER_A_NAME:
        return None
    # While a request waits, "Lcu : oui" is told that the name is unknown.
    is_a_ruling = len(name) == 1 and keyword[0] == len(tokens) and bool(pending_requests(reader.state))
    if reader.characters.length_at(name, 0) < len(name) and not is_a_ruling:
        return None
    rest = f"{reader.known.before_a_character} {label} {said[tokens[keyword[0] - 1].end :]}"
    return Line(number, text, cast(Verb, keyword[1]), rest)


def _somebodys_sheet(number: int, text: str, reader: Reader) -> Line | None:
    """From "Luc's sheet"."""
    owned = re.fullmatch(r"(.+?)['’]s (.+)", text)
    if not owned:
        return None
    name, tokens = words_of(owned[1]), words_of(owned[2])
    is_known = bool(name) and reader.characters.length_at(name, 0) == len(name)
    keyword = reader.known.commands.at(tokens, 0)
    if not is_known or not keyword or keyword[1] != "sheet":
        return None
    return Line(number, text, "sheet", f"{owned[1]} {owned[2][tokens[keyword[0] - 1].end :]}")


def _speaker(text: str, reader: Reader) -> str | None:
    """From "Garde : pierre" or "le garde (Taverne) : pierre"."""
    label, colon, _ = text.partition(":")
    try:
        name = reader.parts(label, "character", "scene").character if colon else None
    except BadLine:
        return None
    return name if name and is_hers(reader.state.characters[name]) else None


def _continues(last: Line, line: Line, reader: Reader) -> bool:
    """A pasted link lands on a line of its own, and a sheet may take a line for each trait."""
    is_open = last.rest.rstrip().endswith((":", ",", ")")) or last.is_continued
    if last.verb == "open_scene":
        if line.verb == "difficulty":
            return line.rest.strip(" :.").isdecimal() and not pending_oppositions(reader.state)
        return starts_with_link(line.text) or (is_open and not line.verb and not line.speaker)
    if last.verb != "sheet" or line.verb or line.speaker or not re.search(r"[:)]", last.rest):
        return False
    # After a whole sheet, a line such as "dificulté 4" is more likely a slip than one more ability.
    return is_open and all(number for _, number in fields_in(line.text))
