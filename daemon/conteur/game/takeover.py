"""A game that was begun by hand, as its rules are told of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Protocol, TypeVar

from conteur.game.commands import Command
from conteur.game.experience import Record
from conteur.game.values import RuleError, Seat, Turn, Value
from conteur.phrases import Phrase

Kind = Literal["name", "role", "death", "words", "players", "gauge", "gauges", "texts"]


@dataclass(frozen=True)
class Column:
    """One of those of her table. Its headings and its words are in `config/vocabulary/takeover.toml`."""

    name: str
    kind: Kind
    takes: Phrase
    """Explains it to her."""
    words: tuple[str, ...] = ()
    """All that it may hold; for a death, the causes."""
    required: bool = False


@dataclass(frozen=True)
class Item(Value):
    """A word, a seat or a text in a cell, and the number that comes with it: "2 bullets", "Brawl 1 of 3"."""

    word: str
    count: int = 1
    full: int = 0


@dataclass(frozen=True)
class Line(Value):
    number: int
    seat: Seat
    """`MASTER` for a character that no member plays."""
    cells: Mapping[str, tuple[Item, ...]] = field(default_factory=dict)
    """By column. A death is its turn, then perhaps its cause."""

    def words(self, column: str) -> list[str]:
        return [item.word for item in self.cells.get(column, ())]

    def word(self, column: str) -> str | None:
        return next(iter(self.words(column)), None)

    def count(self, column: str, word: str) -> int:
        return sum(item.count for item in self.cells.get(column, ()) if item.word == word)

    def refusal(self, reason: Phrase) -> RuleError:
        return RuleError(on_line(self.number, reason))


@dataclass(frozen=True)
class TakeOver(Command):
    """Takes the place of `Begin`."""

    lines: tuple[Line, ...]
    turn: Turn | None = None
    opened_at: datetime | None = None
    due: datetime | None = None
    records: tuple[Record, ...] = ()


S_contra = TypeVar("S_contra", contravariant=True)


class Handover(Protocol[S_contra]):
    """What a rule set has as its `handover` if its games can be taken over."""

    columns: tuple[Column, ...]
    example: tuple[Phrase, ...]
    """The rows of a table, with semicolons."""
    roles: Mapping[str, str]
    """Each with its name as the players read it."""
    turns: tuple[str, ...]
    """The kinds of turn at which a game can be taken over."""
    has_deadline: bool

    def deal(self, lines: Sequence[Line]) -> dict[Seat, str]:
        """The roles as they were first dealt."""

    def resume(self, state: S_contra, command: TakeOver, now: datetime) -> None:
        """Brings a new game to that point. A situation that can't be is a `RuleError`."""

    def describe(self, state: S_contra, line: Line, names: Mapping[Seat, str]) -> Sequence[object]:
        """What was made of this line, for her to check."""

    def public_facts(self, state: S_contra) -> Value | None:
        """For the rule set's `where_we_are.j2`."""


def handover_of(rules: Any) -> Handover[Any]:
    handover: Handover[Any] | None = getattr(rules, "handover", None)
    if handover is None:
        raise RuleError(
            Phrase("A game of {rules} can't be taken over: those rules only play from the deal.", rules=rules.name)
        )
    return handover


def on_line(number: int, reason: Phrase) -> Phrase:
    return Phrase("Line {number}: {reason}", number=number, reason=reason)


CHARACTER = Column("character", "name", Phrase("Character: the name that the story uses."))
GENDER = Column("gender", "words", Phrase("Gender: f or m, for the story's grammar."), ("f", "m", "neutral"))
