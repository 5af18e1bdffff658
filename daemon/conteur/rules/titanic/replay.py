"""Plays a script through the real rules, on a made-up clock."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from conteur.game.commands import Begin, Command, Delivered, Expire, Order, Vote
from conteur.game.events import Event, Refusal
from conteur.game.options import Strict
from conteur.game.values import RuleError, Seat, Words
from conteur.rules.titanic.cast import fill_cast
from conteur.rules.titanic.engine import apply
from conteur.rules.titanic.events import AnswerRelayed, Found, OrderRefused
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.orders import ACTIONS, JUST_MISSED
from conteur.rules.titanic.records import Finding
from conteur.rules.titanic.state import Player, Ship


class ScriptTurn(Strict):
    orders: tuple[list[str], ...] = ()
    votes: tuple[tuple[str, str], ...] = ()


class Script(Strict):
    rules: str
    players: dict[str, str]
    turns: list[ScriptTurn]
    options: TitanicOptions = TitanicOptions()
    seed: int | str = 0


def replay(written: Mapping[str, Any]) -> dict[str, Any]:
    script = Script.model_validate(written)
    fill_cast(list(script.players.values()), len(script.players))
    players = {name: Player(role) for name, role in script.players.items()}
    table = _Table(Ship(seed=str(script.seed), options=script.options, players=players))
    turns = []
    for number, turn in enumerate(script.turns, 1):
        try:
            turns.append(table.play(turn))
        except RuleError as error:
            raise RuleError(f"turn {number}: {error}") from None
    return {"turns": turns, "winner": table.ship.winner, "alive": sorted(table.ship.alive)}


class _Table:
    def __init__(self, ship: Ship) -> None:
        self.ship = ship
        self.now = datetime(2000, 1, 1, tzinfo=UTC)
        self.texts: list[str] = []
        self.events: list[Event] = []
        self.refused: set[Seat] = set()
        self._apply(Begin())

    def play(self, written: ScriptTurn) -> dict[str, Any]:
        ship, turn = self.ship, self.ship.turn
        if ship.winner:
            raise RuleError("The game is already over.")
        self.events, self.refused = [], set()
        self.now += JUST_MISSED
        for voter, target in written.votes:
            self._vote(voter, target)
        tiebreaks = [order for order in written.orders if order[1:2] == ["tiebreak"] and ship.is_day]
        for order in written.orders:
            if order not in tiebreaks:
                self._order(order)
        self._close()
        if ship.phase == "tiebreak":
            for order in tiebreaks:
                self._order(order)
            self._close()
        record = ship.nights[-1] if turn.kind == "night" else ship.days[-1].verdict
        return {
            "turn": turn.name,
            "deaths": {death.seat: death.cause for death in record.deaths},
            "cards": {card.seat: card.kind for card in record.cards},
            "refused": sorted(self.refused),
            "learned": self._learned(),
        }

    def _vote(self, voter: str, target: str) -> None:
        # In the topic, the same name again is mere argument. In a script it is a second vote.
        if self.ship.is_day and voter in self.ship.ballot.first_votes():
            self.refused.add(voter)
        elif self._knows(voter, target):
            self._apply(Vote(voter, target, self.now, post=""))

    def _order(self, written: list[str]) -> None:
        actions = {action.name: action for action in ACTIONS}
        if len(written) < 2 or written[1] not in actions:
            raise RuleError(f"{written} is not [player, action, ...] with one of: {', '.join(actions)}.")
        by, name, *targets = written
        action, words = actions[name], None
        if len(targets) != action.targets + action.takes_text:
            raise RuleError(f"{written}: {name} takes {action.targets} name(s){' and a text' * action.takes_text}.")
        if action.takes_text:
            self.texts.append(targets.pop())
            words = Words(len(self.texts) - 1, len(self.texts[-1].split()))
        if self._knows(by, *targets):
            self._apply(Order(by, name, tuple(targets), self.now, words))

    def _knows(self, sender: str, *targets: str) -> bool:
        """An unknown target is a player's mistake, and is refused. An unknown sender is the script's."""
        if sender not in self.ship.players:
            raise RuleError(f"{sender!r} is not one of the players: {', '.join(self.ship.players)}.")
        known = all(target in self.ship.players for target in targets)
        if not known:
            self.refused.add(sender)
        return known

    def _close(self) -> None:
        timer = self.ship.next_timer()
        assert timer is not None
        self.now = max(self.now, timer.due)
        self._apply(Expire(timer.name))

    def _apply(self, command: Command) -> None:
        self.now += timedelta(milliseconds=1)
        events = apply(self.ship, command, self.now)
        self.events += events
        for event in events:
            ignored = isinstance(event, OrderRefused) and event.reason == "no_tie"
            if isinstance(event, Refusal) and not ignored:
                self.refused.add(event.to)
        for signal in dict.fromkeys(event.signal for event in events):
            if signal:
                self._apply(Delivered(signal, self.now))

    def _learned(self) -> dict[Seat, dict[str, Any]]:
        learned: dict[Seat, dict[str, Any]] = {}
        for event in self.events:
            if isinstance(event, Found):
                learned.setdefault(event.to, {})[event.finding.kind] = self._in_short(event.finding)
            elif isinstance(event, AnswerRelayed):
                learned.setdefault(event.to, {})["answer"] = self.texts[event.text.id]
        return learned

    def _in_short(self, finding: Finding) -> str | list[str]:
        if finding.blocked:
            return "no result"
        if finding.text:
            return self.texts[finding.text.id]
        if finding.kind == "spy":
            return finding.seats[0] if finding.seats else "nobody"
        return sorted(finding.seats or finding.roles)
