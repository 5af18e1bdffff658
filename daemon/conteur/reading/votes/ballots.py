"""What a post can amount to, as a vote."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from conteur.reading.names import LONGEST_NAME, Match

Flaw = Literal["unknown_name", "ambiguous_name", "several_names", "not_red", "broken_tag"]
"""Whatever the marker is, "not_red" says that it was not used."""


@dataclass(frozen=True)
class Voted:
    target: str


@dataclass(frozen=True)
class Withdrawn:
    """The author takes his vote back and gives no other."""


@dataclass(frozen=True)
class Spoiled:
    """A likely vote that cannot be counted. "ambiguous_name" with one candidate: it is unclear that it is a vote."""

    reason: Flaw
    written: str
    candidates: tuple[str, ...] = ()


Ballot = Voted | Withdrawn | Spoiled
Named = tuple[str, Match]
"""A name as it was written, and whose it is."""


def ballot_for(targets: list[Named]) -> Voted | Spoiled:
    if len({who.candidates for _, who in targets}) > 1:
        return spoiled("several_names", targets)
    written, who = next((target for target in targets if target[1].key), targets[0])
    if who.key is not None:
        return Voted(who.key)
    if who.why == "several_names":
        return spoiled("several_names", [(written, who)])
    is_unclear = len(who.candidates) > 1 or who.why in ("negated", "doubtful")
    return spoiled("ambiguous_name" if is_unclear else "unknown_name", [(written, who)])


def question_about(targets: list[Named]) -> Spoiled:
    """For names that may not be meant as a vote at all."""
    is_one = len({who.candidates for _, who in targets}) == 1
    return spoiled("ambiguous_name" if is_one else "several_names", targets)


def spoiled(flaw: Flaw, targets: Iterable[Named]) -> Spoiled:
    named = list(targets)
    written = ", ".join(dict.fromkeys(" ".join(text.split()) for text, _ in named))
    if len(written) > LONGEST_NAME:
        written = written[: LONGEST_NAME - 1] + "…"
    return Spoiled(flaw, written, tuple(dict.fromkeys(key for _, who in named for key in who.candidates)))
