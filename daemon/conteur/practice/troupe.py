"""What the scripted players of every rule set share."""

import random
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from conteur.game.timers import Timer
from conteur.game.values import Seat

Script = dict[str, Any]
WAVES = 3


@dataclass(frozen=True)
class Line:
    seat: Seat
    public: bool
    text: str
    room: str | None = None


Cue = tuple[datetime, Callable[[Any], Line | None]]
"""When a player sits down to write. What he writes depends on the game's state by then."""


def read_script(name: str) -> Script:
    return tomllib.loads((Path(__file__).parent / name).read_text("utf-8"))


class Troupe(ABC):
    script: Script
    spared: Seat | None = None
    """Nobody picks on him."""

    def __init__(self, names: Mapping[Seat, str], seed: int) -> None:
        self.names, self.random = names, random.Random(seed)

    @abstractmethod
    def cues(self, state: Any, timer: Timer, now: datetime) -> Iterator[Cue]:
        """For a turn that has just opened."""

    def _waves(self, timer: Timer, now: datetime) -> Callable[[], datetime]:
        """Players come online in a few waves, which also saves the demo some hundreds of polls."""
        waves = [now + (timer.due - now) * self.random.uniform(0.05, 0.6) for _ in range(WAVES)]
        return lambda: self.random.choice(waves)

    def _line(self, seat: Seat, kind: str, *targets: Seat, public: bool = False, room: str | None = None) -> Line:
        names = [self.names[target] for target in targets]
        if self.random.random() < 0.3:
            names = [name.lower() for name in names]
        return Line(seat, public, self.random.choice(self.script["lines"][kind]).format(*names), room)


def say(line: Line, _state: object) -> Line:
    return line
