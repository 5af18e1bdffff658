"""Scripted players for Titanic. They write as people do, and one of them goes silent."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.practice.troupe import A_WHILE, Cue, Line, Troupe, one_after_another
from conteur.rules.titanic.orders import is_void, open_actions
from conteur.rules.titanic.state import Ship


class TitanicPlayers(Troupe):
    silent: Seat | None

    def cues(self, ship: Ship, timer: Timer, now: datetime) -> Iterator[Cue]:
        self.silent, some_time = ship.holder("pasajero"), self._waves(timer, now)
        if timer.turn.kind == "tiebreak":
            yield some_time(), self._break_tie
            return
        players = [seat for seat in ship.players if seat != self.silent]
        for seat in players:
            at = some_time()
            if seat in ship.alive and timer.length > timedelta(hours=1) and self.random.random() < 0.1:
                yield at - A_WHILE, partial(self._hesitate, seat)
            yield at, partial(self._order, seat)
        if timer.turn.kind == "day":
            yield some_time(), self._answer_whisper
            suspects = self.random.sample(self._targets(ship), min(2, len(self._targets(ship))))
            for seat in players:
                if seat in ship.alive or self.random.random() < 0.5:
                    yield from self._vote(ship, seat, suspects, some_time())

    def _targets(self, ship: Ship, *excluded: Seat | None) -> list[Seat]:
        """Nobody troubles the silent player, so that scurvy has time to."""
        return [seat for seat in ship.alive if seat not in (self.silent, self.spared, *excluded)]

    def _vote(self, ship: Ship, seat: Seat, suspects: list[Seat], at: datetime) -> Iterator[Cue]:
        target = self.random.choice([suspect for suspect in suspects if suspect != seat] or suspects)
        kinds = ["vote" if seat in ship.alive else "dead_vote"]
        if seat in ship.alive and self.random.random() < 0.08:
            kinds = ["black_vote", "mended_vote"]
        return one_after_another([self._line(seat, kind, target, public=True) for kind in kinds], at)

    def _order(self, seat: Seat, ship: Ship) -> Line | None:
        standing, actions = ship.standing_order(seat), open_actions(ship, seat)
        if not actions or (standing and not is_void(ship, standing)):
            return None
        # The Justiciera holds her fire at first, so that no game ends before the scurvy.
        action = "pass" if "pass" in actions and self.silent in ship.alive else self.random.choice(actions)
        if action == "pass":
            return self._line(seat, action)
        targets = self._targets(ship, seat, ship.last_protected if action == "protect" else None)
        if not targets:
            return None
        self.random.shuffle(targets)
        return self._line(seat, action, targets[0], targets[-1])

    def _hesitate(self, seat: Seat, ship: Ship) -> Line:
        targets = self._targets(ship, seat)
        if len(targets) > 1 and open_actions(ship, seat):
            return self._line(seat, "dither", *self.random.sample(targets, 2))
        return self._line(seat, "lost")

    def _answer_whisper(self, ship: Ship) -> Line | None:
        return self._line(ship.whisper.to, "answer") if ship.whisper else None

    def _break_tie(self, ship: Ship) -> Line | None:
        politico = ship.holder("politico")
        if politico is None or ship.closed_vote is None:
            return None
        return self._line(politico, "tiebreak", self.random.choice(ship.closed_vote.leaders))
