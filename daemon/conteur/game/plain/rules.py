"""The rules of a plain game, but for the cast, what a night does and who wins."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from conteur.errors import UserError
from conteur.game import commands
from conteur.game.actions import CANCEL, PASS, Menu
from conteur.game.cards import ABSTENTION, INACTION, Debt, with_scurvy
from conteur.game.cast import check_roles, padded
from conteur.game.engine import Engine
from conteur.game.events import Event, PrivateEvent, PublicEvent
from conteur.game.lots import deal, draw
from conteur.game.match import Seated
from conteur.game.options import Options
from conteur.game.overrule import NOBODY, choose_winner, require_alive, reseat, tell_fates
from conteur.game.plain import clock, orders
from conteur.game.plain.events import GameEnded, Removed, RoleDealt, Standing, TurnEnded
from conteur.game.plain.night import Night
from conteur.game.plain.replay import PlainScript, PlainTable
from conteur.game.plain.state import PlainOptions, Role, Town
from conteur.game.records import Correction, Death
from conteur.game.ruleset import Overview
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat
from conteur.game.voting import count, day_debts, void_votes_for
from conteur.phrases import Phrase


class NightAndDay(Engine[Town]):
    # What an author writes

    name: str
    language: str
    folder: Path
    cast: Mapping[str, Role]
    plain_role: str
    """It fills the seats that are left."""
    events: Sequence[type[PrivateEvent | PublicEvent]] = ()
    """Those that `play_night` tells."""

    @abstractmethod
    def usual_roles(self, players: int) -> Sequence[str]:
        """What is dealt when the game master names no roles."""

    @abstractmethod
    def play_night(self, night: Night) -> None: ...

    @abstractmethod
    def winner(self, living: Sequence[str]) -> str | None:
        """From the roles of the living, of whom there is at least one."""

    # The deal

    options_type: type[Options] = PlainOptions
    state_type = Town
    room_names: tuple[str, ...] = ()
    one_game_at_a_time = False

    def __init__(self) -> None:
        own = dict.fromkeys(action for role in self.cast.values() for action in role.actions)
        self.actions = (*own, PASS, CANCEL)
        self.orders_by_role = {
            name: [action.name for action in (*role.actions, PASS)] if role.actions else []
            for name, role in self.cast.items()
        }

    def new_game(
        self,
        seats: Sequence[Seat],
        roles: Sequence[str] | None,
        options: Options,
        seed: str,
        given: Mapping[Seat, str] | None = None,
    ) -> Town:
        assert isinstance(options, PlainOptions)
        cast = padded(roles or self.usual_roles(len(seats)), len(seats), self.plain_role) if seats else []
        check_roles(cast or roles or (), list(self.cast), repeatable=list(self.cast))
        if cast and (winner := self.winner(cast)):
            raise RuleError(
                Phrase(
                    "With this cast, {winner} would win before the first night. Add players or change roles.",
                    winner=winner,
                )
            )
        dealt = deal(seed, seats, cast, given or {})
        return Town(seed=seed, options=options, players={seat: Seated(role) for seat, role in dealt.items()})

    def role_message(self, state: Town, seat: Seat) -> Event:
        role = state.players[seat].role
        return RoleDealt(seat, role, tuple(self.orders_by_role[role]), self._team(state, seat))

    def _team(self, town: Town, seat: Seat) -> tuple[Seat, ...]:
        role = town.players[seat].role
        alike = tuple(other for other, player in town.players.items() if player.role == role and other != seat)
        return alike if self.cast[role].is_team else ()

    # Turns

    def open(self, state: Town, now: datetime) -> list[Event]:
        state.phase = "night"
        return [clock.open_turn(state, None, now, now)]

    def close(self, state: Town, timer: Timer, now: datetime) -> list[Event]:
        turn, was_day = state.turn, state.is_day
        owing = [debt.seat for debt in self.debts(state, timer)]
        before, deaths, after = self._close_day(state, timer) if was_day else self._close_night(state, timer)
        cards = state.give_cards(owing, ABSTENTION if was_day else INACTION, turn)
        deaths += state.bury(with_scurvy(state.cards), "scurvy")
        ended = TurnEnded(turn, deaths, tuple(filter(state.is_public, cards)))
        if end := self._end_if_won(state):
            return [*before, ended, end, *after]
        state.phase, state.round = "night" if was_day else "day", state.round + was_day
        state.fresh_deaths = {death.seat: None for death in deaths if was_day}
        return [*before, clock.open_turn(state, ended, timer.due, now), *after, *tell_fates(state, cards, deaths)]

    def _close_day(self, town: Town, timer: Timer) -> tuple[list[Event], tuple[Death, ...], list[Event]]:
        """What is said before the deaths, the deaths, and what is said after them."""
        town.ballot.closed_at = timer.due
        final = count(town)
        leaders = [pile.target for pile in final.piles if pile.points == final.piles[0].points]
        if len(leaders) > 1:
            leaders = [draw(town.seed, f"tie-{town.round}", leaders)] if town.options.tie == "lots" else []
        return [final], town.bury(leaders, "lynched"), []

    def _close_night(self, town: Town, timer: Timer) -> tuple[list[Event], tuple[Death, ...], list[Event]]:
        night = Night(town)
        self.play_night(night)
        for event in night.told:
            if type(event) not in self.events:
                raise UserError(f"The rules {self.name!r} tell {type(event).__name__}. Add it to their `events`.")
        town.learned += [commands.to_json(event) for event in night.told if isinstance(event, PrivateEvent)]
        town.orders, town.night_closed_at = [], timer.due
        return [], town.bury(night.killed, "killed"), list(night.told)

    def _end_if_won(self, town: Town) -> GameEnded | None:
        living = [town.players[seat].role for seat in town.alive]
        winner = self.winner(living) if living else NOBODY
        return self._end(town, winner) if winner else None

    def _end(self, town: Town, winner: str) -> GameEnded:
        town.winner = winner
        town.phase = "over"
        town.timers.clear()
        return GameEnded(town.winner, tuple(self.roles(town).items()), tuple(town.corrections))

    # Commands

    def apply_own(self, state: Town, command: commands.Command, now: datetime) -> list[Event]:
        match command:
            case commands.Order(by):
                return orders.take_order(state, self.cast[state.players[by].role], command)
            case commands.AskStanding(seat):
                return self._standing(state, seat)
            case commands.Delivered():
                return clock.start_timer(state, command)
            case commands.MoveDeadline():
                return clock.move_deadline(state, command, now)
            case commands.Remove(seat):
                return self._remove(state, seat, now)
            case commands.Replace(seat):
                reseat(state, seat, now)
                return [self.role_message(state, seat), *self._standing(state, seat)]
            case commands.End():
                # A side is whoever would win if one of its roles were left alone.
                sides = filter(None, (self.winner([role]) for role in self.cast))
                return [self._end(state, choose_winner(command, sides))]
        raise RuleError(Phrase("{rules} has no use for {command}.", rules=self.name, command=type(command).__name__))

    def _remove(self, town: Town, seat: Seat, now: datetime) -> list[Event]:
        require_alive(town, seat)
        if town.phase == "dealing":
            raise RuleError(Phrase("Nobody can be removed during the deal. Try again after it."))
        (death,) = town.bury([seat], "removed")
        town.fresh_deaths[seat] = now
        town.corrections.append(Correction(town.turn, "removed", seat))
        if end := self._end_if_won(town):
            return [Removed(death), end]
        if town.is_day:
            town.ballot.votes = [vote for vote in town.ballot.votes if vote.by != seat]
        return [Removed(death), *void_votes_for(town, [seat]), *orders.report_lost_target(town, seat)]

    def _standing(self, town: Town, seat: Seat) -> list[Event]:
        role, alive, vote = town.players[seat].role, seat in town.alive, town.standing_vote(seat)
        standing = Standing(
            to=seat,
            role=role,
            alive=alive,
            team=self._team(town, seat),
            actions=tuple(self.orders_by_role[role]) if alive and not town.is_day else (),
            order=town.standing_order(seat),
            vote=vote.target if vote else None,
            cards=tuple(town.cards_of(seat)),
            deadlines=town.deadlines(),
        )
        kinds = {kind.__name__: kind for kind in self.events}
        own = (told for told in town.learned if told["to"] == seat)
        return [standing, *(TypeAdapter(kinds[told["type"]]).validate_python(told) for told in own)]

    # What the service asks

    def menu(self, state: Town, seat: Seat) -> Menu:
        role = state.players[seat].role
        own, actions = self.orders_by_role[role], self.cast[role].actions
        implied = actions[0].name if len(actions) == 1 else None
        return Menu(self.actions, frozenset([*own, CANCEL.name] if own else []), implied)

    def debts(self, state: Town, timer: Timer) -> list[Debt]:
        if timer.turn.kind == "day":
            return day_debts(state, timer)
        acting = (seat for seat in state.alive if self.cast[state.players[seat].role].actions)
        return state.debts((seat for seat in acting if state.standing_order(seat) is None), INACTION, timer)

    def overview(self, state: Town) -> Overview:
        under_way = state.phase in ("night", "day")
        return Overview(state.turn if under_way else None, state.alive, state.phase == "over", state.winner)

    def replay(self, script: Mapping[str, Any]) -> dict[str, Any]:
        read = PlainScript.model_validate(script)
        town = self.new_game(
            list(read.players), list(read.players.values()), read.options, str(read.seed), read.players
        )
        table = PlainTable(self, town, commands.Begin())
        return table.play(read.turns, table.play_turn)
