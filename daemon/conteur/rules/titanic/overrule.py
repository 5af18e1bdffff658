"""The game master's corrections that are Titanic's own."""

import dataclasses
from datetime import datetime

from conteur.game.commands import End, Ruling
from conteur.game.events import Event
from conteur.game.overrule import choose_winner, require_alive, reseat
from conteur.game.values import RuleError, Seat
from conteur.game.voting import void_votes_for
from conteur.phrases import Phrase
from conteur.rules.titanic.ending import end_game
from conteur.rules.titanic.events import Removed, RoleDealt
from conteur.rules.titanic.orders import report_lost_targets
from conteur.rules.titanic.records import Correction
from conteur.rules.titanic.standing import standing
from conteur.rules.titanic.state import Ship
from conteur.rules.titanic.whispers import rule_on_answer


def remove(ship: Ship, seat: Seat, now: datetime) -> list[Event]:
    """The turn runs on to its deadline, and victory is checked then."""
    require_alive(ship, seat)
    if ship.phase not in ("night", "day"):
        raise RuleError(Phrase("Nobody can be removed during the deal or the Político's hour. Try again after it."))
    (death,) = ship.bury([seat], "removed")
    ship.fresh_deaths[seat] = now
    ship.corrections.append(Correction(ship.turn, "removed", seat))
    return [Removed(death), *void_votes_for(ship, [seat]), *report_lost_targets(ship, {seat})]


def replace(ship: Ship, seat: Seat, now: datetime) -> list[Event]:
    reseat(ship, seat, now)
    return [RoleDealt(seat, ship.players[seat].role, ship.options), standing(ship, seat)]


def end(ship: Ship, command: End) -> list[Event]:
    ship.winner = choose_winner(command, ("green", "blue"))
    return [dataclasses.replace(end_game(ship), cut_short=True)]


def rule(ship: Ship, ruling: Ruling) -> list[Event]:
    if ruling.question in ship.held_answers:
        return rule_on_answer(ship, ruling.question, allowed=ruling.choice == "yes")
    if ship.closed_vote is None or ruling.question not in ship.timers:
        raise RuleError(Phrase("That question no longer matters."))
    ship.closed_vote.masters_pick = ruling.choice
    return []
