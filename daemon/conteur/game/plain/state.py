"""The roles, house options and state of a plain game."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal

from conteur.game.actions import Action
from conteur.game.cards import ABSTENTION, Card
from conteur.game.match import Match, Seated
from conteur.game.options import Length, Options
from conteur.game.values import Seat


@dataclass(frozen=True, kw_only=True)
class Role:
    actions: tuple[Action, ...] = ()
    """Each night its holder orders one of them, or passes."""
    is_team: bool = False
    """Its holders are told who the others are."""
    may_target_self: bool = False


class PlainOptions(Options):
    night: Length = timedelta(hours=24)
    """The length of a night."""
    day: Length = timedelta(hours=48)
    """The length of a vote."""
    votes: Literal["changeable", "final"] = "changeable"
    """Whether a player's last vote stands, or his first."""
    tie: Literal["nobody", "lots"] = "nobody"
    """Who dies of a tie."""


@dataclass(kw_only=True)
class Town(Match):
    options: PlainOptions
    players: dict[Seat, Seated]
    learned: list[dict[str, Any]] = field(default_factory=list)
    """The author's private events as JSON, to tell again to whoever loses track or takes over a seat."""

    def weights(self) -> dict[Seat, int]:
        return dict.fromkeys(self.players, 1)

    def why_no_vote(self, seat: Seat) -> str | None:
        return None if seat in self.alive else "you_are_dead"

    def is_public(self, card: Card) -> bool:
        """One for a missed order would show that he has a power."""
        return card.kind == ABSTENTION
