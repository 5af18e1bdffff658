"""The game master's corrections, under any rules. Each is remembered for the epilogue."""

from collections.abc import Callable, Iterable
from datetime import datetime

from conteur.game.cards import ABSTENTION, INACTION, Card, CardAnnounced, Carded, Debt, PardonAnnounced, Pardoned
from conteur.game.commands import End, GiveCard, MoveDeadline, Pardon, SetVote, Spare
from conteur.game.events import Event, VoteOverruled
from conteur.game.match import FAIR_NOTICE, Match
from conteur.game.receipts import Died
from conteur.game.records import Correction, Death
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat
from conteur.game.voting import count
from conteur.phrases import Phrase

NOBODY = "nobody"


def spare(match: Match, command: Spare, debts: Callable[[Timer], list[Debt]]) -> list[Event]:
    timer = match.timers.get(command.timer)
    if timer is None:
        raise RuleError(Phrase("{turn} is not open.", turn=command.timer))
    owing = [debt.seat for debt in debts(timer) if command.by_master and debt.costs_a_card]
    owing += [seat for seat in command.seats if command.whole_turn and match.let_off(seat)]
    match.corrections += [Correction(timer.turn, "spared", seat) for seat in owing if seat in command.seats]
    timer.spared += command.seats
    return []


def set_vote(match: Match, command: SetVote, now: datetime) -> list[Event]:
    if match.phase != "day" or match.ballot.opened_at is None:
        raise RuleError(Phrase("No vote is open."))
    seat, target, timer = command.by, command.target, match.timers[match.turn.name]
    if match.why_no_vote(seat):
        raise RuleError(Phrase("That player has no vote today."))
    if target and target not in match.alive:
        raise RuleError(Phrase("That would be a vote for a dead player."))
    if not target and match.standing_vote(seat) is None:
        raise RuleError(Phrase("That player has no vote to void."))
    match.ballot.overrule(command)
    match.corrections.append(Correction(match.turn, "vote_set" if target else "vote_voided", seat))
    if not target and timer.due - now < FAIR_NOTICE:
        timer.spared.append(seat)
    return [count(match), VoteOverruled(seat, target, match.ballot.changeable, timer.due)]


def give_card(match: Match, command: GiveCard) -> list[Event]:
    """A second card given between two closes kills at the end of the turn in progress."""
    require_alive(match, command.seat)
    if command.kind not in (INACTION, ABSTENTION):
        raise RuleError(Phrase("A card is for inaction or for abstention."))
    card = Card(command.seat, command.kind, command.timer)
    match.cards.append(card)
    match.corrections.append(Correction(match.turn, "carded", card.seat))
    public = [CardAnnounced(card.seat, card.kind)] if match.is_public(card) else []
    return [*public, *tell_fates(match, [card], [])]


def pardon(match: Match, command: Pardon) -> list[Event]:
    require_alive(match, command.seat)
    cards = [card for card in match.cards_of(command.seat, command.kind) if command.timer in (None, card.timer)]
    if not cards:
        raise RuleError(Phrase("That player has no such card."))
    if len({card.kind for card in cards}) > 1:
        raise RuleError(Phrase("That player has a card of each kind. Say which: inaction or abstention."))
    card = cards[-1]
    match.cards.remove(card)
    match.corrections.append(Correction(match.turn, "pardoned", card.seat))
    public = [PardonAnnounced(card.seat, card.kind)] if match.is_public(card) else []
    return [*public, Pardoned(card.seat, card.kind)]


def clear_cards(match: Match, seat: Seat) -> list[Event]:
    cards = match.cards_of(seat) if seat in match.alive else []
    return [event for card in cards for event in pardon(match, Pardon(seat, card.kind, card.timer))]


def choose_winner(end: End, sides: Iterable[str]) -> str:
    winner, choices = end.winner or NOBODY, list(dict.fromkeys([*sides, NOBODY]))
    if winner not in choices:
        raise RuleError(Phrase("{name} can't win this game. Choose one of: {choices}.", name=winner, choices=choices))
    return winner


def abandon_vote(match: Match, now: datetime) -> list[Event]:
    """So that the running count stops asking for votes."""
    if match.phase != "day" or match.ballot.opened_at is None:
        return []
    match.ballot.closed_at = now
    return [count(match)]


def reseat(match: Match, seat: Seat, now: datetime) -> None:
    match.players[seat].seated_at = now
    match.let_off(seat)
    match.corrections.append(Correction(match.turn, "replaced", seat))


def timer_to_move(match: Match, move: MoveDeadline) -> Timer:
    timer = match.timers.get(move.timer)
    if timer is None or timer.tentative:
        raise RuleError(Phrase("{turn} is not open.", turn=move.timer))
    return timer


def announce_move(match: Match, move: MoveDeadline, notices: list[Event], now: datetime) -> list[Event]:
    if move.due <= now:
        return []
    timer, notices = match.timers[move.timer], notices if move.announced else []
    return [*notices, count(match)] if timer.turn.kind == "day" and timer.running else notices


def tell_fates(match: Match, cards: Iterable[Card], deaths: Iterable[Death]) -> list[Event]:
    events: list[Event] = [
        Carded(card.seat, card.kind, len(match.cards_of(card.seat, card.kind)) > 1) for card in cards
    ]
    return events + [Died(death.seat, death) for death in deaths if not match.winner]


def require_alive(match: Match, seat: Seat) -> None:
    if seat not in match.alive:
        raise RuleError(Phrase("That player is dead."))
