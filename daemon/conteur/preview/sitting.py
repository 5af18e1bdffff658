"""A game with no daemon: every text is out at once, and the clock jumps to each deadline."""

from datetime import timedelta
from typing import Any

from conteur.game.commands import Command, Delivered, Expire
from conteur.game.events import Event
from conteur.game.ruleset import RuleSet
from conteur.preview.cast import NOW


class Sitting:
    def __init__(self, rules: RuleSet[Any], state: Any) -> None:
        self.rules, self.state, self.now = rules, state, NOW
        self.events: list[Event] = []
        self.arguments: dict[str, str] = {}
        """What voters wrote, by post."""

    @property
    def is_over(self) -> bool:
        return self.rules.overview(self.state).over

    def do(self, command: Command) -> None:
        events = self.rules.apply(self.state, command, self.now)
        self.events += events
        for signal in dict.fromkeys(event.signal for event in events):
            if signal and not self.is_over:
                self.do(Delivered(signal, self.now))

    def close(self) -> None:
        timer = self.state.next_timer()
        self.now = max(self.now, timer.due)
        self.do(Expire(timer.name))
        self.now += timedelta(minutes=3)
