"""The one timer of a plain game. It waits for the post that announces it."""

from datetime import UTC, datetime

from conteur.game.ballot import Ballot
from conteur.game.commands import Delivered, MoveDeadline
from conteur.game.events import DeadlineMoved, Event
from conteur.game.overrule import announce_move, timer_to_move
from conteur.game.plain.events import TurnEnded, TurnOpened
from conteur.game.plain.state import Town
from conteur.game.timers import DAY, Timer, deadline, deadline_after, tolerance
from conteur.game.voting import count


def open_turn(town: Town, ended: TurnEnded | None, previous: datetime, now: datetime) -> TurnOpened:
    turn, options = town.turn, town.options
    length = options.day if town.is_day else options.night
    due = deadline_after(previous, now, length, options)
    town.timers[turn.name] = Timer(turn, due, now, length, "posts" if town.is_day else "messages", awaits=turn.name)
    if town.is_day:
        town.ballots = [*town.ballots[-1:], Ballot(turn, changeable=options.votes == "changeable")]
    return TurnOpened(ended, turn, town.alive, due, options.votes == "final")


def start_timer(town: Town, report: Delivered) -> list[Event]:
    timer = town.timers.get(report.signal)
    if timer is None or timer.running:
        return []
    timer.awaits = None
    town.note_deaths_told(report.at)
    events: list[Event] = []
    # A short turn may already have been counted from the deadline before it, and must not lose that much twice.
    counted_from = min(timer.set_at, timer.due - timer.length) if timer.length < DAY else timer.set_at
    visible_at = report.surely_by or report.at
    due = deadline(visible_at, timer.length, town.options)
    if visible_at - counted_from > tolerance(timer.length) and due > timer.due:
        events = _move(timer, due, visible_at)
    if town.is_day:
        town.ballot.opened_at = report.at
        events.append(count(town))
    return events


def move_deadline(town: Town, move: MoveDeadline, now: datetime) -> list[Event]:
    return announce_move(town, move, _move(timer_to_move(town, move), move.due.astimezone(UTC), now), now)


def _move(timer: Timer, due: datetime, now: datetime) -> list[Event]:
    timer.due, timer.set_at = due, now
    return [DeadlineMoved(timer.turn, due)]
