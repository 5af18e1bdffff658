"""Titanic: a Spanish forum Mafia. The rules and our rulings are in docs/titanic.md."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from conteur.game.actions import Menu
from conteur.game.cards import Debt
from conteur.game.commands import Command, Order, Vote
from conteur.game.events import Event
from conteur.game.lots import deal
from conteur.game.options import Options
from conteur.game.rooms import Room
from conteur.game.ruleset import Overview
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.rules.titanic import engine, orders, replay, standing
from conteur.rules.titanic.cast import fill_cast, usual_cast
from conteur.rules.titanic.options import TitanicOptions
from conteur.rules.titanic.state import Player, Ship


class Titanic:
    name = "titanic"
    language = "es"
    options_type: type[Options] = TitanicOptions
    state_type = Ship
    room_names: tuple[str, ...] = ()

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

    def roles(self, state: Ship) -> Mapping[Seat, str]:
        return {seat: player.role for seat, player in state.players.items()}

    def warnings(self, state: Ship) -> list[str]:
        return []

    def rooms(self, state: Ship) -> tuple[Room, ...]:
        return ()

    def apply(self, state: Ship, command: Command, now: datetime) -> list[Event]:
        return engine.apply(state, command, now)

    def menu(self, state: Ship, seat: Seat) -> Menu:
        return orders.menu(state, seat)

    def standing_order(self, state: Ship, seat: Seat) -> Order | None:
        return state.standing_order(seat) if seat in state.alive else None

    def standing_vote(self, state: Ship, seat: Seat) -> Vote | None:
        return state.ballot.first_votes().get(seat) if state.phase == "day" else None

    def debts(self, state: Ship, timer: Timer) -> list[Debt]:
        return standing.debts(state, timer)

    def overview(self, state: Ship) -> Overview:
        under_way = state.phase not in ("lobby", "dealing", "over")
        return Overview(state.turn if under_way else None, state.alive, state.phase == "over", state.winner)

    def replay(self, script: Mapping[str, Any]) -> dict[str, Any]:
        return replay.replay(script)
