"""What the daemon has to say about sign-ups."""

from dataclasses import dataclass
from typing import Literal

from conteur.game.events import MasterEvent, PublicEvent

LIST_POST = "signups"


@dataclass(frozen=True)
class Line:
    name: str
    post: str | None = None
    busy_in: str | None = None
    """The game that keeps him out of this one."""


@dataclass(frozen=True)
class SignupList(PublicEvent):
    enrolled: tuple[Line, ...]
    candidates: tuple[Line, ...]
    busy: tuple[Line, ...]
    unsure: tuple[Line, ...]
    size: int | None
    closed: bool
    """The game has started, in the topic at `topic_url`."""

    @property
    def running_post(self) -> str:
        return LIST_POST


@dataclass(frozen=True)
class EnoughCandidates(MasterEvent):
    names: tuple[str, ...]
    """The enrolled, and the candidates who would fill the table."""


@dataclass(frozen=True)
class Doubt:
    name: str
    post: str
    excerpt: str
    reason: Literal["unsure", "for_another"]


@dataclass(frozen=True)
class SignupsInDoubt(MasterEvent):
    doubts: tuple[Doubt, ...]


@dataclass(frozen=True)
class OldSignups(MasterEvent):
    """These members signed up so long ago that it may have been for another game."""

    names: tuple[str, ...]
    days: int


@dataclass(frozen=True)
class PlayerWithdrew(MasterEvent):
    name: str
    post: str
    erased: bool
    """His sign-up was deleted, or edited away."""
    had_role: bool
    """She had dealt him one by hand."""
    deal_fits: bool


@dataclass(frozen=True)
class MemberBusy(MasterEvent):
    """A member whom she named turned out to be in another game."""

    name: str
    busy_in: str
