"""From the deal to the first night: the Chef, the Angel, and Cupid's couple."""

from collections.abc import Iterable
from datetime import datetime

from conteur.game.cards import INACTION, Debt
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.experience import Record
from conteur.game.lots import shuffled
from conteur.game.orders import refuse_as_late
from conteur.game.overrule import tell_fates
from conteur.game.receipts import Receipt, TargetDied
from conteur.game.timers import Timer
from conteur.game.values import Seat, Turn
from conteur.rules.loups_garous import clock, clues, orders
from conteur.rules.loups_garous.cast import LINK, ROLES
from conteur.rules.loups_garous.ending import square
from conteur.rules.loups_garous.events import FirstNight, InLove, Linked, Opening
from conteur.rules.loups_garous.records import Couple
from conteur.rules.loups_garous.state import Village

CUPID = Turn("cupid", 1)


def give_titles(village: Village, records: Iterable[Record]) -> None:
    merits = {record.seat: (-record.xp, -record.won, -record.played) for record in records}
    by_lot = shuffled(village.seed, "chef", village.players)
    village.succession = sorted(by_lot, key=lambda seat: merits.get(seat, (0, 0, 0)))
    village.angel = village.holder("ange")


def open_game(village: Village, now: datetime) -> list[Event]:
    village.phase, options = "cupid", village.options
    cast = tuple((role, village.cast.count(role)) for role in ROLES if role in village.cast)
    if "cupidon" in village.cast and not (village.link and options.first_night_starts == "chosen"):
        return [Opening(square(village), cast, options, clock.set_cupid(village, now))]
    return [Opening(square(village), cast, options, None), *_first_night(village, now)]


def take_link(village: Village, order: Order, now: datetime) -> list[Event]:
    if village.couple and village.couple.by_lot and order.by in village.alive and order.action == LINK.name:
        return refuse_as_late(village, order, CUPID, village.cupid_closed_at)
    if reason := orders.check_action(village, order.by, order.action) or orders.check_targets(village, order):
        return [orders.refusal(village, order, reason)]
    if order.action != LINK.name:
        return [Receipt(order.by, order, None, CUPID, village.closes(CUPID))]
    village.link = order
    events = [Receipt(order.by, order, order, CUPID, village.closes(CUPID)), Linked(order.by, _chosen(village, order))]
    if village.phase == "cupid" and village.options.first_night_starts == "chosen":
        del village.timers[CUPID.name]
        return [*events, *_first_night(village, now)]
    return [*events]


def debts(village: Village, timer: Timer) -> list[Debt]:
    return village.debts(() if village.link else village.living("cupidon"), INACTION, timer)


def time_is_up(village: Village, timer: Timer, now: datetime) -> list[Event]:
    village.cupid_closed_at = timer.due
    cards = village.give_cards([debt.seat for debt in debts(village, timer) if debt.costs_a_card], INACTION, CUPID)
    return [*_first_night(village, now), *tell_fates(village, cards, ())]


def undo_link(village: Village, removed: Seat) -> list[Event]:
    """One of the two has left before they were told. Cupid may choose again, and need not."""
    link = village.link
    if village.phase != "cupid" or link is None or removed not in link.targets:
        return []
    village.link = None
    village.timers[CUPID.name].spared.append(link.by)
    return [TargetDied(cupid, link, CUPID, village.closes(CUPID)) for cupid in village.living("cupidon")]


def _first_night(village: Village, now: datetime) -> list[Event]:
    private: list[Event] = []
    if village.link:
        village.couple = _chosen(village, village.link)
    elif "cupidon" in village.cast and len(village.alive) > 1:
        drawn = shuffled(village.seed, "couple", village.alive)[:2]
        village.couple = Couple(tuple(seat for seat in village.players if seat in drawn), by_lot=True)
        private += [Linked(cupid, village.couple) for cupid in village.living("cupidon")]
    private += [InLove(seat, lover) for seat, lover in zip(village.lovers, reversed(village.lovers), strict=True)]
    village.phase = "night"
    lock, dawn = clock.set_night(village, now, awaits="first-night")
    return [FirstNight(square(village), village.couple is not None, lock, dawn), *private, *clues.propose(village)]


def _chosen(village: Village, link: Order) -> Couple:
    return Couple(tuple(seat for seat in village.players if seat in link.targets), by_lot=False)
