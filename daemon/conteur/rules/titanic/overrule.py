"""The game master's corrections. Each is remembered for the epilogue."""

from datetime import datetime

from conteur.game.cards import ABSTENTION, INACTION, Card, CardAnnounced, PardonAnnounced, Pardoned
from conteur.game.commands import GiveCard, Pardon, Ruling, Spare
from conteur.game.events import Event
from conteur.game.values import RuleError, Seat
from conteur.rules.titanic import ending
from conteur.rules.titanic.events import Removed, RoleDealt
from conteur.rules.titanic.orders import report_lost_targets
from conteur.rules.titanic.records import Correction
from conteur.rules.titanic.standing import debts, standing
from conteur.rules.titanic.state import Ship
from conteur.rules.titanic.votes import void_votes_for
from conteur.rules.titanic.whispers import rule_on_answer


def spare(ship: Ship, command: Spare) -> list[Event]:
    timer = ship.timers.get(command.timer)
    if timer is None:
        raise RuleError(f"{command.timer} is not open.")
    owing = [debt.seat for debt in debts(ship, timer) if command.by_master]
    ship.corrections += [Correction(timer.turn, "spared", seat) for seat in owing if seat in command.seats]
    timer.spared += command.seats
    return []


def give_card(ship: Ship, command: GiveCard) -> list[Event]:
    """A second card given between two closes kills at the end of the turn in progress."""
    _require_alive(ship, command.seat)
    if command.kind not in (INACTION, ABSTENTION):
        raise RuleError("A card is for inaction or for abstention.")
    card = Card(command.seat, command.kind, command.timer)
    ship.cards.append(card)
    ship.corrections.append(Correction(ship.turn, "carded", card.seat))
    public = [CardAnnounced(card.seat, card.kind)] if ship.is_public(card) else []
    return [*public, *ending.tell_fates(ship, [card], [])]


def pardon(ship: Ship, command: Pardon) -> list[Event]:
    _require_alive(ship, command.seat)
    cards = [card for card in ship.cards_of(command.seat, command.kind) if command.timer in (None, card.timer)]
    if not cards:
        raise RuleError("That player has no such card.")
    if len({card.kind for card in cards}) > 1:
        raise RuleError("That player has a card of each kind. Say which: inaction or abstention.")
    card = cards[-1]
    ship.cards.remove(card)
    ship.corrections.append(Correction(ship.turn, "pardoned", card.seat))
    public = [PardonAnnounced(card.seat, card.kind)] if ship.is_public(card) else []
    return [*public, Pardoned(card.seat, card.kind)]


def remove(ship: Ship, seat: Seat, now: datetime) -> list[Event]:
    """The turn runs on to its deadline, and victory is checked then."""
    _require_alive(ship, seat)
    if ship.phase not in ("night", "day"):
        raise RuleError("Nobody can be removed during the deal or the Político's hour. Try again after it.")
    (death,) = ending.bury(ship, [seat], "removed")
    ship.fresh_deaths[seat] = now
    ship.corrections.append(Correction(ship.turn, "removed", seat))
    votes = void_votes_for(ship, seat) if ship.phase == "day" and ship.ballot.opened_at else []
    return [Removed(death), *votes, *report_lost_targets(ship, {seat})]


def replace(ship: Ship, seat: Seat, now: datetime) -> list[Event]:
    player = ship.players[seat]
    player.seated_at = now
    if ship.closed_vote and seat in ship.closed_vote.absent:
        ship.closed_vote.absent.remove(seat)
    ship.corrections.append(Correction(ship.turn, "replaced", seat))
    return [RoleDealt(seat, player.role, ship.options), standing(ship, seat)]


def rule(ship: Ship, ruling: Ruling) -> list[Event]:
    if ruling.question in ship.held_answers:
        return rule_on_answer(ship, ruling.question, allowed=ruling.choice == "yes")
    if ship.closed_vote is None or ruling.question not in ship.timers:
        raise RuleError("That question no longer matters.")
    ship.closed_vote.masters_pick = ruling.choice
    return []


def _require_alive(ship: Ship, seat: Seat) -> None:
    if seat not in ship.alive:
        raise RuleError("That player is dead.")
