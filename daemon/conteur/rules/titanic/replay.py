"""Plays a script of Titanic."""

from collections.abc import Mapping
from typing import Any

from conteur.game.commands import Begin
from conteur.game.engine import Engine
from conteur.game.events import Refusal
from conteur.game.replay import Script, ScriptTable, ScriptTurn
from conteur.game.values import Seat
from conteur.rules.titanic.cast import fill_cast
from conteur.rules.titanic.events import AnswerRelayed, Found, OrderRefused
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.records import Finding
from conteur.rules.titanic.state import Player, Ship


class TitanicScript(Script):
    options: TitanicOptions = TitanicOptions()


def replay(rules: Engine[Ship], written: Mapping[str, Any]) -> dict[str, Any]:
    script = TitanicScript.model_validate(written)
    fill_cast(list(script.players.values()), len(script.players))
    players = {name: Player(role) for name, role in script.players.items()}
    table = _Table(rules, Ship(seed=str(script.seed), options=script.options, players=players), Begin())
    return table.play(script.turns, table.play_turn)


class _Table(ScriptTable[Ship]):
    def play_turn(self, written: ScriptTurn) -> dict[str, Any]:
        ship, turn = self.state, self.state.turn
        for voter, target in written.votes:
            self.vote(voter, target)
        tiebreaks = [order for order in written.orders if order[1:2] == ["tiebreak"] and ship.is_day]
        for order in written.orders:
            if order not in tiebreaks:
                self.order(order)
        self.close()
        if ship.phase == "tiebreak":
            for order in tiebreaks:
                self.order(order)
            self.close()
        record = ship.nights[-1] if turn.kind == "night" else ship.days[-1].verdict
        return {
            "turn": turn.name,
            "deaths": {death.seat: death.cause for death in record.deaths},
            "cards": {card.seat: card.kind for card in record.cards},
            "refused": sorted(self.refused),
            "learned": self._learned(),
        }

    def counts(self, refusal: Refusal) -> bool:
        return not (isinstance(refusal, OrderRefused) and refusal.reason == "no_tie")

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
