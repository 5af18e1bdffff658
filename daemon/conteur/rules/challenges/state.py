"""A chronicle as it stands. Of challenges that are over it keeps only the annals: the journal has the rest."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from conteur.game.ruleset import State
from conteur.game.values import Seat, Turn
from conteur.rules.challenges.annals import Annals
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.records import Edge, Exchange, Place, Side, Slot, Spend, Step, Use
from conteur.rules.challenges.sheets import Character, Nature, Pair, Sign, Who, spelling


@dataclass
class Action:
    number: int
    actor: str
    nature: Nature
    text: str
    rank: int
    """1 for his first action of the round."""
    celerity: int
    defender: str | None = None
    difficulty: int | None = None
    unopposed: bool = False
    sign: Sign | None = None
    """Sealed: the actor's first throw."""
    house_signs: list[Sign] = field(default_factory=list)
    """Sealed."""
    edge: Edge | None = None
    no_retest: bool = False

    @property
    def lacks_opposition(self) -> bool:
        return self.defender is None and self.difficulty is None and not self.unopposed


@dataclass
class Asked:
    """A retest or a counter that awaits approval."""

    number: int
    side: Side
    use: Use
    ability: str


@dataclass
class Challenge:
    action: Action
    stage: Literal["throw", "retest", "counter"] = "throw"
    bidders: list[str] = field(default_factory=list)
    """Each has one trait reserved."""
    signs: dict[Side, Sign] = field(default_factory=dict)
    """Sealed: for the next throw."""
    drawn: list[Side] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)
    told: int = 0
    """How many of the exchanges are public."""
    announced: bool = False
    corrected: bool = False
    """Its nature has changed since it was last told."""
    winner: Side | None = None
    """Of the last throw that had one."""
    retest: Spend | None = None
    """Paid for, and neither countered nor thrown yet."""
    asked: Asked | None = None
    refused: list[tuple[Side, Use, str]] = field(default_factory=list)
    """Abilities that the storyteller has turned down, by their folded names."""
    waived: list[Side] = field(default_factory=list)
    """Who has said beforehand that he wants no retest."""

    def name_of(self, side: Side) -> str | None:
        """None for a difficulty."""
        return self.action.actor if side == "actor" else self.action.defender

    def side_of(self, character: str) -> Side | None:
        return "actor" if character == self.action.actor else "defender" if character == self.action.defender else None

    @property
    def loser(self) -> Side:
        return "defender" if self.winner == "actor" else "actor"

    @property
    def leader(self) -> Side:
        return "actor" if self.winner == "actor" else "defender"


@dataclass
class Wait:
    number: int
    step: Step
    escalated: bool = False
    """Its time-out has passed, and the storyteller has been asked."""

    @property
    def turn(self) -> Turn:
        return Turn(self.step, self.number)


@dataclass
class Scene:
    number: int
    place: Place
    cast: list[str]
    difficulty: int | None = None
    phase: Literal["declaring", "playing", "paused"] = "declaring"
    round: int = 1
    declared: dict[str, list[Action]] = field(default_factory=dict)
    """For the round that has yet to be played out. An empty list skips it."""
    queue: list[Action] = field(default_factory=list)
    """What is left of the round, in order."""
    challenge: Challenge | None = None
    played: list[Slot] = field(default_factory=list)
    """The round so far, with the challenge at hand."""
    pools: dict[str, dict[Nature, int]] = field(default_factory=dict)
    """As they were when the round's order was set."""
    silent: list[Who] = field(default_factory=list)
    signs: dict[str, list[Sign]] = field(default_factory=dict)
    """Sealed: left in advance for this scene."""
    wait: Wait | None = None
    timed_out_at: datetime | None = None

    @property
    def name(self) -> str:
        return self.place.scene

    def has_request_of(self, name: str) -> bool:
        """A retest or a counter of this character's awaits approval."""
        challenge = self.challenge
        return bool(challenge and challenge.asked and challenge.name_of(challenge.asked.side) == name)

    @property
    def planned(self) -> list[Action]:
        """Those not yet begun, this round's first."""
        return [*self.queue, *(action for actions in self.declared.values() for action in actions)]

    @property
    def actions(self) -> list[Action]:
        return [self.challenge.action, *self.planned] if self.challenge else self.planned


@dataclass(kw_only=True)
class Chronicle(State):
    options: ChallengesOptions
    seats: list[Seat]
    phase: Literal["lobby", "scenario", "interlude", "over"] = "lobby"
    """`interlude` is between two scenarios."""
    scenario: int = 1
    title: str | None = None
    characters: dict[str, Character] = field(default_factory=dict)
    scenes: dict[str, Scene] = field(default_factory=dict)
    """Those that are open, quick challenges included."""
    pairs: list[Pair] = field(default_factory=list)
    counters: dict[str, int] = field(default_factory=dict)
    annals: Annals = field(default_factory=Annals)

    def next_number(self, kind: Literal["scene", "quick", "action", "wait", "request"]) -> int:
        self.counters[kind] = self.counters.get(kind, 0) + 1
        return self.counters[kind]

    def character(self, written: str) -> Character | None:
        return self.characters.get(written) or self.characters.get(spelling(written, self.characters) or "")

    def scene(self, written: str) -> Scene | None:
        return self.scenes.get(written) or self.scenes.get(spelling(written, self.scenes) or "")

    def staked(self, character: str, nature: Nature) -> int:
        """How many of his traits are bid in challenges under way."""
        under_way = (scene.challenge for scene in self.scenes.values() if scene.challenge)
        return sum(character in challenge.bidders and challenge.action.nature == nature for challenge in under_way)
