"""Takes or refuses night orders. An answer may be read in the role's room, so it uses only what that role knows."""

from collections.abc import Collection

from conteur.game.actions import CANCEL, PASS, Menu
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.orders import missed_last_night, refuse_as_late
from conteur.game.receipts import OrderRefused, Receipt, TargetDied
from conteur.game.values import Seat, Turn
from conteur.rules.loups_garous.cast import ACTIONS, DEVOUR, HEAL, LINK, POISON, PROTECT, ROLES, SEE, WOLF
from conteur.rules.loups_garous.state import Village
from conteur.rules.loups_garous.wolves import show_votes


def menu(village: Village, seat: Seat) -> Menu:
    own = {action.name for action in ROLES[village.role(seat)]}
    likely = [name for name in own if name != PASS.name and check_action(village, seat, name) is None]
    if own:
        own |= {PASS.name, CANCEL.name}
    return Menu(ACTIONS, frozenset(own), likely[0] if len(likely) == 1 else None)


def open_actions(village: Village, seat: Seat) -> tuple[str, ...]:
    if village.hunt and village.role(seat) == WOLF:
        return ()
    return tuple(action.name for action in ROLES[village.role(seat)] if not check_action(village, seat, action.name))


def take_order(village: Village, order: Order) -> list[Event]:
    is_wolf = village.role(order.by) == WOLF
    # First, since he may have died of the card that our delay earned him.
    if is_wolf and village.locked_at and order.sent_at <= village.locked_at:
        village.idle_wolves = [wolf for wolf in village.idle_wolves if wolf != order.by]
        return _missed_the_lock(village, order)
    if reason := check_action(village, order.by, order.action):
        return [refusal(village, order, reason)]
    if is_wolf and (village.hunt or missed_last_night(village, order)):
        return _missed_the_lock(village, order)
    if missed_last_night(village, order):
        return refuse_as_late(village, order, Turn("night", village.coming_night.number - 1), village.night_closed_at)
    if reason := check_targets(village, order):
        return [refusal(village, order, reason)]

    village.orders.append(order)
    turn, standing = turn_of(village, order.by), village.standing_order(order.by)
    events: list[Event] = [Receipt(order.by, order, standing, turn, village.closes(turn))]
    if order == standing and village.is_void(order):
        events.append(TargetDied(order.by, order, turn, village.closes(turn)))
    return [*events, show_votes(village, order.by)] if is_wolf else events


def _missed_the_lock(village: Village, order: Order) -> list[Event]:
    missed = Turn("wolves", village.round if village.hunt else village.coming_night.number - 1)
    return refuse_as_late(village, order, missed, village.locked_at)


def refusal(village: Village, order: Order, reason: str) -> OrderRefused:
    turn = turn_of(village, order.by)
    return OrderRefused(order.by, order, reason, village.standing_order(order.by), turn, village.closes(turn))


def turn_of(village: Village, seat: Seat) -> Turn:
    """The one whose deadline his orders must meet."""
    if village.role(seat) == "cupidon" and village.couple is None:
        return Turn("cupid", 1)
    return Turn("wolves" if village.role(seat) == WOLF else "night", village.coming_night.number)


def report_lost_targets(village: Village, just_died: Collection[Seat]) -> list[Event]:
    events: list[Event] = []
    for seat in village.alive:
        order, turn = village.standing_order(seat), turn_of(village, seat)
        if order and any(target in just_died for target in order.targets) and turn.name in village.timers:
            events.append(TargetDied(seat, order, turn, village.closes(turn)))
    return events


def check_action(village: Village, seat: Seat, action: str) -> str | None:
    role = village.role(seat)
    own = [known.name for known in ROLES[role]]
    if seat not in village.alive:
        return "you_are_dead"
    if not own:
        return "no_action"
    if role == "cupidon" and (village.link or village.couple):
        return "already_linked"
    if action not in (*own, CANCEL.name):
        return "may_not_pass" if action == PASS.name else "not_your_action"
    return "no_potion" if action in (HEAL.name, POISON.name) and action not in village.potions else None


def check_targets(village: Village, order: Order) -> str | None:
    dead = [target for target in order.targets if target not in village.alive]
    if dead and (order.action == LINK.name or not village.death_was_news(dead[0], order.sent_at)):
        return "dead"
    target = order.targets[0] if order.targets else None
    match order.action:
        case DEVOUR.name if target and village.role(target) == WOLF:
            return "is_wolf"
        case SEE.name if target == order.by:
            return "self"
        case PROTECT.name if target == village.last_protected:
            return "same_target"
        case LINK.name if target == order.targets[1]:
            return "same_lover"
        # Sent before the lock, it only means "if that is the victim".
        case HEAL.name if village.hunt and village.locked_at and order.sent_at > village.locked_at:
            if village.victim is None:
                return "no_victim"
            return None if target in (None, village.victim) else "not_the_victim"
    return None
