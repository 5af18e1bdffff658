"""Sets the timers. Each waits for the post that announces it, and none depends on who is alive or has acted."""

from datetime import UTC, datetime, timedelta

from conteur.game.commands import Delivered, MoveDeadline
from conteur.game.events import DeadlineMoved, Event
from conteur.game.overrule import announce_move, timer_to_move
from conteur.game.timers import Timer, next_minute, tolerance
from conteur.game.values import RuleError, Turn
from conteur.game.voting import count
from conteur.phrases import Phrase
from conteur.rules.loups_garous import hours
from conteur.rules.loups_garous.state import Village


def set_cupid(village: Village, now: datetime) -> datetime:
    length = village.options.cupid_time
    timer = Timer(village.turn, next_minute(now + length), now, length, "messages", awaits="opening")
    village.timers[timer.name] = timer
    return timer.due


def set_night(village: Village, now: datetime, awaits: str) -> tuple[datetime, datetime]:
    """Returns the wolves' lock and the dawn."""
    lock, night = _pencil_in_night(village, now, now)
    for timer in (lock, night):
        timer.set_at, timer.awaits, timer.tentative = now, awaits, False
    return lock.due, night.due


def set_council(village: Village, now: datetime) -> datetime:
    due, length = hours.council_end(now, village.options), village.options.council_length
    timer = Timer(village.turn, due, now, length, "posts", awaits=f"chapter-{village.round}")
    village.timers[timer.name] = timer
    _pencil_in_night(village, due, now)
    return due


def start_timers(village: Village, report: Delivered) -> list[Event]:
    timers = [timer for timer in village.timers.values() if timer.awaits == report.signal]
    if not timers:
        return []
    village.note_deaths_told(report.at)
    visible_at, events = report.surely_by or report.at, []
    for timer in timers:
        timer.awaits = None
    if visible_at - timers[0].set_at > tolerance(timers[0].length):
        for timer in timers:
            if (due := _due_if_opened_at(village, timer, visible_at)) > timer.due:
                events += _move(village, timer, due, visible_at)
    if village.is_day:
        village.ballot.opened_at = report.at
        events.append(count(village))
    return events


def move_deadline(village: Village, move: MoveDeadline, now: datetime) -> list[Event]:
    timer, due, window = timer_to_move(village, move), move.due.astimezone(UTC), village.options.witch_window
    lock = village.closes(Turn("wolves", timer.turn.number))
    if timer.turn.kind == "night" and lock and due < lock + window:
        raise RuleError(Phrase("That would cut into the witch's time. Move the wolves' lock first."))
    notices = _move(village, timer, due, now)
    if timer.turn.kind == "wolves" and (night := village.timers[village.turn.name]).due < due + window:
        notices += _move(village, night, due + window, now)
    return announce_move(village, move, notices, now)


def keep_witch_window(village: Village, now: datetime) -> list[Event]:
    """At the lock, which can come late."""
    options, night = village.options, village.timers[village.turn.name]
    window = options.witch_window
    if night.due - now >= window - tolerance(window):
        return []
    due = next_minute(now + window)
    if night.due <= now:
        due = max(due, hours.next_at(options.council_at, now, options.zone))
    return _move(village, night, due, now)


def _due_if_opened_at(village: Village, timer: Timer, start: datetime) -> datetime:
    options, kind = village.options, timer.turn.kind
    if kind in ("wolves", "night"):
        lock, dawn = hours.lock_and_dawn(start, options)
        return lock if kind == "wolves" else dawn
    if timer.due - start >= timer.length - hours.slack(timer.length):
        return timer.due
    return hours.council_end(start, options) if kind == "day" else next_minute(start + timer.length)


def _move(village: Village, timer: Timer, due: datetime, now: datetime) -> list[Event]:
    timer.due, timer.set_at = due, now
    if timer.turn.kind == "day":
        _pencil_in_night(village, due, now)
    return [DeadlineMoved(timer.turn, due)]


def _pencil_in_night(village: Village, start: datetime, now: datetime) -> tuple[Timer, Timer]:
    """Orders are taken during the council, so players need to know when the coming night would close."""

    def pencil(kind: str, due: datetime, length: timedelta) -> Timer:
        turn = Turn(kind, village.coming_night.number)
        timer = village.timers.setdefault(turn.name, Timer(turn, due, now, length, "messages", tentative=True))
        timer.due = due
        return timer

    options = village.options
    lock, dawn = hours.lock_and_dawn(start, options)
    # After an outage the service extends a timer by its length at most, and past the lock only the window is at stake.
    return pencil("wolves", lock, options.hunt_length), pencil("night", dawn, options.witch_window)
