"""The wolves' vote, and its lock."""

from collections import Counter
from datetime import datetime

from conteur.game.cards import INACTION, Debt
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.lots import draw
from conteur.game.timers import Timer
from conteur.game.values import Seat, Turn
from conteur.rules.loups_garous import clock, clues
from conteur.rules.loups_garous.cast import HEAL, POISON, WOLF
from conteur.rules.loups_garous.events import PackLocked, PackVotes, VictimNamed
from conteur.rules.loups_garous.records import Hunt
from conteur.rules.loups_garous.state import Village


def show_votes(village: Village, by: Seat) -> PackVotes:
    turn, votes = Turn("wolves", village.coming_night.number), _votes(village)
    missing = tuple(wolf for wolf in village.living(WOLF) if wolf not in {vote.by for vote in votes})
    return PackVotes("loups", turn, votes, missing, village.closes(turn), by)


def debts(village: Village, timer: Timer) -> list[Debt]:
    """A vote for somebody who has since died is not a missed one."""
    return village.debts([wolf for wolf in village.living(WOLF) if not village.standing_order(wolf)], INACTION, timer)


def lock(village: Village, timer: Timer, now: datetime) -> list[Event]:
    village.idle_wolves = [debt.seat for debt in debts(village, timer) if debt.costs_a_card]
    village.hunt, village.locked_at = _hunt(village), timer.due
    events = clock.keep_witch_window(village, now)
    # The witch first: her time is running.
    if HEAL.name in village.potions:
        events += [_name_victim(village, witch) for witch in village.living("sorciere")]
    return [*events, PackLocked("loups", timer.turn, village.hunt), *clues.send(village)]


def heals(order: Order | None, victim: Seat | None) -> bool:
    return order is not None and victim is not None and order.action == HEAL.name and order.targets in ((), (victim,))


def _votes(village: Village) -> tuple[Order, ...]:
    orders = (village.standing_order(wolf) for wolf in village.living(WOLF))
    return tuple(order for order in orders if order and not village.is_void(order))


def _hunt(village: Village) -> Hunt:
    votes = _votes(village)
    totals = Counter(vote.targets[0] for vote in votes)
    may_bite = votes or (village.options.idle_wolves == "lots" and village.living(WOLF))
    most = max(totals.values(), default=0)
    prey = [seat for seat in village.alive if may_bite and village.role(seat) != WOLF and totals[seat] == most]
    if not prey:
        return Hunt(votes, None, by_lot=False)
    return Hunt(votes, draw(village.seed, f"victim-{village.round}", prey), by_lot=len(prey) > 1 or not votes)


def _name_victim(village: Village, witch: Seat) -> VictimNamed:
    order, night = village.standing_order(witch), village.timers[village.turn.name]
    will_heal, has_poison = heals(order, village.victim), POISON.name in village.potions
    return VictimNamed(witch, village.victim, order, will_heal, has_poison, night.turn, night.due)
