"""One vote of the table. It keeps every submission, since an older post can arrive after a newer one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

from conteur.game.commands import SetVote, Unvote, Vote
from conteur.game.events import PublicEvent, Refusal
from conteur.game.values import Seat, Turn, Value

MOST_REJECTIONS_SHOWN = 3
"""For each player, so that nobody can swell the count past the length of a post."""


@dataclass(frozen=True)
class Rejected(Value):
    by: Seat
    reason: str
    sent_at: datetime
    post: str


@dataclass(frozen=True)
class Counted(Value):
    by: Seat
    weight: int
    post: str
    altered: str | None
    """"edited" or "deleted", if the post no longer shows this vote."""
    by_master: bool = False
    """She set it, and `post` is empty."""


@dataclass(frozen=True)
class Pile(Value):
    target: Seat
    votes: tuple[Counted, ...]

    @property
    def points(self) -> int:
        return sum(vote.weight for vote in self.votes)


@dataclass(frozen=True)
class Count(PublicEvent):
    """The votes as posted, which are not always the votes as they weigh."""

    turn: Turn
    piles: tuple[Pile, ...]
    rejected: tuple[Rejected, ...]
    missing: tuple[Seat, ...]
    due: datetime
    closed: bool
    voided: tuple[Seat, ...] = ()
    """Those whose vote the game master voided, and who have cast none since."""

    @property
    def running_post(self) -> str:
        return f"count-{self.turn.name}"


@dataclass(frozen=True)
class VoteRefused(Refusal):
    reason: str
    post: str
    sent_at: datetime
    candidates: tuple[Seat, ...] = ()
    standing: Seat | None = None
    closes: datetime | None = None
    """When the vote closes; for one that came late, when it closed."""
    urgent: ClassVar[bool] = True


@dataclass
class Ballot:
    turn: Turn
    opened_at: datetime | None = None
    closed_at: datetime | None = None
    votes: list[Vote] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    altered: dict[str, str] = field(default_factory=dict)
    changeable: bool = False
    """A player's last vote stands, rather than his first, and he may withdraw it."""
    withdrawn: dict[Seat, datetime] = field(default_factory=dict)
    overruled: dict[Seat, datetime] = field(default_factory=dict)
    """When the game master last set or voided his vote. Nothing that he posted before then counts."""
    voided: list[Seat] = field(default_factory=list)

    def was_open(self, moment: datetime) -> bool:
        return self.opened_at is not None and self.opened_at <= moment <= (self.closed_at or moment)

    def first_votes(self) -> dict[Seat, Vote]:
        first: dict[Seat, Vote] = {}
        for vote in sorted(self.votes, key=lambda vote: vote.sent_at):
            first.setdefault(vote.by, vote)
        return first

    def standing_votes(self) -> dict[Seat, Vote]:
        """In the order in which they were cast."""
        if not self.changeable:
            return self.first_votes()
        last: dict[Seat, Vote] = {}
        for vote in sorted(self.votes, key=lambda vote: vote.sent_at):
            last.pop(vote.by, None)
            last[vote.by] = vote
        return last

    def add(self, vote: Vote) -> None:
        """One that is read after its own withdrawal is dropped."""
        if vote.sent_at >= self.withdrawn.get(vote.by, vote.sent_at):
            self.votes.append(vote)

    def withdraw(self, unvote: Unvote) -> None:
        self.withdrawn[unvote.by] = max(unvote.sent_at, self.withdrawn.get(unvote.by, unvote.sent_at))
        self.votes = [vote for vote in self.votes if vote.by != unvote.by or vote.sent_at > unvote.sent_at]

    def overrule(self, command: SetVote) -> None:
        seat, target = command.by, command.target
        self.overruled[seat] = command.sent_at
        self.votes = [vote for vote in self.votes if vote.by != seat]
        self.rejected = [rejected for rejected in self.rejected if rejected.by != seat]
        self.voided = [other for other in self.voided if other != seat]
        if target:
            self.votes.append(Vote(seat, target, command.sent_at, post="", by_master=True))
        else:
            self.voided.append(seat)

    def piles(self, weights: Mapping[Seat, int]) -> tuple[Pile, ...]:
        """The most voted first; equals in the order of their first vote."""
        by_target: dict[Seat, list[Counted]] = {}
        for vote in self.standing_votes().values():
            counted = Counted(vote.by, weights[vote.by], vote.post, self.altered.get(vote.post), vote.by_master)
            by_target.setdefault(vote.target, []).append(counted)
        piles = (Pile(target, tuple(votes)) for target, votes in by_target.items())
        return tuple(sorted(piles, key=lambda pile: -pile.points))

    def rejections(self) -> tuple[Rejected, ...]:
        """Without the tries that came before a vote that stands: their author has mended them."""
        first, standing = self.first_votes(), self.standing_votes()
        changes = [
            Rejected(vote.by, "already_voted", vote.sent_at, vote.post)
            for vote in self.votes
            if not self.changeable and vote.target != first[vote.by].target
        ]
        by_seat: dict[Seat, list[Rejected]] = {}
        for rejected in sorted([*self.rejected, *changes], key=lambda rejected: rejected.sent_at):
            if rejected.by not in standing or standing[rejected.by].sent_at <= rejected.sent_at:
                by_seat.setdefault(rejected.by, []).append(rejected)
        return tuple(rejected for own in by_seat.values() for rejected in own[-MOST_REJECTIONS_SHOWN:])
