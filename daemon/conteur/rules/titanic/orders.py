"""Takes or refuses night orders, and knows who still owes one."""

from datetime import timedelta

from conteur.game.actions import CANCEL, PASS, Menu
from conteur.game.cards import INACTION, Debt, PardonOffered
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.timers import Timer
from conteur.game.values import RuleError, Seat, Turn
from conteur.rules.titanic.events import OrderRefused, Receipt, TargetDied
from conteur.rules.titanic.roles import ROLES
from conteur.rules.titanic.roles.role import ANSWER, BLOCK, KILL, PROTECT, REDIRECT, SPY, TIEBREAK, WATCH, WHISPER
from conteur.rules.titanic.state import Ship

ACTIONS = (BLOCK, SPY, WATCH, PROTECT, WHISPER, KILL, REDIRECT, TIEBREAK, ANSWER, PASS, CANCEL)
JUST_MISSED = timedelta(minutes=2)
"""An order sent this soon after a night was meant for that night, not for the next."""
FAIR_NOTICE = timedelta(hours=2)
"""Whoever gets a seat or a role closer than this to a deadline owes nothing for it."""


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


def check_shape(order: Order) -> None:
    """A malformed order is stopped on arrival: kept, it would stop the whole night from closing."""
    for action in ACTIONS:
        lacks_text = action.takes_text and order.text is None
        if action.name == order.action and (len(order.targets) != action.targets or lacks_text):
            raise RuleError(f"{action.name} takes {action.targets} name(s){' and a text' * action.takes_text}.")


def take_order(ship: Ship, order: Order) -> list[Event]:
    if _missed_last_night(ship, order):
        return _refuse_as_late(ship, order)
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
    standing = ship.standing_order(order.by) if order.by in ship.alive else None
    return OrderRefused(order.by, order, reason, standing, night, ship.closes(night))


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
    return [
        Debt(seat, INACTION, fatal=bool(ship.cards_of(seat, INACTION)))
        for seat in ship.alive
        if seat not in timer.spared and ship.standing_order(seat) is None and _owes_order(ship, seat, timer)
    ]


def _owes_order(ship: Ship, seat: Seat, timer: Timer) -> bool:
    player = ship.players[seat]
    if any(since and timer.due - since < FAIR_NOTICE for since in (player.seated_at, player.role_since)):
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


def _missed_last_night(ship: Ship, order: Order) -> bool:
    """Also true until the chapter is up: its sender can't have known that a new round had begun."""
    if ship.night_closed_at is None:
        return False
    opened_at = ship.ballot.opened_at
    return opened_at is None or order.sent_at < max(opened_at, ship.night_closed_at + JUST_MISSED)


def _refuse_as_late(ship: Ship, order: Order) -> list[Event]:
    missed, closed_at = Turn("night", ship.nights[-1].number), ship.night_closed_at
    in_time = closed_at is not None and order.sent_at <= closed_at
    reason = "seen_late" if in_time else "late"
    events: list[Event] = [OrderRefused(order.by, order, reason, ship.standing_order(order.by), missed, closed_at)]
    if in_time:
        cards = [card for card in ship.cards_of(order.by) if card.timer == missed.name]
        events += [PardonOffered(card, order.sent_at, order.by in ship.alive) for card in cards]
    return events
