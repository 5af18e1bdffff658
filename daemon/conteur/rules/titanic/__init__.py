"""Titanic: a Spanish forum Mafia. The rules and our rulings are in docs/titanic.md."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from conteur.game import commands
from conteur.game.actions import Menu
from conteur.game.cards import Debt
from conteur.game.engine import Engine
from conteur.game.events import Event
from conteur.game.lots import deal
from conteur.game.options import Options
from conteur.game.ruleset import Overview
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat
from conteur.phrases import Phrase
from conteur.rules.titanic import clock, dawn, day, ending, orders, overrule, replay, standing, whispers
from conteur.rules.titanic.cast import fill_cast, usual_cast
from conteur.rules.titanic.events import Opening, RoleDealt
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.state import Player, Ship
from conteur.rules.titanic.takeover import TitanicHandover


class Titanic(Engine[Ship]):
    name = "titanic"
    language = "es"
    options_type: type[Options] = TitanicOptions
    state_type = Ship
    room_names: tuple[str, ...] = ()
    one_game_at_a_time = False
    actions = orders.ACTIONS
    handover = TitanicHandover()

    def new_game(
        self,
        seats: Sequence[Seat],
        roles: Sequence[str] | None,
        options: Options,
        seed: str,
        given: Mapping[Seat, str] | None = None,
    ) -> Ship:
        assert isinstance(options, TitanicOptions)
        cast = (fill_cast(roles, len(seats)) if roles else usual_cast(len(seats))) if seats else []
        dealt = deal(seed, seats, cast, given or {})
        return Ship(seed=seed, options=options, players={seat: Player(role) for seat, role in dealt.items()})

    def role_message(self, state: Ship, seat: Seat) -> Event:
        return RoleDealt(seat, state.players[seat].role, state.options)

    def open(self, state: Ship, now: datetime) -> list[Event]:
        state.phase = "night"
        night = clock.set_timer(state, state.turn, now, now, awaits="opening")
        return [Opening(ending.aboard(state), state.options, night.due)]

    def close(self, state: Ship, timer: Timer, now: datetime) -> list[Event]:
        close = {"night": dawn.close_night, "day": day.close_vote, "tiebreak": day.give_verdict}[timer.turn.kind]
        return close(state, timer, now)

    def apply_own(self, state: Ship, command: commands.Command, now: datetime) -> list[Event]:
        match command:
            case commands.Order(action="answer"):
                return whispers.take_answer(state, command)
            case commands.Order(action="tiebreak"):
                return day.take_tiebreak(state, command)
            case commands.Order():
                return orders.take_order(state, command)
            case commands.AskStanding(seat):
                return [standing.standing(state, seat)]
            case commands.Delivered():
                return clock.start_timer(state, command)
            case commands.MoveDeadline():
                return clock.move_deadline(state, command, now)
            case commands.Remove(seat):
                return overrule.remove(state, seat, now)
            case commands.Replace(seat):
                return overrule.replace(state, seat, now)
            case commands.Ruling():
                return overrule.rule(state, command)
            case commands.End():
                return overrule.end(state, command)
        raise RuleError(Phrase("{rules} has no use for {command}.", rules="Titanic", command=type(command).__name__))

    def menu(self, state: Ship, seat: Seat) -> Menu:
        return orders.menu(state, seat)

    def debts(self, state: Ship, timer: Timer) -> list[Debt]:
        return standing.debts(state, timer)

    def overview(self, state: Ship) -> Overview:
        under_way = state.phase not in ("lobby", "dealing", "over")
        return Overview(state.turn if under_way else None, state.alive, state.phase == "over", state.winner)

    def replay(self, script: Mapping[str, Any]) -> dict[str, Any]:
        return replay.replay(self, script)
