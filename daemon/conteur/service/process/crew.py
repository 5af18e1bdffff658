"""A thread for each worker, and the watch that is kept on them."""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from conteur.clock import Clock
from conteur.service.context import Context, describe, log
from conteur.service.health.vitals import Vitals
from conteur.service.process.workers import Worker

TICK_SECONDS = 1
HUNG_SECONDS = 15 * 60
"""Far longer than one request may take. A step may make any number of them."""


class WatchedClock:
    """A worker looks at the clock for each request, so one that waits on a slow board still shows that it lives."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def now(self) -> datetime:
        if isinstance(thread := threading.current_thread(), _Shift):
            thread.seen_at = time.monotonic()
        return self._clock.now()

    def sleep(self, seconds: float) -> None:
        self._clock.sleep(seconds)


class Guard:
    """A job that fails is tried again, and is logged once rather than at every try."""

    def __init__(self, name: str, vitals: Vitals) -> None:
        self.name, self._vitals = name, vitals
        self._last_error: str | None = None

    def run(self, job: Callable[[], None]) -> None:
        try:
            with self._vitals.round_of(self.name):
                job()
            self._last_error = None
        except Exception as error:
            if self._last_error != describe(error):
                self._last_error = describe(error)
                log.error("%s failed, and will be tried again: %s", self.name, self._last_error)


class _Shift(threading.Thread):
    """Its worker is changed between two steps, so the old one and the new one never send side by side."""

    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name=name, daemon=True)
        self.worker: Worker | None = None
        self.seen_at = time.monotonic()
        self._stopping, self._guard = context.stopping, Guard(name, context.vitals)

    def run(self) -> None:
        while not self._stopping.is_set():
            if worker := self.worker:
                self._guard.run(worker.step)
            else:
                # Its board has left the config, and so have its failures.
                self._guard.run(lambda: None)
            self.seen_at = time.monotonic()
            self._stopping.wait(TICK_SECONDS)

    def place(self) -> str:
        """Only the service's own files: a role's could say who wrote."""
        frame = sys._current_frames().get(self.ident or 0)
        stack = traceback.extract_stack(frame) if frame else []
        steps = [(Path(each.filename), each.lineno) for each in stack]
        return " > ".join(f"{file.name}:{line}" for file, line in steps if "service" in file.parts)


class Crew:
    def __init__(self, context: Context) -> None:
        self._context = context
        # A board may be named "mail".
        self._shifts: dict[tuple[type, str], _Shift] = {}

    def assign(self, workers: Sequence[Worker]) -> None:
        wanted = {(type(worker), worker.name): worker for worker in workers}
        for key, shift in self._shifts.items():
            shift.worker = wanted.pop(key, None)
        for key, worker in wanted.items():
            shift = self._shifts[key] = _Shift(worker.name, self._context)
            shift.worker = worker
            shift.start()

    def trouble(self) -> str | None:
        for shift in self._shifts.values():
            if not shift.is_alive() and not self._context.stopping.is_set():
                return f"The worker for {shift.name} has died."
            if time.monotonic() - shift.seen_at > HUNG_SECONDS:
                return f"The worker for {shift.name} has hung for {HUNG_SECONDS // 60} minutes, in {shift.place()}."
        return None

    def wait(self, seconds: float) -> list[str]:
        """For each to end its step. Returns the names of those that have not."""
        limit = time.monotonic() + seconds
        for shift in self._shifts.values():
            if time.monotonic() - shift.seen_at <= HUNG_SECONDS:
                shift.join(max(limit - time.monotonic(), 0))
        return [shift.name for shift in self._shifts.values() if shift.is_alive()]
