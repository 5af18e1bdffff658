"""What a player brings from earlier games, and takes from this one."""

from dataclasses import dataclass

from conteur.game.values import Seat, Value


@dataclass(frozen=True)
class Record(Value):
    seat: Seat
    xp: int = 0
    won: int = 0
    played: int = 0


@dataclass(frozen=True)
class Earned(Value):
    seat: Seat
    xp: int
    won: bool
