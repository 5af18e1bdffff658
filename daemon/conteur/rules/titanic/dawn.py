"""Closes a night."""

from datetime import datetime
from typing import Literal

from conteur.game.ballot import Ballot
from conteur.game.cards import INACTION
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.overrule import tell_fates
from conteur.game.timers import Timer
from conteur.game.values import Seat
from conteur.rules.titanic import ending
from conteur.rules.titanic.clock import set_timer
from conteur.rules.titanic.events import Chapter, Found
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.orders import is_void, night_debts
from conteur.rules.titanic.records import Deed, Finding, NightRecord
from conteur.rules.titanic.roles import ROLES
from conteur.rules.titanic.roles.stripper import settle_seduction
from conteur.rules.titanic.state import Ship

BLOCKS = (("stripper", "block"), ("sectaria", "block"))
THE_REST = (
    ("espia", "spy"),
    ("sectaria", "spy"),
    ("ermitano", "watch"),
    ("doctora", "protect"),
    ("susurrante", "whisper"),
    ("justiciera", "kill"),
    ("sectaria", "kill"),
    ("asesino", "kill"),
    ("politico", "redirect"),
)
DETECTION: dict[str, Literal["spy", "watch"]] = {"spy": "spy", "watch": "watch"}


def close_night(ship: Ship, timer: Timer, now: datetime) -> list[Event]:
    idle = [debt.seat for debt in night_debts(ship, timer)]
    standing = {seat: order for seat in ship.alive if (order := ship.standing_order(seat))}
    night = _play(ship, standing)
    deeds = tuple(_deed(night, order) for order in standing.values())

    deaths = ship.bury(night.killed, "killed")
    cards = ship.give_cards(idle, INACTION, ship.turn)
    deaths += ending.bury_scurvy(ship)
    ship.nights.append(NightRecord(ship.round, deeds, cards, deaths, next(iter(night.seduced), None)))
    ship.orders, ship.fresh_deaths, ship.night_closed_at = [], {}, timer.due
    ship.winner = ending.find_winner(ship)

    private = [*_tell_findings(night), *tell_fates(ship, cards, deaths)]
    due = None
    if not ship.winner:
        private += ending.change_hibrido(ship, now)
        ship.phase = "day"
        ship.ballots = [*ship.ballots[-1:], Ballot(ship.turn)]
        due = set_timer(ship, ship.turn, timer.due, now, awaits=f"chapter-{ship.round}").due
    verdict = ship.days[-1].verdict if ship.days else None
    shown = tuple(filter(ship.is_public, cards))
    chapter = Chapter(ship.round, verdict, deaths, shown, ending.aboard(ship), due, ship.earlier_verdicts())
    return [chapter, *([ending.end_game(ship)] if ship.winner else []), *private]


def _play(ship: Ship, standing: dict[Seat, Order]) -> Night:
    night = Night(ship, {seat: order for seat, order in standing.items() if order.targets and not is_void(ship, order)})
    ship.redirect = ship.whisper = None
    _act(night, BLOCKS)
    settle_seduction(night)
    _act(night, THE_REST)
    for seat in ship.alive:
        ROLES[night.role(seat)].end_night(seat, night)
    return night


def _act(night: Night, steps: tuple[tuple[str, str], ...]) -> None:
    by_step = {(night.role(seat), order.action): order for seat, order in night.orders.items()}
    for role, action in steps:
        order = by_step.get((role, action))
        if order is None:
            continue
        if order.by not in night.blocked:
            ROLES[role].act(order, night)
        elif action in DETECTION:
            night.tell(order.by, Finding(night.number, DETECTION[action], order.targets[0], blocked=True))


def _deed(night: Night, order: Order) -> Deed:
    role = night.role(order.by)
    if order.by not in night.orders:
        return Deed(order, role, "void" if order.targets else "done")
    return Deed(order, role, "blocked" if order.by in night.blocked else night.failed.get(order.by, "done"))


def _tell_findings(night: Night) -> list[Event]:
    ship = night.ship
    events: list[Event] = []
    for seat, finding in night.findings:
        if ship.options.dead_detectors_learn or seat not in night.killed or finding.kind == "whisper":
            ship.players[seat].findings.append(finding)
            events.append(Found(seat, finding))
    return events
