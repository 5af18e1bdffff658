"""What the daemon's threads know of each other without the database, which may be what is failing."""

import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime


@dataclass
class UrgentMessage:
    """A private message that can't go through the outbox."""

    member_id: str
    subject: str
    text: str
    first_tried_at: datetime | None = None
    retry_at: datetime | None = None


@dataclass
class Vitals:
    busy_since: dict[str, float] = field(default_factory=dict)
    """By the name of the tick or of a worker, on the monotonic clock."""
    failing: dict[str, tuple[float, Exception]] = field(default_factory=dict)
    """Since when each of its rounds has failed, and the last error."""
    urgent: defaultdict[str, deque[UrgentMessage]] = field(default_factory=lambda: defaultdict(deque))
    """By board."""
    unrecorded: dict[str, tuple[str, Exception]] | None = None
    """None until the spare file has been read: see `health.unrecorded`."""
    surveyed_until: dict[int, datetime] = field(default_factory=dict)
    """By restored game: up to when it is known that its open turn was not closed early."""

    @contextmanager
    def round_of(self, name: str) -> Iterator[None]:
        self.busy_since[name] = began = time.monotonic()
        try:
            yield
        except Exception as error:
            self.failing[name] = (self.failing.get(name, (began,))[0], error)
            raise
        else:
            self.failing.pop(name, None)
        finally:
            self.busy_since.pop(name, None)
