"""Sets Titanic's timers. Each waits for the post that announces it."""

from datetime import UTC, datetime, timedelta

from conteur.game.commands import Delivered, MoveDeadline
from conteur.game.events import DeadlineMoved, Event
from conteur.game.overrule import announce_move, timer_to_move
from conteur.game.timers import DAY, Timer, deadline, deadline_after, next_minute, tolerance
from conteur.game.values import Turn
from conteur.game.voting import count
from conteur.rules.titanic.state import Ship


def set_timer(ship: Ship, turn: Turn, previous: datetime, now: datetime, awaits: str) -> Timer:
    options = ship.options
    night = options.first_night if turn.number == 1 else options.night
    length = {"night": night, "day": options.day, "tiebreak": options.tiebreak}[turn.kind]
    due = deadline_after(previous, now, length, options)
    if now - previous > tolerance(length):
        due = _late_deadline(ship, turn, now, length)
    earlier = ship.timers.get(turn.name)
    timer = Timer(turn, due, now, length, "posts" if turn.kind == "day" else "messages", awaits)
    if earlier:
        timer.spared, timer.opened_at = earlier.spared, earlier.opened_at
    ship.timers[turn.name] = timer
    _pencil_in_night(ship, timer)
    return timer


def start_timer(ship: Ship, report: Delivered) -> list[Event]:
    timer = next((timer for timer in ship.timers.values() if timer.awaits == report.signal), None)
    if timer is None:
        return []
    timer.awaits = None
    ship.note_deaths_told(report.at)
    events: list[Event] = []
    # A short turn may already have been counted from the deadline before it, and must not lose that much twice.
    counted_from = min(timer.set_at, timer.due - timer.length) if timer.length < DAY else timer.set_at
    visible_at = report.surely_by or report.at
    if visible_at - counted_from > tolerance(timer.length):
        due = _late_deadline(ship, timer.turn, visible_at, timer.length)
        if due > timer.due:
            events = _move(ship, timer, due, visible_at)
    if timer.turn.kind == "day":
        ship.ballot.opened_at = report.at
        events.append(count(ship))
    return events


def move_deadline(ship: Ship, move: MoveDeadline, now: datetime) -> list[Event]:
    return announce_move(ship, move, _move(ship, timer_to_move(ship, move), move.due.astimezone(UTC), now), now)


def _late_deadline(ship: Ship, turn: Turn, start: datetime, length: timedelta) -> datetime:
    """A vote that opens late gives up nothing to close at the usual hour. A later turn makes up the time."""
    due = deadline(start, length, ship.options)
    if turn.kind != "day" or length % DAY:
        return due
    return max(due, (next_minute(start).astimezone(ship.options.zone) + length).astimezone(UTC))


def _move(ship: Ship, timer: Timer, due: datetime, now: datetime) -> list[Event]:
    timer.due, timer.set_at = due, now
    _pencil_in_night(ship, timer)
    return [DeadlineMoved(timer.turn, due)]


def _pencil_in_night(ship: Ship, before: Timer) -> None:
    """Orders are taken all day, so players need the earliest time at which the night could close."""
    if before.turn.kind == "night":
        return
    options, turn = ship.options, Turn("night", before.turn.number + 1)
    hour_to_come = before.turn.kind == "day" and options.politico_hour == "always"
    due = deadline(before.due + options.tiebreak if hour_to_come else before.due, options.night, options)
    night = ship.timers.setdefault(
        turn.name, Timer(turn, due, before.set_at, options.night, "messages", tentative=True)
    )
    night.due = due
