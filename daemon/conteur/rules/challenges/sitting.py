"""One command being carried out: the state, the time, and what has been said so far."""

from dataclasses import dataclass, field
from datetime import datetime

from conteur.game.events import Event, PublicEvent, Settled
from conteur.rules.challenges.events import subject_of
from conteur.rules.challenges.state import Action, Chronicle, Scene


@dataclass
class Sitting:
    state: Chronicle
    now: datetime
    events: list[Event] = field(default_factory=list)

    def say(self, *events: Event) -> None:
        self.events += events
        for event in events:
            if isinstance(event, PublicEvent):
                self.state.annals.note(event)

    def end_wait(self, scene: Scene) -> None:
        """Whatever the scene needs next gets a wait of its own, with new prompts and a full time-out."""
        if wait := scene.wait:
            self.state.timers.pop(wait.turn.name, None)
            if wait.escalated:
                self.say(Settled(subject_of("silence", wait.number)))
        scene.wait = None

    def withdraw_question(self, *actions: Action) -> None:
        self.say(*(Settled(subject_of("opposition", each.number)) for each in actions if each.lacks_opposition))
