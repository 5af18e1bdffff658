"""Hands each command to the part of the rules that deals with it."""

from datetime import datetime

from conteur.game import commands
from conteur.game.events import Event
from conteur.game.lots import shuffled
from conteur.game.values import RuleError
from conteur.rules.titanic import clock, dawn, day, ending, orders, overrule, votes, whispers
from conteur.rules.titanic.events import DEAL, Opening, RoleDealt
from conteur.rules.titanic.standing import standing
from conteur.rules.titanic.state import Ship


def apply(ship: Ship, command: commands.Command, now: datetime) -> list[Event]:
    if ship.phase == "lobby":
        if not isinstance(command, commands.Begin):
            raise RuleError("The roles have not been dealt yet.")
        return _deal(ship)
    if ship.phase == "over":
        if isinstance(command, commands.Delivered):
            return []
        raise RuleError("The game is over.")
    if isinstance(command, commands.Order):
        orders.check_shape(command)
    match command:
        case commands.Order(action="answer"):
            return whispers.take_answer(ship, command)
        case commands.Order(action="tiebreak"):
            return day.take_tiebreak(ship, command)
        case commands.Order():
            return orders.take_order(ship, command)
        case commands.Vote():
            return votes.take_vote(ship, command)
        case commands.Unvote():
            return votes.take_unvote(ship, command)
        case commands.SpoiledVote():
            return votes.take_spoiled(ship, command)
        case commands.VoteAltered():
            return votes.note_alteration(ship, command)
        case commands.AskStanding(seat):
            return [standing(ship, seat)]
        case commands.Expire(name):
            return _expire(ship, name, now)
        case commands.Delivered(signal) if signal == DEAL and ship.phase == "dealing":
            return _open(ship, now)
        case commands.Delivered():
            return clock.start_timer(ship, command)
        case commands.MoveDeadline():
            return clock.move_deadline(ship, command, now)
        case commands.Spare():
            return overrule.spare(ship, command)
        case commands.GiveCard():
            return overrule.give_card(ship, command)
        case commands.Pardon():
            return overrule.pardon(ship, command)
        case commands.Remove(seat):
            return overrule.remove(ship, seat, now)
        case commands.Replace(seat):
            return overrule.replace(ship, seat, now)
        case commands.Ruling():
            return overrule.rule(ship, command)
    raise RuleError("The game has already begun.")


def _deal(ship: Ship) -> list[Event]:
    ship.phase = "dealing"
    seats = shuffled(ship.seed, "order of the role messages", ship.players)
    return [RoleDealt(seat, ship.players[seat].role, ship.options) for seat in seats]


def _open(ship: Ship, now: datetime) -> list[Event]:
    ship.phase = "night"
    night = clock.set_timer(ship, ship.turn, now, now, awaits="opening")
    return [Opening(ending.aboard(ship), ship.options, night.due)]


def _expire(ship: Ship, name: str, now: datetime) -> list[Event]:
    timer = ship.timers.get(name)
    if timer is None or not timer.running:
        raise RuleError(f"{name} is not running.")
    del ship.timers[name]
    close = {"night": dawn.close_night, "day": day.close_vote, "tiebreak": day.give_verdict}[timer.turn.kind]
    return close(ship, timer, now)
