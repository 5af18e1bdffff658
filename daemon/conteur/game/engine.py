"""Hands each command to the part of the rules that deals with it. A rule set fills in what is its own."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Generic, TypeVar

from conteur.game import commands, overrule, voting
from conteur.game.actions import Action
from conteur.game.cards import Debt
from conteur.game.events import Event
from conteur.game.lots import shuffled
from conteur.game.match import Match
from conteur.game.orders import check_shape
from conteur.game.rooms import Room
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat
from conteur.phrases import Phrase

DEAL = "deal"
"""The signal of the role messages."""

M = TypeVar("M", bound=Match)


class Engine(ABC, Generic[M]):
    actions: tuple[Action, ...]
    deals_roles = True

    def roles(self, state: M) -> Mapping[Seat, str]:
        return {seat: player.role for seat, player in state.players.items()}

    def warnings(self, state: M) -> Sequence[Phrase | str]:
        return []

    def rooms(self, state: M) -> tuple[Room, ...]:
        return ()

    def standing_order(self, state: M, seat: Seat) -> commands.Order | None:
        return state.standing_order(seat)

    def standing_vote(self, state: M, seat: Seat) -> commands.Vote | None:
        return state.standing_vote(seat)

    def apply(self, state: M, command: commands.Command, now: datetime) -> list[Event]:
        if state.phase == "over":
            if isinstance(command, commands.Delivered):
                return []
            raise RuleError(Phrase("The game is over."))
        if (state.phase == "lobby") != isinstance(command, commands.Begin):
            in_lobby = state.phase == "lobby"
            raise RuleError(
                Phrase("The roles have not been dealt yet.") if in_lobby else Phrase("The game has already begun.")
            )
        match command:
            case commands.Begin():
                return self.begin(state, command)
            case commands.Delivered(signal) if signal == DEAL and state.phase == "dealing":
                return self.open(state, now)
            case commands.Order():
                check_shape(command, self.actions)
            case commands.Vote() | commands.Unvote() | commands.SpoiledVote() | commands.VoteAltered():
                return voting.take(state, command)
            case commands.Expire(name):
                if name not in state.timers or not state.timers[name].running:
                    raise RuleError(Phrase("{turn} is not running.", turn=name))
                return self.close(state, state.timers.pop(name), now)
            case commands.Spare():
                return overrule.spare(state, command, lambda timer: self.debts(state, timer))
            case commands.GiveCard():
                return overrule.give_card(state, command)
            case commands.Pardon():
                return overrule.pardon(state, command)
            case commands.SetVote():
                return overrule.set_vote(state, command, now)
            case commands.Replace(seat, clear_cards=True):
                cleared = overrule.clear_cards(state, seat)
                return [*self.apply_own(state, command, now), *cleared]
            case commands.End():
                return [*overrule.abandon_vote(state, now), *self.apply_own(state, command, now)]
        return self.apply_own(state, command, now)

    def begin(self, state: M, command: commands.Begin) -> list[Event]:
        if not state.players:
            raise RuleError(Phrase("Nobody has a seat yet."))
        state.phase = "dealing"
        seats = shuffled(state.seed, "order of the role messages", state.players)
        return [self.role_message(state, seat) for seat in seats]

    @abstractmethod
    def role_message(self, state: M, seat: Seat) -> Event:
        """Its signal is `DEAL`."""

    @abstractmethod
    def open(self, state: M, now: datetime) -> list[Event]:
        """Every role message is out."""

    @abstractmethod
    def close(self, state: M, timer: Timer, now: datetime) -> list[Event]:
        """This timer has expired, and is no longer in the state."""

    @abstractmethod
    def apply_own(self, state: M, command: commands.Command, now: datetime) -> list[Event]:
        """Any command that `apply` does not settle."""

    @abstractmethod
    def debts(self, state: M, timer: Timer) -> list[Debt]: ...
