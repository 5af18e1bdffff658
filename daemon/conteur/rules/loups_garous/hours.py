"""Where a council and a night end on the wall clock, given when they begin."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from conteur.game.timers import DAY, next_minute
from conteur.rules.loups_garous.options import LoupsGarousOptions

SHORTEST_HUNT = timedelta(hours=1)


def slack(length: timedelta) -> timedelta:
    """How much shorter a turn may be made so that it ends at the usual hour."""
    return min(timedelta(minutes=30), length / 6)


def next_at(hour: time, after: datetime, zone: ZoneInfo) -> datetime:
    day = after.astimezone(zone).date()
    while (moment := datetime.combine(day, hour, zone).astimezone(UTC)) <= after:
        day += DAY
    return moment


def fair_end(start: datetime, hour: time, length: timedelta, zone: ZoneInfo) -> datetime:
    """The usual hour, or later if that is too near. A turn that has missed it altogether waits for the next day's."""
    usual = next_at(hour, start, zone)
    return usual if usual - start >= length - slack(length) else next_minute(start.astimezone(UTC) + length)


def council_end(start: datetime, options: LoupsGarousOptions) -> datetime:
    return fair_end(start, options.night_at, options.council_length, options.zone)


def lock_and_dawn(start: datetime, options: LoupsGarousOptions) -> tuple[datetime, datetime]:
    zone, usual = options.zone, options.night_length
    lock = next_at(options.wolves_lock_at, start + min(SHORTEST_HUNT, options.hunt_length / 2), zone)
    while True:
        dawn = next_at(options.council_at, lock, zone)
        # A house whose usual night is under `shortest_night` must not have every night run on.
        is_usual = dawn.astimezone(zone) - start.astimezone(zone) >= usual - slack(usual)
        if is_usual or dawn - start >= options.shortest_night:
            return lock, dawn
        lock = next_at(options.wolves_lock_at, lock, zone)
