"""What the daemon has to say on its own account, whatever the rule set."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal

from conteur.game.cards import Debt
from conteur.game.commands import Begin, GiveCard, Order, Spare, Vote
from conteur.game.events import Choice, MasterEvent, PrivateEvent, PublicEvent, Question
from conteur.game.values import Seat, Turn

# For everyone


@dataclass(frozen=True)
class Delayed(PublicEvent):
    """The verdict is late. The table is never told why."""

    turn: Turn


@dataclass(frozen=True)
class Replaced(PublicEvent):
    seat: Seat
    former_name: str


# For one seat


@dataclass(frozen=True)
class Greeting(PrivateEvent):
    """With a `mailbox`, a member who can't send messages may write there, with `token` in the subject."""

    until: datetime
    mailbox: str | None
    token: str | None


@dataclass(frozen=True)
class IntroductionNoted(PrivateEvent):
    """The character and gender now in force are on the seat's person."""

    character_refused: bool
    """It is a role's name, or could be taken for another player."""


@dataclass(frozen=True)
class AddressNoted(PrivateEvent):
    address: str
    outcome: Literal["invited", "no_code", "confirmed", "no_mailbox"]
    code: str
    """What he must write in his reply to the invitation."""


@dataclass(frozen=True)
class MailInvitation(PrivateEvent):
    """Goes to an address that may have been mistyped, so it holds no secret."""


@dataclass(frozen=True)
class ConfirmMail(PrivateEvent):
    """A mail came from the player's address without his token. It counts if he answers yes."""

    text: str


@dataclass(frozen=True)
class WhichGame(PrivateEvent):
    games: tuple[str, ...]


@dataclass(frozen=True)
class OrderUnclear(PrivateEvent):
    reason: str
    candidates: tuple[Seat, ...]
    action: str | None
    own: tuple[str, ...]
    """The actions of his role, to show him how one is written."""
    standing: Order | None
    options: tuple[Order, ...] = ()
    """What he may have meant. A short answer picks one."""
    fit_for_room: ClassVar[bool] = True


@dataclass(frozen=True)
class NoneOfThose(PrivateEvent):
    """He answered that he meant none of the options."""

    standing: Order | None
    fit_for_room: ClassVar[bool] = True


@dataclass(frozen=True)
class VoteInTopic(PrivateEvent):
    """A vote came in private."""

    fit_for_room: ClassVar[bool] = True


@dataclass(frozen=True)
class PassedToMaster(PrivateEvent):
    """No order was found in a message. `acts` is true if he has an order standing, or owes one."""

    acts: bool
    standing: Order | None
    relays: tuple[str, ...] = ()
    """His shared rooms that have no forum: he may have meant to write to one."""
    fit_for_room: ClassVar[bool] = True


@dataclass(frozen=True)
class Unreadable(PrivateEvent):
    pass


@dataclass(frozen=True)
class Reminder(PrivateEvent):
    turn: Turn
    due: datetime
    debt: Debt
    tentative: bool
    """`due` is the earliest that it could close."""


# For the game master


@dataclass(frozen=True)
class PlayerWrote(MasterEvent):
    seat: Seat
    text: str


@dataclass(frozen=True)
class LikelyClaim(MasterEvent):
    seat: Seat
    post: str


@dataclass(frozen=True)
class VoteTampered(MasterEvent):
    """`after` is None when the post was deleted."""

    seat: Seat
    post: str
    before: str
    after: str | None


@dataclass(frozen=True)
class SetAside(MasterEvent):
    """`conteur unread` shows it under this number."""

    number: int
    seat: Seat | None


@dataclass(frozen=True)
class NotDelivered(MasterEvent):
    """`seat` is None for a post, which is tried again until it goes."""

    seat: Seat | None
    channel: Literal["post", "room", "message", "mail"]
    reason: str


@dataclass(frozen=True)
class AwaitingApproval(MasterEvent):
    """A post of the bot's is in the moderators' queue."""


@dataclass(frozen=True)
class SourceDown(MasterEvent):
    source: Literal["topic", "room", "inbox", "mail"]
    since: datetime
    reason: str


@dataclass(frozen=True)
class UnknownMember(MasterEvent):
    """`conteur replace GAME NAME RIGHT_NAME` mends it."""

    name: str
    reason: Literal["unknown", "seated", "bot"]


@dataclass(frozen=True)
class HowToAnswer(MasterEvent):
    """Follows each question: `conteur answer NUMBER CHOICE`. With no `default_at`, it waits for her."""

    number: int
    choices: tuple[str, ...]
    default_at: datetime | None


@dataclass(frozen=True)
class StillWaiting(MasterEvent):
    """A question that has no default is a day old."""

    number: int
    text: str


@dataclass(frozen=True)
class DefaultApplied(MasterEvent):
    number: int
    choice: str


@dataclass(frozen=True)
class DealAnyway(Question):
    """Some have not answered the greeting. The default is to deal, unless somebody can't be written to."""

    silent: tuple[Seat, ...]
    unreachable: tuple[Seat, ...]

    @property
    def choices(self) -> tuple[Choice, ...]:
        deal, wait = Choice("deal", (Begin(),)), Choice("wait")
        return (wait, deal) if self.unreachable else (deal, wait)


Doubt = Literal["unclear", "outage", "not_reminded", "never_heard", "half_the_table"]


@dataclass(frozen=True)
class CardsInDoubt(Question):
    """Should they get their cards? A vote waits for the answer. A night has closed without the cards."""

    turn: Turn
    debts: tuple[Debt, ...]
    doubt: Doubt
    message: str | None
    """What the player wrote, when the doubt is `unclear`."""
    waiting: bool

    @property
    def choices(self) -> tuple[Choice, ...]:
        if self.waiting:
            return Choice("no", (Spare(self.turn.name, tuple(debt.seat for debt in self.debts)),)), Choice("yes")
        return Choice("no"), Choice("yes", tuple(GiveCard(debt.seat, debt.kind, self.turn.name) for debt in self.debts))

    @property
    def holds(self) -> str | None:
        return self.turn.name if self.waiting else None


@dataclass(frozen=True)
class VoteTimeInDoubt(Question):
    """A vote was written between `after` and `before`: on either side of the deadline, or of the opening."""

    turn: Turn
    vote: Vote
    after: datetime
    before: datetime

    @property
    def choices(self) -> tuple[Choice, ...]:
        return Choice("yes", (self.vote,)), Choice("no")

    @property
    def holds(self) -> str:
        return self.turn.name
