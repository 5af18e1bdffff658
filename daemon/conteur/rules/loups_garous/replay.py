"""Plays a script of Loups-Garous."""

from collections.abc import Mapping
from typing import Any

from pydantic import NonNegativeInt

from conteur.game.commands import Begin
from conteur.game.engine import Engine
from conteur.game.experience import Record
from conteur.game.options import Strict
from conteur.game.replay import Script, ScriptTable, ScriptTurn
from conteur.game.values import RuleError
from conteur.rules.loups_garous.cast import HEAL, LINK, POISON, fill_cast
from conteur.rules.loups_garous.ending import scores
from conteur.rules.loups_garous.events import Seen
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.rules.loups_garous.state import Player, Village


class ScriptRecord(Strict):
    xp: NonNegativeInt = 0
    won: NonNegativeInt = 0
    played: NonNegativeInt = 0


class LoupsGarousScript(Script):
    options: LoupsGarousOptions = LoupsGarousOptions()
    records: Mapping[str, ScriptRecord] = {}


def replay(rules: Engine[Village], written: Mapping[str, Any]) -> dict[str, Any]:
    script = LoupsGarousScript.model_validate(written)
    fill_cast(list(script.players.values()), len(script.players))
    if strangers := [name for name in script.records if name not in script.players]:
        raise RuleError(f"records: {strangers[0]!r} is not one of the players: {', '.join(script.players)}.")
    players = {name: Player(role, dealt=role) for name, role in script.players.items()}
    village = Village(seed=str(script.seed), options=script.options, players=players)
    records = tuple(Record(name, record.xp, record.won, record.played) for name, record in script.records.items())
    table = _Table(rules, village, Begin(records))
    result = table.play(script.turns, table.play_turn)
    return result | ({"xp": {score.seat: score.xp for score in scores(village)}} if village.winner else {})


class _Table(ScriptTable[Village]):
    def play_turn(self, written: ScriptTurn) -> dict[str, Any]:
        village, is_day, cards = self.state, self.state.is_day, len(self.state.cards)
        for voter, target in written.votes:
            self.vote(voter, target)
        if is_day:
            for order in written.orders:
                self.order(order)
        else:
            self._play_night(list(written.orders))
        self.close()
        record = village.days[-1].verdict if is_day else village.nights[-1]
        return {
            "turn": f"{'day' if is_day else 'night'}-{record.number}",
            "deaths": {death.seat: death.cause for death in record.deaths},
            "cards": {card.seat: card.kind for card in village.cards[cards:]},
            "refused": sorted(self.refused),
            "learned": {event.to: {"see": event.vision.role} for event in self.events if isinstance(event, Seen)},
            **({} if is_day else {"silenced": village.silenced}),
            "chef": village.chef,
            "angel": village.angel if village.angel in village.alive else None,
        }

    def _play_night(self, orders: list[list[str]]) -> None:
        """Cupid's orders come before the night falls, and the witch's after the wolves' lock."""
        witch = self.state.holder("sorciere")
        first = [order for order in orders if order[1:2] == [LINK.name]]
        potions = ([HEAL.name], [POISON.name])
        last = [order for order in orders if order not in first and (order[:1] == [witch] or order[1:2] in potions)]
        for order in first:
            self.order(order)
        if self.state.phase == "cupid":
            self.close()
        for order in orders:
            if order not in first and order not in last:
                self.order(order)
        self.close()
        for order in last:
            self.order(order)
