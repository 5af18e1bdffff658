"""Random players and a random storyteller for Challenges."""

from datetime import timedelta
from itertools import product
from random import Random
from typing import Any

from conteur.game.commands import Begin, Command, End
from conteur.game.options import Options
from conteur.game.ruleset import RuleSet
from conteur.game.values import MASTER
from conteur.preview.cast import Cast
from conteur.preview.sitting import Sitting
from conteur.rules.challenges import commands
from conteur.rules.challenges.queries import awaited_in
from conteur.rules.challenges.records import Awaited
from conteur.rules.challenges.sheets import NATURES, SIGNS, Ability, Pair, Sheet

SCENARIOS, SCENES_EACH, ROUNDS_EACH, MOST_MOVES = 2, 2, 2, 100


class RandomChronicle(Sitting):
    def __init__(self, rules: RuleSet[Any], options: Options, cast: Cast, seed: str) -> None:
        seats = [who.seat for who in cast.characters if who.seat != MASTER]
        super().__init__(rules, rules.new_game(seats, None, options, seed))
        self._cast, self._dice = cast, Random(seed)

    def play(self) -> None:
        cast, dice = self._cast, self._dice
        abilities = tuple(Ability(name, 2) for name in cast.abilities)
        sheets = (
            Sheet(
                who.name, who.seat, dice.randint(3, 6), dice.randint(3, 6), dice.randint(3, 6), 0, abilities, who.gender
            )
            for who in cast.characters
        )
        self.do(commands.SetSheets(tuple(sheets)))
        self.do(commands.ApprovePairs(tuple(Pair(*each) for each in product(cast.abilities, NATURES))))
        self.do(Begin())
        scenes = iter(dice.sample(cast.scenes, SCENARIOS * SCENES_EACH))
        for title in dice.sample(cast.scenarios, SCENARIOS):
            if self.state.phase == "interlude":
                self.do(commands.OpenScenario(title))
            for _ in range(SCENES_EACH):
                self._play_scene(next(scenes))
            self.do(commands.EndScenario())
        self.do(End())

    def _play_scene(self, name: str) -> None:
        present = [who.name for who in self._dice.sample(self._cast.characters, 3)]
        self.do(commands.OpenScene(name, None, tuple(present), 4))
        scene = self.state.scenes[name]
        for _ in range(MOST_MOVES):
            if scene.round > ROUNDS_EACH or not (awaited := awaited_in(self.state, scene)):
                break
            self.now += timedelta(minutes=20)
            self.do(self._move(self._dice.choice(awaited), present))
        self.do(commands.NoteWound(self._dice.choice(present), self._dice.choice(self._cast.wounds)))
        self.do(commands.CloseScene(name))

    def _move(self, wanted: Awaited, present: list[str]) -> Command:
        dice, seat, name = self._dice, wanted.character.seat, wanted.character.name
        if wanted.step == "declare":
            if dice.random() < 0.2:
                return commands.SkipRound(seat, name)
            nature, against = dice.choice(NATURES), dice.choice([None, *(each for each in present if each != name)])
            return commands.DeclareAction(
                seat, name, commands.Deed(nature, dice.choice(self._cast.deeds[nature]), against)
            )
        if wanted.step == "throw":
            return commands.ThrowSign(seat, name, dice.choice(SIGNS))
        if wanted.step in ("retest", "counter"):
            spend = commands.AskRetest if wanted.step == "retest" else commands.CounterRetest
            is_spent = dice.random() < 0.3
            return spend(seat, name, dice.choice(self._cast.abilities)) if is_spent else commands.PassWindow(seat, name)
        return commands.MoveSceneOn(wanted.place.scene)
