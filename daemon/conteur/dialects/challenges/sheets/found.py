"""What was found in a file of sheets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from conteur.dialects.challenges.sheets.entry import Entry
from conteur.dialects.challenges.sheets.flaws import BrokenSheet


class Unreadable(Exception):
    """Nothing can be made of the file. The message says why."""


@dataclass
class Found:
    entries: list[tuple[str, Entry]] = field(default_factory=list)
    """Each with its place in the file, which may be empty."""
    notes: list[str] = field(default_factory=list)
    """What was left out."""
    mistakes: list[str] = field(default_factory=list)

    @contextmanager
    def noting(self, place: str) -> Iterator[None]:
        """The reading goes on after a broken sheet, so that she can mend them all at once."""
        try:
            yield
        except BrokenSheet as broken:
            self.mistakes += [f"{place}: {flaw.in_english()}".removeprefix(": ") for flaw in broken.flaws]
