"""What the service asks of a rule set."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol, TypeVar

from conteur.game.actions import Menu
from conteur.game.cards import Debt
from conteur.game.commands import Command, Order, Vote
from conteur.game.events import Event
from conteur.game.experience import Earned
from conteur.game.options import Options
from conteur.game.rooms import Room
from conteur.game.takeover import TakeOver, handover_of
from conteur.game.timers import Timer
from conteur.game.values import Seat, Turn, Value
from conteur.phrases import Phrase


@dataclass(kw_only=True)
class State:
    seed: str
    options: Options
    timers: dict[str, Timer] = field(default_factory=dict)

    def next_timer(self) -> Timer | None:
        firm = [timer for timer in self.timers.values() if not timer.tentative]
        return min(firm, key=lambda timer: timer.due, default=None)


@dataclass(frozen=True)
class Overview(Value):
    """Where a game stands, in public facts alone."""

    turn: Turn | None
    alive: tuple[Seat, ...]
    over: bool
    winner: str | None = None
    earned: tuple[Earned, ...] = ()
    """Once it is over, for rules that keep experience."""


S = TypeVar("S", bound=State)


class RuleSet(Protocol[S]):
    """Touches no clock, file, network or wording.

    With a `takeover.Handover` as `handover`, its games can be taken over.
    """

    name: str
    language: str
    options_type: type[Options]
    state_type: type[S]
    room_names: tuple[str, ...]
    one_game_at_a_time: bool
    """Its players may be in no other game on that board."""
    deals_roles: bool
    """If not, nobody is waited for at the start, and players may `Join` later."""

    def new_game(
        self,
        seats: Sequence[Seat],
        roles: Sequence[str] | None,
        options: Options,
        seed: str,
        given: Mapping[Seat, str] | None = None,
    ) -> S:
        """Deals `roles`, or the usual cast: as `given`, and the rest by lot. Nobody is told before `Begin`.

        With no seats, it is a table that is still taking sign-ups. An unplayable cast raises `RuleError`.
        """

    def roles(self, state: S) -> Mapping[Seat, str]: ...

    def warnings(self, state: S) -> Sequence[Phrase | str]:
        """What is unwise in a deal that can be played."""

    def rooms(self, state: S) -> tuple[Room, ...]:
        """Those that this game's cast can use, from before the deal to the end, when they are empty."""

    def apply(self, state: S, command: Command, now: datetime) -> list[Event]:
        """Changes `state` in place. Callers go through `decide`."""

    def menu(self, state: S, seat: Seat) -> Menu: ...

    def standing_order(self, state: S, seat: Seat) -> Order | None: ...

    def standing_vote(self, state: S, seat: Seat) -> Vote | None:
        """In the vote that is open, if one is."""

    def debts(self, state: S, timer: Timer) -> list[Debt]: ...

    def overview(self, state: S) -> Overview: ...

    def replay(self, script: Mapping[str, Any]) -> dict[str, Any]:
        """Plays a script: see docs/running/replay.md."""


def language_of(rules: RuleSet[S], state: S) -> str:
    return state.options.language or rules.language


def decide(rules: RuleSet[S], state: S, command: Command, now: datetime) -> tuple[S, list[Event]]:
    after = deepcopy(state)
    if isinstance(command, TakeOver):
        handover_of(rules).resume(after, command, now)
        return after, []
    return after, rules.apply(after, command, now)
