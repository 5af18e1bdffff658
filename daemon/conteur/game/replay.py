"""Plays a script through the real rules, on a made-up clock."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, Generic

from conteur.game.commands import Begin, Command, Delivered, Expire, Order, Vote
from conteur.game.engine import Engine, M
from conteur.game.events import Event, Refusal
from conteur.game.options import Strict
from conteur.game.orders import JUST_MISSED
from conteur.game.values import RuleError, Seat, Words


class ScriptTurn(Strict):
    orders: tuple[list[str], ...] = ()
    votes: tuple[tuple[str, str], ...] = ()


class Script(Strict):
    rules: str
    players: dict[str, str]
    turns: list[ScriptTurn]
    seed: int | str = 0


class ScriptTable(Generic[M]):
    def __init__(self, rules: Engine[M], state: M, begin: Begin) -> None:
        self.rules, self.state = rules, state
        self.now = datetime(2000, 1, 1, tzinfo=UTC)
        self.texts: list[str] = []
        self.events: list[Event] = []
        """Those of the turn being played."""
        self.refused: set[Seat] = set()
        self.apply(begin)

    def play(self, turns: Iterable[ScriptTurn], play_turn: Callable[[ScriptTurn], dict[str, Any]]) -> dict[str, Any]:
        played = []
        for number, turn in enumerate(turns, 1):
            self.events, self.refused = [], set()
            self.now += JUST_MISSED
            try:
                if self.state.winner:
                    raise RuleError("The game is already over.")
                played.append(play_turn(turn))
            except RuleError as error:
                raise RuleError(f"turn {number}: {error}") from None
        return {"turns": played, "winner": self.state.winner, "alive": sorted(self.state.alive)}

    def vote(self, voter: str, target: str) -> None:
        # In the topic, the same name again is mere argument. In a script it is a second vote.
        if self.state.standing_vote(voter) and not self.state.ballot.changeable:
            self.refused.add(voter)
        if self._knows(voter, target):
            self.apply(Vote(voter, target, self.now, post=""))

    def order(self, written: list[str]) -> None:
        actions = {action.name: action for action in self.rules.actions}
        if len(written) < 2 or written[1] not in actions:
            raise RuleError(f"{written} is not [player, action, ...] with one of: {', '.join(actions)}.")
        by, name, *targets = written
        action, words = actions[name], None
        if not action.fits(len(targets) - action.takes_text):
            raise RuleError(f"{written}: {action.usage}.")
        if action.takes_text:
            self.texts.append(targets.pop())
            words = Words(len(self.texts) - 1, len(self.texts[-1].split()))
        if self._knows(by, *targets):
            self.apply(Order(by, name, tuple(targets), self.now, words))

    def close(self) -> None:
        timer = self.state.next_timer()
        assert timer is not None
        self.now = max(self.now, timer.due)
        self.apply(Expire(timer.name))

    def apply(self, command: Command) -> None:
        self.now += timedelta(milliseconds=1)
        events = self.rules.apply(self.state, command, self.now)
        self.events += events
        self.refused |= {event.to for event in events if isinstance(event, Refusal) and self.counts(event)}
        for signal in dict.fromkeys(event.signal for event in events):
            if signal:
                self.apply(Delivered(signal, self.now))

    def counts(self, refusal: Refusal) -> bool:
        return True

    def _knows(self, sender: str, *targets: str) -> bool:
        """An unknown target is a player's mistake, and is refused. An unknown sender is the script's."""
        players = self.state.players
        if sender not in players:
            raise RuleError(f"{sender!r} is not one of the players: {', '.join(players)}.")
        known = all(target in players for target in targets)
        if not known:
            self.refused.add(sender)
        return known
