"""Characters: what is written on a sheet, and what is left of it."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from conteur.game.values import Seat, Value

Nature = Literal["physical", "social", "mental"]
Sign = Literal["rock", "paper", "scissors"]
Gender = Literal["f", "m"]
NATURES: tuple[Nature, ...] = ("physical", "social", "mental")
SIGNS: tuple[Sign, ...] = ("rock", "paper", "scissors")

LONGEST_NAME = 80
LONGEST_TEXT = 2000
"""Of a deed or a wound."""
HIGHEST_NUMBER = 999
"""Of a pool, an ability, a Celerity level or a difficulty."""
MOST_KEPT = 30
"""Of one character's wounds, or of signs left in advance."""


def folded(name: str) -> str:
    """Names of characters, scenes and abilities are the same whatever their case, accents and spacing."""
    letters = (letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return " ".join("".join(letters).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def spelling(written: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was meant."""
    wanted = folded(written)
    return next((name for name in names if folded(name) == wanted), None)


@dataclass(frozen=True)
class Ability(Value):
    name: str
    points: int


@dataclass(frozen=True)
class Who(Value):
    """What anybody may know of a character."""

    name: str
    seat: Seat
    """`MASTER` for one of the storyteller's."""
    gender: Gender | None = None


@dataclass(frozen=True)
class Sheet(Value):
    """A character with nothing spent."""

    name: str
    seat: Seat
    """Who plays it. A seat has one character, and `MASTER` any number."""
    physical: int
    social: int
    mental: int
    celerity: int = 0
    abilities: tuple[Ability, ...] = ()
    gender: Gender | None = None

    def pool(self, nature: Nature) -> int:
        return {"physical": self.physical, "social": self.social, "mental": self.mental}[nature]

    @property
    def points(self) -> dict[str, int]:
        return {ability.name: ability.points for ability in self.abilities}


@dataclass(frozen=True)
class Pair(Value):
    """An ability that needs no approval to retest or counter in a challenge of this nature."""

    ability: str
    nature: Nature


@dataclass
class Character:
    sheet: Sheet
    lost: dict[Nature, int] = field(default_factory=dict)
    """Traits lost in this scenario."""
    spent: dict[str, int] = field(default_factory=dict)
    """Points spent in this scenario, by ability."""
    wounds: list[str] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)
    """Sealed. Left in advance for any scene, the next one first."""
    no_retest: bool = False
    no_counter: bool = False

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def seat(self) -> Seat:
        return self.sheet.seat

    @property
    def who(self) -> Who:
        return Who(self.name, self.seat, self.sheet.gender)

    def pool(self, nature: Nature) -> int:
        """As it stands, bids included."""
        return max(0, self.sheet.pool(nature) - self.lost.get(nature, 0))

    def points(self, ability: str) -> int:
        """As they stand."""
        return max(0, self.sheet.points.get(ability, 0) - self.spent.get(ability, 0))
