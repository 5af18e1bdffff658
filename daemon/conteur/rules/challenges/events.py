"""What Challenges has to say."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar, Literal

from conteur.game.events import Choice, PrivateEvent, PublicEvent, Question, Refusal
from conteur.rules.challenges.commands import GiveSceneTime, MoveSceneOn, RuleOnAbility, SetOpposition
from conteur.rules.challenges.memories import Past, Recap
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.records import (
    ActionView,
    Exchange,
    Gauge,
    Initiative,
    Outcome,
    Place,
    Request,
    SceneView,
    SheetView,
    Spend,
    Step,
    Use,
)
from conteur.rules.challenges.sheets import Pair, Who

# In the game's topic


@dataclass(frozen=True)
class ChronicleOpened(PublicEvent):
    house: ChallengesOptions


@dataclass(frozen=True)
class ScenarioOpened(PublicEvent):
    number: int
    title: str | None


@dataclass(frozen=True)
class ScenarioEnded(PublicEvent):
    """Pools and points are full again."""

    number: int
    title: str | None
    settled: int = 0
    """How many challenges it saw."""
    last_winner: str | None = None
    """Of the last of them, unless a difficulty won it."""


@dataclass(frozen=True)
class ChronicleEnded(PublicEvent):
    scenarios: int
    recap: Recap = field(default_factory=Recap)


# In a scene's topic


@dataclass(frozen=True)
class SceneEvent(PublicEvent):
    """Only a base: it has no template."""

    place: Place

    @property
    def topic_url(self) -> str | None:
        return self.place.topic


@dataclass(frozen=True)
class SceneOpened(SceneEvent):
    cast: tuple[Who, ...]
    due: datetime | None
    """For the first declarations. None if nobody is in it yet."""


@dataclass(frozen=True)
class SceneClosed(SceneEvent):
    pass


@dataclass(frozen=True)
class ScenePaused(SceneEvent):
    """Nobody acted in this round. The next declaration starts it again."""

    round: int


@dataclass(frozen=True)
class CastChanged(SceneEvent):
    who: Who
    entered: bool


@dataclass(frozen=True)
class ChallengeResult(SceneEvent):
    """A challenge has one of these if its loser wants no retest, and otherwise one more each time that it moves."""

    action: ActionView
    initiative: Initiative | None
    """Only in the first of a challenge, and never in a quick one."""
    first: bool
    """The action has not been told before."""
    exchanges: tuple[Exchange, ...]
    """Those not told before. Empty when the window has closed on a result that is already known."""
    outcome: Outcome | None
    """None: they throw again."""
    final: bool
    lost_by: Who | None = None
    """Once final: who loses a trait of the action's nature."""
    spent: tuple[Spend, ...] = ()
    """Every point spent in this challenge so far."""
    may_retest: Who | None = None
    """While provisional: the loser."""
    due: datetime | None = None
    """While provisional: the time-out of the retest window or of the new throw."""
    corrected: bool = False
    """The storyteller has changed the nature, and the last throw is judged again."""
    narrow: bool = False
    """Once final: the last signs were the same, and the pools decided."""
    retested: Literal["overturned", "upheld", "countered"] | None = None
    """Once final: what retests did to the first result. `countered` if none was thrown."""
    past: Past = field(default_factory=Past)
    """Once final."""


@dataclass(frozen=True)
class ActionUnplayed(SceneEvent):
    """Its turn came, and no sign was thrown. It costs nothing."""

    action: ActionView
    initiative: Initiative | None
    outcome: Literal["unopposed", "refused", "dropped"]
    """It simply happens; the actor can't attempt it, and only he is told why; or it was called off."""


@dataclass(frozen=True)
class WoundNoted(SceneEvent):
    """Outside any scene, `place.scene` is empty."""

    who: Who
    wounds: tuple[str, ...]
    healed: bool


@dataclass(frozen=True)
class TimeGiven(SceneEvent):
    step: Step
    due: datetime


# Prompts: one for each wait, to each seat that it waits for. `due` is None once the storyteller has been asked.


@dataclass(frozen=True)
class DeclarationWanted(PrivateEvent):
    urgent: ClassVar[bool] = True
    place: Place
    round: int
    characters: tuple[Who, ...]
    """Several only for the storyteller."""
    others: tuple[Who, ...]
    """The rest of the scene."""
    due: datetime | None


@dataclass(frozen=True)
class ThrowWanted(PrivateEvent):
    urgent: ClassVar[bool] = True
    place: Place
    who: Who
    action: ActionView
    cause: Literal["first", "retest", "again"]
    """`again` follows equal pools."""
    retest: Spend | None
    due: datetime | None


@dataclass(frozen=True)
class RetestOffered(PrivateEvent):
    urgent: ClassVar[bool] = True
    place: Place
    who: Who
    action: ActionView
    last: Exchange
    """What he has just lost by: a throw, or a counter."""
    abilities: tuple[Gauge, ...]
    """Those that he could still use. He is asked even with none, so that nobody can tell."""
    due: datetime | None


@dataclass(frozen=True)
class CounterOffered(PrivateEvent):
    urgent: ClassVar[bool] = True
    place: Place
    who: Who
    action: ActionView
    retest: Spend
    abilities: tuple[Gauge, ...]
    due: datetime | None


# Answers


Noted = Literal[
    "declared",  # `actions`, `round`; `count` is how many of them came with a sign
    "skipped",  # `round`
    "thrown",  # for the throw at hand
    "sign_kept",  # for `actions[0]`, which is still to come
    "signs_left",  # `count`, which is 0 when they are cleared; `place` is None for any scene
    "retest",  # `ability`: the point is spent
    "counter",  # `ability`: the point is spent
    "awaits_approval",  # `ability`: nothing is spent
    "passed",
    "retest_waived",
    "no_retest_on",
    "no_retest_off",
    "no_counter_on",
    "no_counter_off",
    "cancelled_request",  # `ability`
    "cancelled_actions",  # `actions`, which is empty if he had skipped the round
    "nature_corrected",  # by the storyteller: `actions[0]`
]


@dataclass(frozen=True)
class MoveNoted(PrivateEvent):
    """A receipt. It never repeats a sign."""

    what: Noted
    who: Who
    place: Place | None = None
    actions: tuple[ActionView, ...] = ()
    round: int | None = None
    ability: str | None = None
    count: int = 0


Reason = Literal[
    # Anybody's
    "not_begun",
    "chronicle_over",
    "no_scenario",  # the last has ended, and the next is not open
    "unknown_character",  # `name`; `choices`, for the storyteller
    "unknown_scene",  # `name`, `choices`
    "which_scene",  # `choices`
    "not_in_scene",  # `character` is not in the scene `name`, or in any if that is None
    "too_long",  # a name or a text; `number` is the most letters
    "too_many",  # signs or wounds; `number` is the most
    "bad_number",  # `name` is the nature, the ability, "celerity" or "difficulty"; it goes from 0 to `number`
    "unknown_ability",  # `name`, `choices`
    "empty_pool",  # `name` is the nature
    "trait_staked",  # `name` is the nature: what is left of it is bid in another challenge
    "self_opposed",
    "opponent_absent",  # `name`; `choices` are those in the scene
    "extra_not_physical",
    "too_late",  # the step has timed out, or the action is past changing
    # A player's
    "no_character",  # he has no sheet yet
    "not_your_character",  # `name`
    "not_your_difficulty",  # only the storyteller sets one
    "celerity_too_high",  # `number` is his level
    "too_many_extras",  # `number` is the level in use
    "quick_under_way",  # `name` is his quick challenge that is not over
    "nothing_to_throw",
    "nothing_to_retest",
    "nothing_to_counter",
    "nothing_to_pass",
    "nothing_to_cancel",
    "no_points",  # `name` is the ability; `choices` are those that he could use
    "ability_used",  # in this challenge: `name`, `choices`
    "ability_refused",  # by the storyteller, in this challenge: `name`, `choices`
    "awaiting_approval",  # his request for `name` is still with her
    # The storyteller's
    "no_name",  # a sheet, an ability, a scene or a wound has none
    "named_twice",  # `name` is a character, or an ability of `character`
    "unknown_seat",  # of `character`
    "seat_taken",  # the player of `character` already plays `name`
    "scene_exists",  # `name`
    "reserved_name",  # `name` begins with "#", as those of quick challenges do
    "already_in_scene",  # `character`, `name`
    "no_scene",  # none is open, or none is waiting for anything
    "no_such_action",
    "which_action",  # `choices` are the actors
    "one_opposition",  # give exactly one of a difficulty, a defender and "no challenge"
    "not_static",  # house signs, for an action that has no difficulty
    "no_request",
    "which_request",  # `choices` are the characters
    "no_such_wound",  # `choices`
    "scenario_open",  # end it first
]


@dataclass(frozen=True)
class MoveRefused(Refusal):
    """Nothing has changed, and nothing is spent."""

    reason: Reason
    character: str | None = None
    name: str | None = None
    choices: tuple[str, ...] = ()
    number: int | None = None


Lapse = Literal["empty_pool", "trait_staked", "extra_not_physical", "too_many_extras", "opponent_absent"]


@dataclass(frozen=True)
class ActionLapsed(PrivateEvent):
    """Tells the actor why his action was refused or dropped when its turn came."""

    place: Place
    action: ActionView
    reason: Lapse


@dataclass(frozen=True)
class AbilityRuled(PrivateEvent):
    request: Request
    outcome: Literal["approved", "refused", "no_points"]
    """`no_points`: it was approved, but he had spent the last one elsewhere. Only `approved` costs a point."""


@dataclass(frozen=True)
class SheetShown(PrivateEvent):
    sheet: SheetView
    cause: Literal["asked", "new", "changed"]
    """The last two: the storyteller has entered or changed it, or he has just taken the seat."""


# For the storyteller


Done = Literal[
    "sheets_set",  # `names`
    "sheet_dropped",  # `names`
    "remaining_set",  # `names`: the character, then the nature or the ability; `number` are left
    "scene_opened",  # `place`, `names`
    "scene_closed",  # `place`
    "entered",  # `place`, `names`
    "left",  # `place`, `names`
    "opposition_set",  # `place`, `action`; `number` house signs are sealed
    "nature_corrected",  # `place`, `action`
    "approved",  # `place`; `names`: the character, then the ability
    "refused",  # the same
    "pairs_set",  # `pairs` are all those now approved
    "wound_noted",  # `names`
    "wound_healed",  # `names`
    "moved_on",  # `place`
    "time_given",  # `place`
    "scenario_ended",  # `number`
    "scenario_opened",  # `number`
    "chronicle_ended",
    "character_inherited",  # `names`: its player has left, and she now plays it
]


@dataclass(frozen=True)
class StorytellerNoted(PrivateEvent):
    """Her receipt: `to` is `MASTER`."""

    what: Done
    names: tuple[str, ...] = ()
    place: Place | None = None
    action: ActionView | None = None
    number: int | None = None
    pairs: tuple[Pair, ...] = ()


@dataclass(frozen=True)
class ChronicleShown(PrivateEvent):
    """Where everything stands, with no sign: `to` is `MASTER`."""

    scenario: int
    title: str | None
    scenario_open: bool
    sheets: tuple[SheetView, ...]
    scenes: tuple[SceneView, ...]
    requests: tuple[Request, ...]
    pairs: tuple[Pair, ...]


def subject_of(kind: Literal["opposition", "approval", "silence"], number: int) -> str:
    return f"{kind}-{number}"


@dataclass(frozen=True)
class OppositionWanted(Question):
    """Asked as soon as the action is declared. Its choices are "none", for no challenge, and the difficulties 1-12."""

    place: Place
    action: ActionView

    @property
    def subject(self) -> str:
        return subject_of("opposition", self.action.number)

    @property
    def choices(self) -> tuple[Choice, ...]:
        number = self.action.number
        levels = (Choice(str(level), (SetOpposition(difficulty=level, action=number),)) for level in range(1, 13))
        return *levels, Choice("none", (SetOpposition(unopposed=True, action=number),))


@dataclass(frozen=True)
class ApprovalWanted(Question):
    request: Request

    @property
    def use(self) -> Use:
        return self.request.use

    @property
    def subject(self) -> str:
        return subject_of("approval", self.request.number)

    @property
    def choices(self) -> tuple[Choice, ...]:
        number = self.request.number
        return (
            Choice("yes", (RuleOnAbility(True, request=number),)),
            Choice("always", (RuleOnAbility(True, remember=True, request=number),)),
            Choice("no", (RuleOnAbility(False, request=number),)),
        )


@dataclass(frozen=True)
class SilenceToSettle(Question):
    """A time-out has passed, in a house that asks her first. The silent may still answer."""

    place: Place
    wait: int
    step: Step
    silent: tuple[Who, ...]

    @property
    def subject(self) -> str:
        return subject_of("silence", self.wait)

    @property
    def choices(self) -> tuple[Choice, ...]:
        return (
            Choice("go", (MoveSceneOn(self.place.scene, self.wait),)),
            Choice("wait", (GiveSceneTime(self.place.scene, self.wait),)),
        )
