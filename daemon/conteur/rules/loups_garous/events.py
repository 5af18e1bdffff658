"""What a game of Loups-Garous says, and to whom. It also uses the events of game/{receipts,ballot,cards}.py.

A `Turn` is of the kind `cupid`, `wolves` (up to their lock), `night` or `day` (the council). Receipts and refusals
name the turn that the order is for; their `closes` is None until the first night has fallen. A `heal` with no target
is for whoever the victim is, and one with a target applies only if that is the victim.

`OrderRefused.reason`: `you_are_dead`, `no_action`, `not_your_action`, `may_not_pass` (wolves, Cupid), `dead` (the
target), `self` (the seer), `is_wolf`, `same_target` (the Salvateur's of last night), `no_potion` (that one is spent),
`not_the_victim`, `no_victim`, `same_lover` (one name twice), `already_linked`, `late`, `seen_late`.

`VoteRefused.reason` and `Rejected.reason` are those of every game, with `silenced` and `you_are_dead`.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from conteur.game.cards import Card
from conteur.game.commands import Order, Ruling
from conteur.game.engine import DEAL
from conteur.game.events import Choice, PrivateEvent, PublicEvent, Question, RoomEvent
from conteur.game.records import Correction, Death
from conteur.game.values import Seat, Turn
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.rules.loups_garous.records import (
    Couple,
    DayRecord,
    Hint,
    Hunt,
    NightRecord,
    Score,
    Square,
    Verdict,
    Vision,
    Winner,
)

# For everyone


@dataclass(frozen=True)
class Opening(PublicEvent):
    """The roles are out. It names the first Chef. `FirstNight` follows: at once, unless Cupid is awaited."""

    square: Square
    cast: tuple[tuple[str, int], ...]
    """Each role that was dealt, and how many times."""
    options: LoupsGarousOptions
    cupid_due: datetime | None
    """When Cupid's time is up. None if the night falls at once."""

    @property
    def signal(self) -> str:
        return "opening"


@dataclass(frozen=True)
class FirstNight(PublicEvent):
    """The first night falls. It reads the same whether Cupid or the lots made the couple."""

    square: Square
    has_couple: bool
    lock: datetime
    """When the wolves' vote locks."""
    due: datetime

    @property
    def signal(self) -> str:
        return "first-night"


@dataclass(frozen=True)
class Chapter(PublicEvent):
    """Dawn: tells night `number` and opens council `number`. With no `due`, the game has just ended."""

    number: int
    deaths: tuple[Death, ...]
    """In the order in which to tell them: a death by grief follows the one that caused it."""
    cards: tuple[Card, ...]
    """The public ones that this night earned."""
    silenced: Seat | None
    """Who has no vote at this council."""
    new_chef: Seat | None
    """Set if the title has just passed."""
    square: Square
    due: datetime | None
    earlier: tuple[Verdict, ...] = ()
    """The verdicts before this post, oldest first, for the story to remember."""

    @property
    def signal(self) -> str:
        return f"chapter-{self.number}"


@dataclass(frozen=True)
class VerdictGiven(PublicEvent):
    """Ends a council and opens the next night. With no `lock` and no `due`, the game has just ended."""

    verdict: Verdict
    new_chef: Seat | None
    square: Square
    lock: datetime | None
    due: datetime | None
    earlier: tuple[Verdict, ...] = ()
    """The verdicts before this post, oldest first, for the story to remember."""

    @property
    def signal(self) -> str:
        return f"verdict-{self.verdict.number}"


@dataclass(frozen=True)
class Removed(PublicEvent):
    """The game master has taken a player out. The turn runs on."""

    deaths: tuple[Death, ...]
    """His, then his lover's if he had one."""
    new_chef: Seat | None
    square: Square


@dataclass(frozen=True)
class Epilogue(PublicEvent):
    """The game is over, and nothing is secret any more."""

    winner: Winner
    """`nobody` can leave two lovers alive: see the option `mixed_lovers`."""
    roles: tuple[tuple[Seat, str], ...]
    """As they were dealt."""
    couple: Couple | None
    square: Square
    nights: tuple[NightRecord, ...]
    days: tuple[DayRecord, ...]
    corrections: tuple[Correction, ...]
    scores: tuple[Score, ...]
    """In the order of the seats."""
    cut_short: bool = False
    """The game master ended it, and named the winner."""


# For one seat


@dataclass(frozen=True)
class RoleDealt(PrivateEvent):
    role: str
    pack: tuple[Seat, ...]
    """For a wolf, the other wolves."""
    room: str | None
    """The room of his role, if it has one."""
    options: LoupsGarousOptions

    @property
    def signal(self) -> str:
        return DEAL


@dataclass(frozen=True)
class Linked(PrivateEvent):
    """To Cupid, whose room is now closed."""

    couple: Couple


@dataclass(frozen=True)
class InLove(PrivateEvent):
    """To each lover, as the first night falls. He is not told the other's role."""

    lover: Seat


@dataclass(frozen=True)
class VictimNamed(PrivateEvent):
    """To the witch at the wolves' lock, while she has the healing potion."""

    victim: Seat | None
    standing: Order | None
    """What she has ordered ahead."""
    will_heal: bool
    """That order heals this victim."""
    has_poison: bool
    turn: Turn
    closes: datetime
    urgent: ClassVar[bool] = True


@dataclass(frozen=True)
class PotionUsed(PrivateEvent):
    """To the witch at dawn, if she lives and tried a potion. With none left, her room closes."""

    potion: str
    """`heal` or `poison`."""
    target: Seat
    kept: bool
    """The victim needed no healing, so the potion is still hers."""
    potions: tuple[str, ...]
    """Those that she has left."""


@dataclass(frozen=True)
class Seen(PrivateEvent):
    """To the seer at dawn, even if she has just died."""

    vision: Vision


@dataclass(frozen=True)
class AngelGained(PrivateEvent):
    """He was the last to name the Angel, `giver`, and now holds the status on top of his role."""

    giver: Seat


@dataclass(frozen=True)
class AngelLost(PrivateEvent):
    """It does not say who took the status."""

    role: str
    """What he is now: the first Angel becomes a `villageois`."""


@dataclass(frozen=True)
class Standing(PrivateEvent):
    """All that a player knows."""

    role: str
    alive: bool
    pack: tuple[Seat, ...]
    """For a wolf, the other wolves, dead or alive."""
    lover: Seat | None
    couple: Couple | None
    """For Cupid."""
    is_angel: bool
    is_chef: bool
    is_silenced: bool
    potions: tuple[str, ...]
    """For the witch: of `heal` and `poison`, those that she has left."""
    victim: Seat | None
    """Tonight's, for the living wolves and a witch who was told it."""
    last_protected: Seat | None
    """For the Salvateur: whom he may not name for the coming night."""
    visions: tuple[Vision, ...]
    hints: tuple[Hint, ...]
    cards: tuple[Card, ...]
    order: Order | None
    allowed: tuple[str, ...]
    """The actions open to him now."""
    vote: Seat | None
    deadlines: tuple[tuple[Turn, datetime], ...]


# For a room


@dataclass(frozen=True)
class PackVotes(RoomEvent):
    """In the den, after each wolf's order."""

    turn: Turn
    votes: tuple[Order, ...]
    """The standing vote of each wolf who has one for a living player."""
    missing: tuple[Seat, ...]
    """The living wolves who have none."""
    closes: datetime | None
    by: Seat
    """Whose order this follows. He has his receipt."""

    @property
    def known_to(self) -> Seat:
        return self.by


@dataclass(frozen=True)
class PackLocked(RoomEvent):
    """In the den, at the lock."""

    turn: Turn
    hunt: Hunt


@dataclass(frozen=True)
class Overheard(RoomEvent):
    """In the Tavernier's room, when the wolves' vote locks."""

    hint: Hint


# For the game master


@dataclass(frozen=True)
class ClueToReview(Question):
    """`yes` lets it go out at `due`, and `no` vetoes it. Until then she can also write her own."""

    question: str
    hint: Hint
    due: datetime

    @property
    def choices(self) -> tuple[Choice, ...]:
        return Choice("yes"), Choice("no", (Ruling(self.question, "no"),))

    @property
    def subject(self) -> str:
        return self.question
