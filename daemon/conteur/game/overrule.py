"""The game master's corrections, under any rules. Each is remembered for the epilogue."""

from collections.abc import Callable, Iterable
from datetime import datetime

from conteur.game.cards import ABSTENTION, INACTION, Card, CardAnnounced, Carded, Debt, PardonAnnounced, Pardoned
from conteur.game.commands import GiveCard, MoveDeadline, Pardon, Spare
from conteur.game.events import Event
from conteur.game.match import Match
from conteur.game.receipts import Died
from conteur.game.records import Correction, Death
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat
from conteur.game.voting import count


def spare(match: Match, command: Spare, debts: Callable[[Timer], list[Debt]]) -> list[Event]:
    timer = match.timers.get(command.timer)
    if timer is None:
        raise RuleError(f"{command.timer} is not open.")
    owing = [debt.seat for debt in debts(timer) if command.by_master and debt.costs_a_card]
    match.corrections += [Correction(timer.turn, "spared", seat) for seat in owing if seat in command.seats]
    timer.spared += command.seats
    return []


def give_card(match: Match, command: GiveCard) -> list[Event]:
    """A second card given between two closes kills at the end of the turn in progress."""
    require_alive(match, command.seat)
    if command.kind not in (INACTION, ABSTENTION):
        raise RuleError("A card is for inaction or for abstention.")
    card = Card(command.seat, command.kind, command.timer)
    match.cards.append(card)
    match.corrections.append(Correction(match.turn, "carded", card.seat))
    public = [CardAnnounced(card.seat, card.kind)] if match.is_public(card) else []
    return [*public, *tell_fates(match, [card], [])]


def pardon(match: Match, command: Pardon) -> list[Event]:
    require_alive(match, command.seat)
    cards = [card for card in match.cards_of(command.seat, command.kind) if command.timer in (None, card.timer)]
    if not cards:
        raise RuleError("That player has no such card.")
    if len({card.kind for card in cards}) > 1:
        raise RuleError("That player has a card of each kind. Say which: inaction or abstention.")
    card = cards[-1]
    match.cards.remove(card)
    match.corrections.append(Correction(match.turn, "pardoned", card.seat))
    public = [PardonAnnounced(card.seat, card.kind)] if match.is_public(card) else []
    return [*public, Pardoned(card.seat, card.kind)]


def reseat(match: Match, seat: Seat, now: datetime) -> None:
    match.players[seat].seated_at = now
    match.corrections.append(Correction(match.turn, "replaced", seat))


def timer_to_move(match: Match, move: MoveDeadline) -> Timer:
    timer = match.timers.get(move.timer)
    if timer is None or timer.tentative:
        raise RuleError(f"{move.timer} is not open.")
    return timer


def announce_move(match: Match, move: MoveDeadline, notices: list[Event], now: datetime) -> list[Event]:
    if move.due <= now or not move.announced:
        return []
    timer = match.timers[move.timer]
    return [*notices, count(match)] if timer.turn.kind == "day" and timer.running else notices


def tell_fates(match: Match, cards: Iterable[Card], deaths: Iterable[Death]) -> list[Event]:
    events: list[Event] = [
        Carded(card.seat, card.kind, len(match.cards_of(card.seat, card.kind)) > 1) for card in cards
    ]
    return events + [Died(death.seat, death) for death in deaths if not match.winner]


def require_alive(match: Match, seat: Seat) -> None:
    if seat not in match.alive:
        raise RuleError("That player is dead.")
