"""Plays a script of a plain game."""

from typing import Any

from conteur.game.cards import Carded
from conteur.game.plain.state import PlainOptions, Town
from conteur.game.replay import Script, ScriptTable, ScriptTurn


class PlainScript(Script):
    options: PlainOptions = PlainOptions()


class PlainTable(ScriptTable[Town]):
    def play_turn(self, written: ScriptTurn) -> dict[str, Any]:
        town, turn, known = self.state, self.state.turn, len(self.state.learned)
        for voter, target in written.votes:
            self.vote(voter, target)
        for order in written.orders:
            self.order(order)
        self.close()
        learned: dict[str, dict[str, Any]] = {}
        for told in town.learned[known:]:
            facts = {key: value for key, value in told.items() if key not in ("type", "to")}
            learned.setdefault(told["to"], {})[told["type"]] = facts
        return {
            "turn": turn.name,
            "deaths": {death.seat: death.cause for death in town.deaths if death.turn == turn},
            "cards": {event.to: event.kind for event in self.events if isinstance(event, Carded)},
            "refused": sorted(self.refused),
            "learned": learned,
        }
