"""Waking hours, on the table's wall clock."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from conteur.game.timers import DAY
from conteur.service.config import Timing


def is_awake(moment: datetime, zone: ZoneInfo, timing: Timing) -> bool:
    hour, start, end = moment.astimezone(zone).time(), timing.awake_from, timing.awake_until
    return start <= hour < end if start < end else not end <= hour < start


def next_occurrence(hour: time, after: datetime, zone: ZoneInfo) -> datetime:
    today = datetime.combine(after.astimezone(zone).date(), hour, zone)
    return (today if today.astimezone(UTC) > after else today + DAY).astimezone(UTC)


def when_awake(moment: datetime, zone: ZoneInfo, timing: Timing) -> datetime:
    return moment if is_awake(moment, zone, timing) else next_occurrence(timing.awake_from, moment, zone)


def evening_before(moment: datetime, zone: ZoneInfo, timing: Timing) -> datetime:
    """An hour before the players last went to bed."""
    return next_occurrence(timing.awake_until, moment - DAY, zone) - timedelta(hours=1)
