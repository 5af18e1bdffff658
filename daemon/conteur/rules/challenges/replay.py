"""Plays a script as one scene, through the same commands as a live game. See docs/running/replay.md."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from conteur.game.commands import Begin, Command
from conteur.game.events import Event
from conteur.game.options import Strict
from conteur.game.values import RuleError
from conteur.rules.challenges import commands, dispatch
from conteur.rules.challenges.events import ActionUnplayed, ChallengeResult, MoveRefused
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.sheets import HIGHEST_NUMBER, NATURES, Ability, Character, Nature, Pair, Sheet, Sign
from conteur.rules.challenges.state import Challenge, Chronicle
from conteur.rules.challenges.working import in_words, working

Number = Annotated[int, Field(ge=0, le=HIGHEST_NUMBER, strict=True)]
Signs = tuple[Sign, Sign]
SCENE = "script"
NOW = datetime(2000, 1, 1, tzinfo=UTC)


class ScriptSheet(Strict):
    physical: Number
    social: Number
    mental: Number
    celerity: Number = 0
    abilities: dict[str, Number] = Field(default_factory=dict)


class ScriptRetest(Strict):
    by: str
    ability: str
    counter: str | None = None
    signs: Signs | None = None
    again: tuple[Signs, ...] = ()


class ScriptAction(Strict):
    by: str
    nature: Nature
    against: str | None = None
    difficulty: Number | None = None
    signs: Signs | None = None
    again: tuple[Signs, ...] = ()
    retests: tuple[ScriptRetest, ...] = ()

    @model_validator(mode="after")
    def _check_opposition(self) -> Self:
        if (self.against is None) == (self.difficulty is None):
            raise ValueError("give either against or difficulty")
        return self


class ScriptRound(Strict):
    celerity: dict[str, Number] = Field(default_factory=dict)
    actions: tuple[ScriptAction, ...] = ()


class Script(Strict):
    rules: str
    players: dict[str, ScriptSheet]
    turns: list[ScriptRound]
    options: ChallengesOptions = ChallengesOptions()
    seed: int | str = 0


def play_script(written: Mapping[str, Any]) -> dict[str, Any]:
    script = Script.model_validate(written)
    table = _Table(script)
    turns = []
    for number, turn in enumerate(script.turns, 1):
        try:
            turns.append({"turn": f"round-{number}", **table.play_round(turn)})
        except RuleError as error:
            raise RuleError(f"turn {number}: {error}") from None
    return {"turns": turns, "sheets": {name: _as_it_stands(each) for name, each in table.state.characters.items()}}


def _as_it_stands(character: Character) -> dict[str, Any]:
    abilities = {name: character.points(name) for name in character.sheet.points}
    pools = {str(nature): character.pool(nature) for nature in NATURES}
    return {**pools, "celerity": character.sheet.celerity, "abilities": abilities}


class _Table:
    def __init__(self, script: Script) -> None:
        self.seats = {name: f"seat-{number}" for number, name in enumerate(script.players)}
        self.state = Chronicle(seed=str(script.seed), options=script.options, seats=list(self.seats.values()))
        self.events: list[Event] = []
        sheets = tuple(self._sheet(name, sheet) for name, sheet in script.players.items())
        pairs = tuple(Pair(name, nature) for sheet in sheets for name in sheet.points for nature in NATURES)
        self.must(Begin())
        self.must(commands.SetSheets(sheets))
        self.must(commands.ApprovePairs(pairs))
        self.must(commands.OpenScene(SCENE, None, tuple(self.seats)))
        self.scene = self.state.scenes[SCENE]

    def _sheet(self, name: str, sheet: ScriptSheet) -> Sheet:
        abilities = tuple(Ability(*each) for each in sheet.abilities.items())
        return Sheet(name, self.seats[name], sheet.physical, sheet.social, sheet.mental, sheet.celerity, abilities)

    def attempt(self, command: Command) -> MoveRefused | None:
        events = dispatch.apply(self.state, command, NOW)
        self.events += events
        return next((event for event in events if isinstance(event, MoveRefused)), None)

    def must(self, command: Command) -> None:
        if refusal := self.attempt(command):
            raise RuleError(f"{in_words(refusal)}.")

    def play_round(self, turn: ScriptRound) -> dict[str, Any]:
        self.events = []
        self._check_names(turn)
        own = {name: [action for action in turn.actions if action.by == name] for name in self.seats}
        # Those who act go first, since a skip does not wake a paused scene.
        for name in sorted(own, key=lambda name: not own[name]):
            self._declare(name, own[name], turn.celerity.get(name, 0))
        while actions := self.scene.actions:
            scripted = own[actions[0].actor][actions[0].rank - 1]
            if self.scene.challenge:
                self._play_challenge(self.scene.challenge, scripted)
            else:
                self.must(commands.SetOpposition(difficulty=scripted.difficulty, action=actions[0].number))
        ended = [
            [event.action.actor.name, event.outcome]
            for event in self.events
            if isinstance(event, ActionUnplayed) or (isinstance(event, ChallengeResult) and event.final)
        ]
        return {"actions": ended, "working": working(self.events)}

    def _check_names(self, turn: ScriptRound) -> None:
        names = list(turn.celerity)
        for action in turn.actions:
            names += [action.by, action.against or action.by, *(retest.by for retest in action.retests)]
        for name in names:
            if name not in self.seats:
                raise RuleError(f"{name!r} is not one of the players: {', '.join(self.seats)}.")

    def _declare(self, name: str, actions: list[ScriptAction], celerity: int) -> None:
        if not actions:
            self.must(commands.SkipRound(self.seats[name], name))
            return
        first, *extras = (commands.Deed(action.nature, against=action.against) for action in actions)
        level = min(celerity, self.state.characters[name].sheet.celerity)
        self.must(commands.DeclareAction(self.seats[name], name, first, tuple(extras), level, insist=True))

    def _play_challenge(self, challenge: Challenge, scripted: ScriptAction) -> None:
        self._throw(challenge, scripted)
        for retest in scripted.retests:
            if self.scene.challenge is not challenge:
                return
            if self.attempt(commands.AskRetest(self.seats[retest.by], retest.by, retest.ability)):
                continue
            if challenge.stage == "counter" and (leader := challenge.name_of(challenge.leader)):
                seat = self.seats[leader]
                if retest.counter and not self.attempt(commands.CounterRetest(seat, leader, retest.counter)):
                    continue
                self.must(commands.PassWindow(seat, leader))
            self._throw(challenge, retest)
        if self.scene.challenge is challenge and (loser := challenge.name_of(challenge.loser)):
            self.must(commands.PassWindow(self.seats[loser], loser))

    def _throw(self, challenge: Challenge, scripted: ScriptAction | ScriptRetest) -> None:
        if scripted.signs is None:
            raise RuleError(f"{scripted.by} has to throw, and there are no signs.")
        action = challenge.action
        for own, other in (scripted.signs, *scripted.again):
            if action.defender:
                self.must(commands.ThrowSign(self.seats[action.defender], action.defender, other))
            else:
                self.must(commands.SetOpposition(house_signs=(other,), action=action.number))
            self.must(commands.ThrowSign(self.seats[action.actor], action.actor, own))
            if challenge.stage != "throw":
                return
        raise RuleError(f"{action.actor} ties with equal pools, and must throw again. Add the signs under 'again'.")
