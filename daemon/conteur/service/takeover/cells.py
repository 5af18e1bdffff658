"""Reads one cell of her table. Nothing is guessed: a near miss gets the nearest choices."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from conteur.game.takeover import Column, Handover, Item
from conteur.game.values import Seat, Turn
from conteur.phrases import Phrase
from conteur.reading.vocabulary import Vocabulary
from conteur.reading.words import fold, tokenize
from conteur.service.takeover.words import Mistake, Words, not_understood, pieces

LONGEST_NAME = 80
# A spreadsheet that has taken "3/5" for a date writes "03/05", which is left unread.
_NUMBER = r"'?\+?(0|[1-9][0-9]{0,2})(?:[.,]0+)?"
GAUGE = re.compile(rf"{_NUMBER}(?: ?(?:/|sur|de|of) ?{_NUMBER})?", re.IGNORECASE)
_NAMED_GAUGE = re.compile(rf"(\D*[^\W\d])[ :=(]*({GAUGE.pattern})\)?", re.IGNORECASE)
_BETWEEN_PLAYERS = re.compile(r"\s*(?:-*>|→|[,;+\n]| (?:a|à|vers|to|et|y|and) )\s*")


def read_turn(written: str, kinds: Sequence[str], words: Words) -> tuple[Turn, str]:
    """With whatever else is written."""
    parts = pieces(written)
    turns = [(part, kind) for part in parts if (kind := words.meaning("turns", part)) in kinds]
    numbers = [part for part in parts if part.isdigit()]
    # The "d" of "mort d'escorbut" stands for no day.
    turns = [turn for turn in turns if len(turn[0]) > 1] or turns
    if len(turns) != 1 or len(numbers) != 1 or len(numbers[0]) > 3 or not int(numbers[0]):
        raise not_understood(written, [f"{words.shown('turns', kind)} 2" for kind in kinds])
    rest = (part for part in parts if part not in (turns[0][0], numbers[0]))
    return Turn(str(turns[0][1]), int(numbers[0])), " ".join(rest)


@dataclass(frozen=True)
class CellReader:
    handover: Handover[Any]
    words: Words
    vocabularies: Sequence[Vocabulary]
    players: Mapping[Seat, str]

    def read(self, column: Column, cell: str) -> tuple[Item, ...]:
        if re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", cell):
            raise Mistake(Phrase("this holds a sign that can't be shown. Type it again."))
        if column.kind == "name" and len(cell) > LONGEST_NAME:
            raise Mistake(Phrase("a name has at most {most} characters.", most=LONGEST_NAME))
        if column.kind == "gauge":
            return (_gauge("", "0" if cell in ("-", "–") else cell),) if cell else ()
        if column.kind == "players" and (seat := self._seat(cell)):
            return (Item(seat),)
        if not cell.strip("-–— ") or (column.kind != "name" and self.words.meaning("other", cell) == "nothing"):
            return ()
        match column.kind:
            case "name":
                return (Item(" ".join(cell.split())),)
            case "role":
                return (Item(self._role(cell)),)
            case "death":
                turn, rest = read_turn(cell, self.handover.turns, self.words)
                rest = " ".join(part for part in rest.split() if self.words.meaning("columns", part) != column.name)
                is_filler = all(self.words.meaning("other", part) == "filler" for part in rest.split())
                return Item(turn.kind, turn.number), *(() if is_filler else self.words.items(rest, column.words))
            case "players":
                return tuple(Item(self._player(name)) for name in _BETWEEN_PLAYERS.split(cell) if name)
            case "gauges":
                return tuple(_gauges(cell))
            case "texts":
                return tuple(Item(text.strip()) for text in re.split(r"[+;\n]", cell) if text.strip())
        return tuple(self.words.items(cell, column.words))

    def _role(self, cell: str) -> str:
        titles = {" ".join(pieces(title)): role for role, title in self.handover.roles.items()}
        parts = pieces(cell)
        while len(parts) > 1 and self.words.meaning("other", parts[0]) == "filler":
            del parts[0]
        if role := titles.get(written := " ".join(parts)):
            return role
        for tokens in map(tokenize, (cell, written)):
            for vocabulary in self.vocabularies:
                if tokens and (found := vocabulary.role_names.at(tokens, 0)) and found[0] == len(tokens):
                    return found[1]
        near = get_close_matches(written, titles) or titles
        raise not_understood(cell, [self.handover.roles[titles[title]] for title in near])

    def _seat(self, name: str) -> Seat | None:
        for form in (str.casefold, fold):
            if len(seats := [seat for seat, known in self.players.items() if form(known) == form(name)]) == 1:
                return seats[0]
        return None

    def _player(self, name: str) -> Seat:
        if seat := self._seat(name):
            return seat
        names = {fold(known): known for known in self.players.values()}
        raise not_understood(name, [names[each] for each in get_close_matches(fold(name), names) or names])


def _gauge(name: str, written: str) -> Item:
    found = GAUGE.fullmatch(written)
    if found is None:
        raise not_understood(written, ["5", Phrase("3 of 5")])
    left, full = int(found[1]), int(found[2] or found[1])
    if left > full:
        raise Mistake(Phrase('"{written}": write what is left first, then the full number.', written=written))
    return Item(name, left, full)


def _gauges(cell: str) -> Iterator[Item]:
    for part in filter(None, map(str.strip, re.split(r"[;\n]|,(?![0-9])", cell))):
        found = _NAMED_GAUGE.fullmatch(part)
        if found is None:
            raise not_understood(part, [Phrase("Brawl 1 of 2")])
        yield _gauge(found[1], found[2])
