"""Who has been told of which trouble. It outlives a restart, also when the database can't be written."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from conteur.service.health.spare import read_spare, write_spare

CALM = timedelta(minutes=10)
"""A trouble is over once it has not been seen for this long."""
CALM_AFTER_RELAPSE = timedelta(hours=6)
REMEMBERED = timedelta(days=1)


@dataclass
class Alert:
    since: datetime
    seen_at: datetime
    is_relapse: bool = False
    told: set[str] = field(default_factory=set)
    """Readers who know of it, and have not yet been told that it is over."""
    is_raised: bool = False
    ended_at: datetime | None = None


Alerts = dict[str, Alert]
_CODEC = TypeAdapter(Alerts)


def follow(alerts: Alerts, present: set[str], explained: set[str], now: datetime) -> None:
    """`explained` holds the troubles that may still be there, behind another."""
    for key in present:
        known = alerts.get(key)
        if known is None or known.ended_at:
            # Whoever has not heard that it was over need not hear that it is back.
            alerts[key] = Alert(now, now, is_relapse=known is not None, told=known.told if known else set())
        alerts[key].seen_at = now
    for key, alert in list(alerts.items()):
        alert.since, alert.seen_at = min(alert.since, now), min(alert.seen_at, now)
        if key in present:
            continue
        if alert.ended_at:
            if now - alert.ended_at > REMEMBERED:
                del alerts[key]
        elif not (alert.is_raised or alert.told or alert.is_relapse):
            del alerts[key]
        elif not (alert.is_raised or alert.told):
            alert.ended_at = now
        elif key in explained:
            alert.seen_at = now
        elif now - alert.seen_at >= (CALM_AFTER_RELAPSE if alert.is_relapse else CALM):
            alert.ended_at = now


def to_json(alerts: Alerts) -> dict[str, Any]:
    written: dict[str, Any] = _CODEC.dump_python(alerts, mode="json")
    return written


def from_json(written: object) -> Alerts:
    return _CODEC.validate_python(written)


class Spare:
    """Holds the alerts while the database can't."""

    def __init__(self, database: Path | None) -> None:
        self._database = database

    def read(self) -> Alerts | None:
        with suppress(ValueError):
            return _CODEC.validate_json(read_spare(self._database, "alerts"))
        return None

    def write(self, alerts: Alerts | None) -> None:
        """None once the database holds them again."""
        write_spare(self._database, "alerts", b"" if alerts is None else _CODEC.dump_json(alerts))
