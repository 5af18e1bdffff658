"""Loups-Garous: a French forum Werewolf. The rules and our rulings are in docs/loups-garous.md."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from conteur.game import commands
from conteur.game.actions import Menu
from conteur.game.cards import Debt
from conteur.game.engine import Engine
from conteur.game.events import Event
from conteur.game.experience import Earned
from conteur.game.lots import deal
from conteur.game.options import Options
from conteur.game.rooms import Room
from conteur.game.ruleset import Overview
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat
from conteur.game.voting import day_debts
from conteur.phrases import Phrase
from conteur.rules.loups_garous import (
    cast,
    clock,
    clues,
    council,
    dawn,
    ending,
    opening,
    orders,
    overrule,
    replay,
    rooms,
    standing,
    wolves,
)
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.rules.loups_garous.state import Player, Village
from conteur.rules.loups_garous.takeover import LoupsGarousHandover

CLOSE = {"cupid": opening.time_is_up, "wolves": wolves.lock, "night": dawn.close_night, "day": council.close_council}
DEBTS = {"cupid": opening.debts, "wolves": wolves.debts, "day": day_debts}


class LoupsGarous(Engine[Village]):
    name = "loups-garous"
    language = "fr"
    options_type: type[Options] = LoupsGarousOptions
    state_type = Village
    room_names = tuple(rooms.NEEDS)
    one_game_at_a_time = True
    actions = cast.ACTIONS
    handover = LoupsGarousHandover()

    def new_game(
        self,
        seats: Sequence[Seat],
        roles: Sequence[str] | None,
        options: Options,
        seed: str,
        given: Mapping[Seat, str] | None = None,
    ) -> Village:
        assert isinstance(options, LoupsGarousOptions)
        given = given or {}
        if not seats:
            cast.check_names(roles or ())
            return Village(seed=seed, options=options, players={})
        pool = cast.fill_cast(roles, len(seats)) if roles else cast.usual_cast(len(seats), given.values())
        players = {seat: Player(role, dealt=role) for seat, role in deal(seed, seats, pool, given).items()}
        return Village(seed=seed, options=options, players=players)

    def warnings(self, state: Village) -> list[Phrase]:
        warnings = cast.imbalance(state.cast)
        if state.options.inaction_cards == "public" and state.options.cards in ("actions", "both"):
            warnings.append(
                Phrase("Only the wolves and Cupid owe an order, so a public card for inaction gives a role away.")
            )
        return warnings

    def rooms(self, state: Village) -> tuple[Room, ...]:
        return rooms.rooms(state)

    def begin(self, state: Village, command: commands.Begin) -> list[Event]:
        opening.give_titles(state, command.records)
        return super().begin(state, command)

    def role_message(self, state: Village, seat: Seat) -> Event:
        return standing.role_message(state, seat)

    def open(self, state: Village, now: datetime) -> list[Event]:
        return opening.open_game(state, now)

    def close(self, state: Village, timer: Timer, now: datetime) -> list[Event]:
        return CLOSE[timer.turn.kind](state, timer, now)

    def apply_own(self, state: Village, command: commands.Command, now: datetime) -> list[Event]:
        match command:
            case commands.Order(by) if state.role(by) == "cupidon":
                return opening.take_link(state, command, now)
            case commands.Order():
                return orders.take_order(state, command)
            case commands.AskStanding(seat):
                return [standing.standing(state, seat)]
            case commands.Delivered():
                return clock.start_timers(state, command)
            case commands.MoveDeadline():
                return clock.move_deadline(state, command, now)
            case commands.Remove(seat):
                return overrule.remove(state, seat, now)
            case commands.Replace(seat):
                return overrule.replace(state, seat, now)
            case commands.Clue():
                return clues.overrule(state, command)
            case commands.Ruling():
                return clues.rule(state, command)
            case commands.End():
                return overrule.end(state, command)
        raise RuleError(
            Phrase("{rules} has no use for {command}.", rules="Loups-Garous", command=type(command).__name__)
        )

    def menu(self, state: Village, seat: Seat) -> Menu:
        return orders.menu(state, seat)

    def debts(self, state: Village, timer: Timer) -> list[Debt]:
        return DEBTS[timer.turn.kind](state, timer) if timer.turn.kind in DEBTS else []

    def overview(self, state: Village) -> Overview:
        turn = None if state.phase in ("lobby", "dealing", "over") else state.turn
        earned = tuple(Earned(score.seat, score.xp, score.won) for score in ending.scores(state))
        return Overview(turn, state.alive, state.phase == "over", state.winner, earned)

    def replay(self, script: Mapping[str, Any]) -> dict[str, Any]:
        return replay.replay(self, script)
