"""Challenges: French role-play conflict rules. The rules and our rulings are in docs/challenges.md."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from conteur.game.actions import Menu
from conteur.game.cards import Debt
from conteur.game.commands import Command, Order, Vote
from conteur.game.events import Event
from conteur.game.options import Options
from conteur.game.rooms import Room
from conteur.game.ruleset import Overview
from conteur.game.timers import Timer
from conteur.game.values import MASTER, RuleError, Seat
from conteur.phrases import Phrase
from conteur.rules.challenges import dispatch, waits
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.replay import play_script
from conteur.rules.challenges.state import Chronicle
from conteur.rules.challenges.takeover import ChallengesHandover


class Challenges:
    name = "challenges"
    language = "fr"
    options_type: type[Options] = ChallengesOptions
    state_type = Chronicle
    room_names: tuple[str, ...] = ()
    one_game_at_a_time = False
    deals_roles = False
    handover = ChallengesHandover()

    def new_game(
        self,
        seats: Sequence[Seat],
        roles: Sequence[str] | None,
        options: Options,
        seed: str,
        given: Mapping[Seat, str] | None = None,
    ) -> Chronicle:
        assert isinstance(options, ChallengesOptions)
        if roles or given:
            raise RuleError(
                Phrase("Challenges has no roles. The storyteller enters a sheet for each character instead.")
            )
        if len({*seats, MASTER}) <= len(seats):
            raise RuleError(Phrase("Two players have the same seat."))
        return Chronicle(seed=seed, options=options, seats=list(seats))

    def roles(self, state: Chronicle) -> Mapping[Seat, str]:
        return {}

    def warnings(self, state: Chronicle) -> list[Phrase]:
        return []

    def rooms(self, state: Chronicle) -> tuple[Room, ...]:
        return ()

    def apply(self, state: Chronicle, command: Command, now: datetime) -> list[Event]:
        return dispatch.apply(state, command, now)

    def menu(self, state: Chronicle, seat: Seat) -> Menu:
        return Menu((), frozenset())

    def standing_order(self, state: Chronicle, seat: Seat) -> Order | None:
        return None

    def standing_vote(self, state: Chronicle, seat: Seat) -> Vote | None:
        return None

    def debts(self, state: Chronicle, timer: Timer) -> list[Debt]:
        return waits.debts(state, timer)

    def overview(self, state: Chronicle) -> Overview:
        return Overview(None, tuple(state.seats), over=state.phase == "over")

    def replay(self, script: Mapping[str, Any]) -> dict[str, Any]:
        return play_script(script)
