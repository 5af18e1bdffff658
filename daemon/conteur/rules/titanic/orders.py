"""Takes or refuses night orders, and knows who still owes one."""

from conteur.game.actions import CANCEL, PASS, Menu
from conteur.game.cards import INACTION, Debt
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.match import FAIR_NOTICE
from conteur.game.orders import missed_last_night, refuse_as_late
from conteur.game.timers import Timer
from conteur.game.values import Seat, Turn
from conteur.rules.titanic.events import OrderRefused, Receipt, TargetDied
from conteur.rules.titanic.roles import ROLES
from conteur.rules.titanic.roles.role import ANSWER, BLOCK, KILL, PROTECT, REDIRECT, SPY, TIEBREAK, WATCH, WHISPER
from conteur.rules.titanic.state import Ship

ACTIONS = (BLOCK, SPY, WATCH, PROTECT, WHISPER, KILL, REDIRECT, TIEBREAK, ANSWER, PASS, CANCEL)


def menu(ship: Ship, seat: Seat) -> Menu:
    role = ship.players[seat].role
    own = {action.name for action in ROLES[role].actions}
    if own:
        own |= {PASS.name, CANCEL.name}
    if role == "politico":
        own.add(TIEBREAK.name)
    if ship.whisper and ship.whisper.to == seat:
        own.add(ANSWER.name)
    likely = [action for action in open_actions(ship, seat) if action != PASS.name]
    if role == "politico" and ship.closed_vote and len(ship.closed_vote.leaders) > 1:
        likely = [TIEBREAK.name]
    return Menu(ACTIONS, frozenset(own), likely[0] if len(likely) == 1 else None)


def open_actions(ship: Ship, seat: Seat) -> tuple[str, ...]:
    names = [action.name for action in (*ROLES[ship.players[seat].role].actions, PASS)]
    return tuple(name for name in names if _check_action(ship, seat, name) is None)


def take_order(ship: Ship, order: Order) -> list[Event]:
    if missed_last_night(ship, order):
        return refuse_as_late(ship, order, Turn("night", ship.nights[-1].number), ship.night_closed_at)
    if reason := _check_action(ship, order.by, order.action) or _check_targets(ship, order):
        return [refusal(ship, order, reason)]
    ship.orders.append(order)
    night, standing = ship.coming_night, ship.standing_order(order.by)
    receipt = Receipt(order.by, order, standing, night, ship.closes(night))
    if order == standing and is_void(ship, order):
        return [receipt, TargetDied(order.by, order, night, ship.closes(night))]
    return [receipt]


def refusal(ship: Ship, order: Order, reason: str) -> OrderRefused:
    night = ship.coming_night
    return OrderRefused(order.by, order, reason, ship.standing_order(order.by), night, ship.closes(night))


def is_void(ship: Ship, order: Order) -> bool:
    return bool(order.targets) and ROLES[ship.players[order.by].role].is_void(order.targets, ship)


def report_lost_targets(ship: Ship, just_died: set[Seat]) -> list[Event]:
    night = ship.coming_night
    return [
        TargetDied(seat, order, night, ship.closes(night))
        for seat in ship.alive
        if (order := ship.standing_order(seat)) and is_void(ship, order) and order.targets[-1] in just_died
    ]


def night_debts(ship: Ship, timer: Timer) -> list[Debt]:
    idle = [seat for seat in ship.alive if ship.standing_order(seat) is None and _owes_order(ship, seat, timer)]
    return ship.debts(idle, INACTION, timer)


def _owes_order(ship: Ship, seat: Seat, timer: Timer) -> bool:
    player = ship.players[seat]
    if player.role_since and timer.due - player.role_since < FAIR_NOTICE:
        return False
    role = ROLES[player.role]
    return any(
        role.check_action(action.name, ship) is None
        and role.check_targets(seat, (target,) * action.targets, ship) is None
        for action in role.actions
        for target in ship.alive
    )


def _check_action(ship: Ship, seat: Seat, action: str) -> str | None:
    name = ship.players[seat].role
    role = ROLES[name]
    if seat not in ship.alive:
        return "you_are_dead"
    if not role.actions:
        return "no_action"
    if action == CANCEL.name:
        return None
    if name == "hibrido":
        if too_early := role.check_action(action, ship):
            return too_early
        name = "asesino"
    if action == PASS.name:
        out_of_bullets = name == "justiciera" and not ship.bullets
        return None if name in ship.options.may_pass or out_of_bullets else "may_not_pass"
    if action not in (own.name for own in role.actions):
        return "not_your_action"
    return role.check_action(action, ship)


def _check_targets(ship: Ship, order: Order) -> str | None:
    if not order.targets:
        return None
    if is_void(ship, order) and not ship.death_was_news(order.targets[-1], order.sent_at):
        return "dead"
    return ROLES[ship.players[order.by].role].check_targets(order.by, order.targets, ship)
