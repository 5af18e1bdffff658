"""What the scripted players of every rule set share."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import cycle
from typing import Any

from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.practice.script import Script

WAVES = 3
A_WHILE = timedelta(minutes=20)
"""Between two lines of one player."""


@dataclass(frozen=True)
class Line:
    seat: Seat
    public: bool
    text: str
    room: str | None = None


Cue = tuple[datetime, Callable[[Any], Line | None]]
"""When a player sits down to write. What he writes depends on the game's state by then."""


class Troupe(ABC):
    spared: Seat | None = None
    """Nobody picks on him."""

    def __init__(self, script: Script, names: Mapping[Seat, str], seed: int) -> None:
        self.names, self.random = names, random.Random(seed)
        # No line comes back until all of its kind were said.
        self._lines = {kind: cycle(self.random.sample(lines, len(lines))) for kind, lines in script["lines"].items()}

    @abstractmethod
    def cues(self, state: Any, timer: Timer, now: datetime) -> Iterator[Cue]:
        """For a turn that has just opened."""

    def _waves(self, timer: Timer, now: datetime) -> Callable[[], datetime]:
        """Players come online in a few waves, which also saves the demo some hundreds of polls."""
        waves = [now + (timer.due - now) * self.random.uniform(0.05, 0.6) for _ in range(WAVES)]
        return lambda: self.random.choice(waves)

    def _line(self, seat: Seat, kind: str, *targets: Seat, public: bool = False, room: str | None = None) -> Line:
        names = [self.names[target] for target in targets]
        if self.random.random() < 0.3 and not public:
            names = [name.lower() for name in names]
        return Line(seat, public, next(self._lines[kind]).format(*names), room)


def one_after_another(lines: Iterable[Line], start: datetime) -> Iterator[Cue]:
    return ((start + number * A_WHILE, partial(_say, line)) for number, line in enumerate(lines))


def _say(line: Line, _state: object) -> Line:
    return line
