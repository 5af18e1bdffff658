"""Takes or refuses the night orders of a plain game."""

from conteur.game.actions import CANCEL, PASS
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.orders import missed_last_night, refuse_as_late
from conteur.game.plain.state import Role, Town
from conteur.game.receipts import OrderRefused, Receipt, TargetDied
from conteur.game.values import Seat, Turn


def take_order(town: Town, role: Role, order: Order) -> list[Event]:
    night = town.coming_night
    if missed_last_night(town, order):
        return refuse_as_late(town, order, Turn("night", night.number - 1), town.night_closed_at)
    if reason := _why_not(town, role, order):
        return [OrderRefused(order.by, order, reason, town.standing_order(order.by), night, town.closes(night))]
    town.orders.append(order)
    standing = town.standing_order(order.by)
    receipt = Receipt(order.by, order, standing, night, town.closes(night))
    if order == standing and is_void(town, order):
        return [receipt, TargetDied(order.by, order, night, town.closes(night))]
    return [receipt]


def is_void(town: Town, order: Order) -> bool:
    return any(target not in town.alive for target in order.targets)


def report_lost_target(town: Town, dead: Seat) -> list[Event]:
    return [
        TargetDied(seat, order, town.turn, town.closes(town.turn))
        for seat in town.alive
        if (order := town.standing_order(seat)) and dead in order.targets
    ]


def _why_not(town: Town, role: Role, order: Order) -> str | None:
    if order.by not in town.alive:
        return "you_are_dead"
    if not role.actions:
        return "no_action"
    if order.action not in (action.name for action in (*role.actions, PASS, CANCEL)):
        return "not_your_action"
    if town.is_day:
        return "by_day"
    if any(seat not in town.alive and not town.death_was_news(seat, order.sent_at) for seat in order.targets):
        return "dead"
    return "self" if order.by in order.targets and not role.may_target_self else None
