"""Closes a day: the true count, the Político's hour, and the verdict."""

from datetime import datetime

from conteur.game.cards import ABSTENTION
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.lots import draw
from conteur.game.overrule import tell_fates
from conteur.game.timers import Timer
from conteur.game.values import Seat, Turn
from conteur.game.voting import count, day_debts
from conteur.rules.titanic import ending
from conteur.rules.titanic.clock import set_timer
from conteur.rules.titanic.events import OrderRefused, Receipt, TieToBreak, TieToSettle, VerdictGiven, VoteClosed
from conteur.rules.titanic.orders import refusal, report_lost_targets
from conteur.rules.titanic.records import DayRecord, Decider, Verdict
from conteur.rules.titanic.state import ClosedVote, Ship


def close_vote(ship: Ship, timer: Timer, now: datetime) -> list[Event]:
    ship.ballot.closed_at, ship.tie_closed_at = timer.due, None
    ship.closed_vote = ClosedVote(_true_totals(ship), [debt.seat for debt in day_debts(ship, timer)])
    events: list[Event] = [count(ship)]
    tied = tuple(ship.closed_vote.leaders)
    if len(tied) < 2 and ship.options.politico_hour == "tie":
        return events + give_verdict(ship, timer, now)

    ship.phase = "tiebreak"
    hour = set_timer(ship, Turn("tiebreak", ship.round), timer.due, now, awaits=f"closed-{ship.round}")
    events.append(VoteClosed(ship.round, hour.due))
    if len(tied) > 1:
        if politico := ship.holder("politico"):
            events.append(TieToBreak(politico, tied, hour.due))
        if ship.options.unbroken_tie == "master":
            events.append(TieToSettle(hour.turn, tied))
    return events


def take_tiebreak(ship: Ship, order: Order) -> list[Event]:
    if ship.players[order.by].role != "politico":
        return [refusal(ship, order, "not_your_action")]
    if ship.phase == "night" and ship.tie_closed_at:
        reason = "late" if order.sent_at > ship.tie_closed_at else "seen_late"
        return [OrderRefused(order.by, order, reason, None, Turn("tiebreak", ship.round - 1), ship.tie_closed_at)]
    vote, turn = ship.closed_vote, Turn("tiebreak", ship.round)
    if vote is None or len(vote.leaders) < 2:
        return [refusal(ship, order, "no_tie")]
    if order.targets[0] not in vote.leaders:
        return [OrderRefused(order.by, order, "not_tied", _last_pick(vote), turn, ship.closes(turn))]
    vote.picks.append(order)
    return [Receipt(order.by, order, _last_pick(vote), turn, ship.closes(turn))]


def give_verdict(ship: Ship, timer: Timer, now: datetime) -> list[Event]:
    vote = ship.closed_vote
    assert vote is not None
    lynched, decided_by = _choose(ship, vote)
    tied = tuple(vote.leaders) if len(vote.leaders) > 1 else ()
    piles, redirect, weightless = ship.ballot.piles(ship.weights()), _redirect(ship), _weightless(ship)

    deaths = ship.bury([lynched] if lynched else [], "lynched")
    cards = ship.give_cards(vote.absent, ABSTENTION, ship.turn)
    deaths += ending.bury_scurvy(ship)
    verdict = Verdict(ship.round, piles, cards, deaths)
    ship.days.append(DayRecord(verdict, tuple(vote.totals.items()), redirect, weightless, tied, decided_by))
    ship.closed_vote, ship.tie_closed_at = None, timer.due if tied else None
    ship.winner = ending.find_winner(ship)

    private = tell_fates(ship, cards, deaths)
    if ship.winner:
        last = VerdictGiven(verdict, ending.aboard(ship), None, ship.earlier_verdicts())
        return [last, ending.end_game(ship), *private]
    private += ending.change_hibrido(ship, now)
    ship.phase, ship.round = "night", ship.round + 1
    night = set_timer(ship, ship.turn, timer.due, now, awaits=f"verdict-{verdict.number}")
    ship.fresh_deaths |= {death.seat: None for death in deaths}
    private += report_lost_targets(ship, {death.seat for death in deaths})
    return [VerdictGiven(verdict, ending.aboard(ship), night.due), *private]


def _true_totals(ship: Ship) -> dict[Seat, int]:
    weights, redirect, weightless = ship.weights(), _redirect(ship), _weightless(ship)
    totals = dict.fromkeys(ship.alive, 0)
    for voter, vote in ship.ballot.first_votes().items():
        target = redirect[1] if redirect and redirect[0] == voter else vote.target
        totals[target] += 0 if voter == weightless else weights[voter]
    return {seat: points for seat, points in totals.items() if points}


def _redirect(ship: Ship) -> tuple[Seat, Seat] | None:
    if ship.redirect and ship.redirect[0] in ship.ballot.first_votes() and ship.redirect[1] in ship.alive:
        return ship.redirect
    return None


def _weightless(ship: Ship) -> Seat | None:
    hibrido = ship.holder("hibrido")
    return hibrido if hibrido in ship.alive and ship.turns_since_sectaria_died(ship.turn) == 1 else None


def _last_pick(vote: ClosedVote) -> Order | None:
    picks = sorted((pick for pick in vote.picks if pick.targets[0] in vote.leaders), key=lambda pick: pick.sent_at)
    return picks[-1] if picks else None


def _choose(ship: Ship, vote: ClosedVote) -> tuple[Seat | None, Decider]:
    leaders = vote.leaders
    if len(leaders) < 2:
        return next(iter(leaders), None), "votes"
    if pick := _last_pick(vote):
        return pick.targets[0], "politico"
    if ship.options.unbroken_tie == "nobody":
        return None, "nobody"
    if vote.masters_pick in leaders:
        return vote.masters_pick, "master"
    return draw(ship.seed, f"tie-{ship.round}", leaders), "lots"
