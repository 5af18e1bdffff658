"""The one answer to "does it work?", for `conteur status --check`, the health URL and the alerts."""

import shutil
import time
from collections.abc import Mapping
from datetime import timedelta
from typing import get_args

from sqlalchemy.exc import SQLAlchemyError

from conteur.errors import UserError
from conteur.service.context import Context, describe
from conteur.service.health.symptoms import recorded_troubles
from conteur.service.health.troubles import Kind, Trouble
from conteur.store.health import Pulse
from conteur.store.lock import lock_of

MIB = 1 << 20
NEARLY_FULL = 100 * MIB
"""Besides room for one copy of the database."""
PULSE_OVERDUE = timedelta(minutes=5)
TICK_SECONDS, WORKER_SECONDS = 2 * 60, 15 * 60
"""The longest round. A worker's may hold the reading of a whole topic, or many requests that time out."""
FAILING_SECONDS = 60


def check(context: Context) -> list[Trouble]:
    """The gravest first. It works from any process."""
    found = disk_troubles(context)
    try:
        if not lock_of(context.database).is_taken():
            return causes([Trouble("stopped"), *found])
        with context.database.transaction() as session:
            pulse = session.get(Pulse, 1)
            if pulse is None or context.clock.now() - pulse.at > PULSE_OVERDUE:
                found.append(Trouble("stalled", "pulse", "it has given no recent sign of life"))
            found += stall_troubles(pulse.stalled if pulse else {}) + recorded_troubles(context, session)
    except (SQLAlchemyError, UserError, OSError) as error:
        found.append(Trouble("storage", reason=describe(error)))
    return causes(found)


def causes(troubles: list[Trouble]) -> list[Trouble]:
    """Without those that another explains."""
    kinds = {trouble.kind for trouble in troubles}
    if "storage" in kinds:
        return [next(trouble for trouble in troubles if trouble.kind == "storage")]
    hidden = ("late",) if "stalled" in kinds else ()
    shown = [trouble for trouble in troubles if not trouble.is_symptom and trouble.kind not in hidden]
    return sorted(shown, key=lambda trouble: get_args(Kind).index(trouble.kind))


def disk_troubles(context: Context) -> list[Trouble]:
    """A server's disk can't be seen from here: it shows once a write fails."""
    if (path := context.database.path) is None:
        return []
    try:
        free, size = shutil.disk_usage(path).free, path.stat().st_size
    except OSError as error:
        return [Trouble("storage", reason=str(error.strerror))]
    if free < MIB:
        return [Trouble("storage", reason="the disk is full")]
    return [Trouble("disk", reason=f"{free // MIB} MiB free")] if free < NEARLY_FULL + size else []


def stalls(context: Context) -> dict[str, str]:
    """Only the daemon's own process knows them."""
    now, vitals = time.monotonic(), context.vitals
    found = {
        name: describe(error) for name, (since, error) in vitals.failing.copy().items() if now - since > FAILING_SECONDS
    }
    for name, since in vitals.busy_since.copy().items():
        if now - since > (TICK_SECONDS if name == "tick" else WORKER_SECONDS):
            found[name] = f"one round has lasted {(now - since) // 60:.0f} minutes"
    return found


def stall_troubles(stalled: Mapping[str, str]) -> list[Trouble]:
    return [Trouble("stalled", name, reason) for name, reason in stalled.items()]
