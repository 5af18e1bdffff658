"""What players and the storyteller can do. None of these raises: what can't be done gets a `MoveRefused`.

Names of characters, scenes and abilities are matched whatever their case and accents. A `scene` of None means the only
one in which the command makes sense; if there are several, the refusal lists them. A quick challenge is a scene with a
name such as "#3". When one message holds several commands, put `LeaveSigns` and `StandingAnswer` first, so that nobody
is prompted for what the same message answers, and `PassWindow` before `ThrowSign`, which may end the challenge.
"""

from dataclasses import dataclass
from datetime import datetime

from conteur.game.commands import Command
from conteur.game.values import Seat, Value
from conteur.rules.challenges.sheets import Nature, Pair, Sheet, Sign


@dataclass(frozen=True)
class Deed(Value):
    """One action, as it is declared."""

    nature: Nature
    text: str = ""
    """In the player's words, and published at its turn. It must not hold his sign."""
    against: str | None = None
    """A character. With none, the scene's difficulty applies, or else the storyteller is asked."""
    sign: Sign | None = None
    difficulty: int | None = None
    """Only from the storyteller, for a character of hers."""


# From whoever plays `character`. `by` is his seat, or `MASTER`.
# A move that was `sent_at` a time before its scene's last time-out is refused: it answered a step that is gone.


@dataclass(frozen=True)
class DeclareAction(Command):
    """Replaces his earlier declaration. While a round is being played out, it is for the next one."""

    by: Seat
    character: str
    deed: Deed
    extras: tuple[Deed, ...] = ()
    """Physical, and at most one for each level of `celerity`."""
    celerity: int = 0
    """The level in use."""
    scene: str | None = None
    quick: bool = False
    """Run it alone, in the game's topic. So it is anyway for a character who is in no scene."""
    insist: bool = False
    """For scripts: an empty pool or an extra action too many is refused at its turn, and not at once."""
    no_retest: bool = False
    """He is offered none if one of these actions fails."""


@dataclass(frozen=True)
class SkipRound(Command):
    by: Seat
    character: str
    scene: str | None = None


@dataclass(frozen=True)
class ThrowSign(Command):
    """For the throw at hand, or else for his own action that is still to come. It can be changed until it is shown.

    From somebody who is offered a counter, it also says that he makes none.
    """

    by: Seat
    character: str
    sign: Sign
    scene: str | None = None
    sent_at: datetime | None = None


@dataclass(frozen=True)
class LeaveSigns(Command):
    """Used in order, whenever he has to throw and has given no sign. They replace those left before; none clears."""

    by: Seat
    character: str
    signs: tuple[Sign, ...]
    scene: str | None = None
    """Here None means any scene. Those left for one scene are used first."""


@dataclass(frozen=True)
class AskRetest(Command):
    by: Seat
    character: str
    ability: str
    sign: Sign | None = None
    scene: str | None = None
    sent_at: datetime | None = None


@dataclass(frozen=True)
class CounterRetest(Command):
    by: Seat
    character: str
    ability: str
    sign: Sign | None = None
    """Thrown if the counter is not allowed and the retest goes ahead."""
    scene: str | None = None
    sent_at: datetime | None = None


@dataclass(frozen=True)
class PassWindow(Command):
    """No retest, or no counter. Sent while the signs are still awaited, it waives his retests in that challenge."""

    by: Seat
    character: str
    scene: str | None = None
    sent_at: datetime | None = None


@dataclass(frozen=True)
class StandingAnswer(Command):
    """Turns his standing "no retest" and "no counter" on or off, in all scenes. None leaves one as it is."""

    by: Seat
    character: str
    no_retest: bool | None = None
    no_counter: bool | None = None


@dataclass(frozen=True)
class CancelMove(Command):
    """Takes back the first that he has of: a request that awaits approval, a declaration, actions not yet begun, and a
    quick challenge of which no sign has been shown."""

    by: Seat
    character: str
    scene: str | None = None


@dataclass(frozen=True)
class AskSheet(Command):
    by: Seat
    character: str | None = None
    """By default his own. The storyteller may name anybody, and with no name is shown the whole chronicle."""


# From the storyteller


@dataclass(frozen=True)
class SetSheets(Command):
    """Adds characters and replaces those of the same name: all of them, or none. Also in the lobby."""

    sheets: tuple[Sheet, ...]
    refill: bool = False
    """Otherwise, what these characters have lost and spent in this scenario stays so."""


@dataclass(frozen=True)
class DropSheet(Command):
    """The character leaves its scenes and the chronicle."""

    character: str


@dataclass(frozen=True)
class SetRemaining(Command):
    """Gives back or takes traits or points: this many are left, out of the sheet's full number."""

    character: str
    left: int
    nature: Nature | None = None
    ability: str | None = None
    """Name this or `nature`."""


@dataclass(frozen=True)
class OpenScene(Command):
    name: str
    topic: str | None
    """Its link. None for the game's own topic."""
    characters: tuple[str, ...]
    difficulty: int | None = None
    """For any action that names no opponent. With none, she is asked each time."""


@dataclass(frozen=True)
class CloseScene(Command):
    """A provisional result becomes final. Whatever has not been thrown is dropped, and costs no trait."""

    scene: str | None = None


@dataclass(frozen=True)
class EnterScene(Command):
    character: str
    scene: str | None = None


@dataclass(frozen=True)
class LeaveScene(Command):
    """His challenge ends as if the scene closed, and actions by or against him are dropped."""

    character: str
    scene: str | None = None


@dataclass(frozen=True)
class SetOpposition(Command):
    """Says what an action is up against: one of `difficulty`, `defender` and `unopposed`, until a sign is shown.

    With no `character` or `action`, it is for the only action that awaits this.
    """

    character: str | None = None
    """The actor."""
    difficulty: int | None = None
    defender: str | None = None
    unopposed: bool = False
    """It needs no challenge, and simply happens."""
    house_signs: tuple[Sign, ...] = ()
    """Sealed. The difficulty's next throws, in order; lots do the rest. They may also come alone, at any time."""
    scene: str | None = None
    action: int | None = None
    """An action's number. By default, his first that awaits an opposition, or else his next."""


@dataclass(frozen=True)
class CorrectNature(Command):
    """Of his action at hand, or else his next. Possible until the result is final or has been retested."""

    character: str
    nature: Nature
    scene: str | None = None
    action: int | None = None


@dataclass(frozen=True)
class RuleOnAbility(Command):
    """Answers a request to retest or counter. What she leaves out need only be enough to tell which."""

    approved: bool
    character: str | None = None
    scene: str | None = None
    remember: bool = False
    """Approves this ability for this nature from now on."""
    request: int | None = None
    """A request's number."""


@dataclass(frozen=True)
class ApprovePairs(Command):
    """Also in the lobby. Requests that are waiting for one of these pass at once."""

    pairs: tuple[Pair, ...]
    approved: bool = True
    """False withdraws them."""


@dataclass(frozen=True)
class NoteWound(Command):
    character: str
    text: str
    scene: str | None = None
    """Where it is told. By default in his only scene, or else in the game's topic."""


@dataclass(frozen=True)
class HealWound(Command):
    character: str
    text: str | None = None
    """The wound, or a part of its text. None heals them all."""
    scene: str | None = None


@dataclass(frozen=True)
class MoveSceneOn(Command):
    """Does now what the time-out would. A request that awaits her is refused, and an unopposed action dropped."""

    scene: str | None = None
    wait: int | None = None
    """A wait's number: only if the scene is still at that one."""


@dataclass(frozen=True)
class GiveSceneTime(Command):
    """Starts the scene's time-out afresh."""

    scene: str | None = None
    wait: int | None = None


@dataclass(frozen=True)
class EndScenario(Command):
    """Closes its scenes, and refills pools and points. Wounds stay until they are healed."""


@dataclass(frozen=True)
class OpenScenario(Command):
    """Once the last has ended. With a title, it also names the open one if that has none."""

    title: str | None = None


@dataclass(frozen=True)
class EndChronicle(Command):
    pass
