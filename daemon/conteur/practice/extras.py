"""The scripted players at a table where a person plays and overrules. They go by the game as it stands."""

import random
from abc import ABC, abstractmethod
from datetime import datetime, timedelta

from sqlalchemy import func, select

from conteur.game.ruleset import State
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.practice.performance import Performance
from conteur.practice.troupe import Cue, Line
from conteur.practice.turn_performance import TurnPerformance
from conteur.rules import find_rules
from conteur.rules.challenges.queries import names_awaited
from conteur.rules.challenges.state import Chronicle, Scene
from conteur.service.table import open_table
from conteur.store.masters import Act

FIRST_WAVE = timedelta(minutes=45)
"""What would be written this soon after the first line is written at once, so that a new turn is not empty."""
SPARED_TURNS = 2
SMALL_TABLE = 6
PAUSE_IN_A_SCENE = timedelta(hours=1)


class Extras(ABC):
    def __init__(self, performance: Performance) -> None:
        self.performance, self.clock = performance, performance.clock
        self.rules = find_rules(performance.rules)
        self.her_seat = self._choose_her_seat(performance.state())
        self.her = performance.members[performance.names[self.her_seat]]

    def act(self) -> bool:
        """Writes what is due, and says whether there was any."""
        performance = self.performance
        with open_table(performance.rehearsal.context, performance.game.id) as table:
            if table.game.stage != "playing" or table.game.paused_at:
                return False
            state, names = table.state, {holder.seat: holder.name for holder in table.game.seats}
            acts = table.session.scalars(select(func.count(Act.id)).filter_by(game_id=table.game.id)).one()
        performance.names |= names
        performance.members |= {member.name: member for member in performance.board.members.values()}
        return self._act(state, acts)

    def is_scripted(self, seat: Seat) -> bool:
        member = self.performance.members.get(self.performance.names.get(seat, ""))
        return member is not None and not member.is_person

    @abstractmethod
    def moments(self) -> list[datetime]:
        """When they mean to write next."""

    @abstractmethod
    def _choose_her_seat(self, state: State) -> Seat: ...

    @abstractmethod
    def _act(self, state: State, acts: int) -> bool:
        """`acts` counts what the game master has done, any of which may have upset their plans."""


class TurnExtras(Extras):
    performance: TurnPerformance

    def __init__(self, performance: TurnPerformance) -> None:
        super().__init__(performance)
        self._cues: list[Cue] = []
        self._planned_for: tuple[str, int] | None = None
        self._settled: set[tuple[Seat, bool]] = set()
        """Who has already voted (True) or given his order (False), and is not to do it again."""

    def moments(self) -> list[datetime]:
        return [moment for moment, _ in self._cues]

    def _choose_her_seat(self, state: State) -> Seat:
        wanted = self.performance.script["her_role"]
        return next(seat for seat, role in self.rules.roles(state).items() if role == wanted)

    def _act(self, state: State, acts: int) -> bool:
        timer, now = state.next_timer(), self.clock.now()
        if timer is None or not timer.running:
            return False
        if self._planned_for != (timer.name, acts):
            self._plan(state, timer, now)
            self._planned_for = timer.name, acts
        due = [write for moment, write in self._cues if moment <= now]
        self._cues = self._cues[len(due) :]
        lines = [line for write in due if (line := write(state)) and self._is_wanted(line)]
        for line in lines:
            self.performance.write(line)
        return bool(lines)

    def _plan(self, state: State, timer: Timer, now: datetime) -> None:
        troupe, seats = self.performance.players, self.performance.names
        is_early = timer.turn.number <= SPARED_TURNS and len(self.rules.overview(state).alive) > SMALL_TABLE
        troupe.spared = self.her_seat if is_early else None
        self._settled = {(seat, True) for seat in seats if self.rules.standing_vote(state, seat)}
        is_new_turn = self._planned_for is None or self._planned_for[0] != timer.name
        if not is_new_turn and timer.turn.kind != "tiebreak":
            self._settled |= {(seat, False) for seat in seats if self.rules.standing_order(state, seat)}
            self._settled -= {(debt.seat, False) for debt in self.rules.debts(state, timer)}
        cues = sorted(troupe.cues(state, timer, now), key=lambda cue: cue[0]) if timer.due > now else []
        self._cues = [(now if is_new_turn and at <= cues[0][0] + FIRST_WAVE else at, write) for at, write in cues]

    def _is_wanted(self, line: Line) -> bool:
        return self.is_scripted(line.seat) and (line.seat, line.public) not in self._settled


class CityExtras(Extras):
    """Her opponents answer at once. A scene without her goes on by a round for each hour of the clock."""

    def __init__(self, performance: Performance) -> None:
        super().__init__(performance)
        self._random = random.Random(performance.seed)
        self._acts = 0
        self._answered: set[tuple[str, str]] = set()
        self._next_round: dict[str, datetime] = {}

    def moments(self) -> list[datetime]:
        # However far the clock jumps, a scene plays one round: its traits would not last a day of them.
        return []

    def _choose_her_seat(self, state: State) -> Seat:
        return next(iter(self.performance.names))

    def _act(self, state: State, acts: int) -> bool:
        assert isinstance(state, Chronicle)
        if acts != self._acts:
            # An undo brings back a step that they have already answered.
            self._acts, self._answered = acts, set()
        return any([self._play(state, scene) for scene in state.scenes.values()])  # noqa: C419 (every scene plays)

    def _play(self, state: Chronicle, scene: Scene) -> bool:
        if scene.wait is None or scene.wait.step not in self.performance.script["lines"]:
            return False
        seats, step, now = {name: state.characters[name].seat for name in scene.cast}, scene.wait.turn, self.clock.now()
        names = [name for name in names_awaited(scene) if (step.name, name) not in self._answered]
        names = [name for name in names if self.is_scripted(state.characters[name].seat)]
        if names and step.kind == "declare" and all(map(self.is_scripted, seats.values())):
            if now < self._next_round.get(scene.name, now):
                return False
            self._next_round[scene.name] = now + PAUSE_IN_A_SCENE
        for name in names:
            self._answered.add((step.name, name))
            others = [other for other in scene.cast if other != name]
            kind = "declare_alone" if step.kind == "declare" and not others else step.kind
            text = self._random.choice(self.performance.script["lines"][kind]).format(*others)
            player = self.performance.names[state.characters[name].seat]
            self.performance.send(self.performance.members[player], text)
        return bool(names)
