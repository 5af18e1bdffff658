"""Scripted players for Loups-Garous. Each acts on what the rules would tell him if he asked where he stands."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from conteur.game.commands import AskStanding
from conteur.game.ruleset import decide
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.practice.troupe import Cue, Line, Troupe, one_after_another
from conteur.rules.loups_garous import LoupsGarous
from conteur.rules.loups_garous.events import Standing

RULES = LoupsGarous()


class VillagePlayers(Troupe):
    def cues(self, state: Any, timer: Timer, now: datetime) -> Iterator[Cue]:
        some_time, alive = self._waves(timer, now), RULES.overview(state).alive
        knows = {seat: _standing(state, seat, now) for seat in alive}
        # The table's opinion, which most of it follows.
        suspects = [seat for seat in self.random.sample(alive, len(alive)) if seat != self.spared]
        for seat, own in knows.items():
            others = [other for other in suspects if other not in (seat, own.lover, *own.pack)]
            if timer.turn.kind == "day":
                lines = [] if own.is_silenced or not others else self._at_council(seat, others)
            elif timer.turn.kind == "cupid":
                lines = [self._in_room(state, seat, "link", *suspects[:2])] if "link" in own.allowed else []
            elif (timer.turn.kind == "night") == (own.role == "sorciere"):
                lines = self._at_night(state, own, others or [other for other in suspects if other != seat])
            else:
                lines = []
            yield from one_after_another(lines, some_time())

    def _at_council(self, seat: Seat, others: list[Seat]) -> list[Line]:
        target = others[0] if self.random.random() < 0.7 else self.random.choice(others)
        kinds = self.random.choices([("vote",), ("black_vote", "mended_vote"), ("vote", "changed_vote")], (8, 1, 1))[0]
        first = next((other for other in others if other != target), target) if "changed_vote" in kinds else target
        return [self._line(seat, kind, name, public=True) for kind, name in zip(kinds, (first, target), strict=False)]

    def _at_night(self, state: Any, own: Standing, others: list[Seat]) -> list[Line]:
        seat, line = own.to, partial(self._in_room, state, own.to)
        if own.role == "loup-garou":
            musing = [line("den_talk", others[-1], others[0])] if len(others) > 1 and self.random.random() < 0.3 else []
            return [*musing, line("devour", others[0])]
        if "heal" in own.allowed and own.victim and (own.victim in (seat, own.lover) or self.random.random() < 0.4):
            return [line("heal", own.victim)]
        if "poison" in own.allowed:
            return [line("poison", others[-1]) if self.random.random() < 0.3 else line("pass")]
        fresh = [other for other in others if other != own.last_protected] or [seat]
        actions = (action for action in ("see", "silence", "protect") if action in own.allowed)
        return [line(action, self.random.choice(fresh)) for action in actions]

    def _in_room(self, state: Any, seat: Seat, kind: str, *targets: Seat) -> Line:
        """Or now and then by private message, which does as well."""
        rooms = (room.name for room in RULES.rooms(state) if room.takes_orders and seat in room.seats)
        by_message = kind != "den_talk" and self.random.random() < 0.15
        return self._line(seat, kind, *targets, room=None if by_message else next(rooms, None))


def _standing(state: Any, seat: Seat, now: datetime) -> Standing:
    return next(event for event in decide(RULES, state, AskStanding(seat), now)[1] if isinstance(event, Standing))
