"""A character whose player has written: where he stands, and the names that his words are read against."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TypeVar

from conteur.dialects import Setting
from conteur.game.values import MASTER
from conteur.reading.challenges import Move, UnclearMove, read_move
from conteur.reading.challenges.gist import Gist
from conteur.reading.challenges.markers import Words
from conteur.reading.challenges.reader import likeliest_terms
from conteur.reading.challenges.scenes import SceneMention, find_scene, short_names
from conteur.reading.names import Roster
from conteur.rules.challenges import queries
from conteur.rules.challenges.records import Awaited, Step, Use
from conteur.rules.challenges.sheets import Character
from conteur.rules.challenges.state import Action, Chronicle, Scene

T = TypeVar("T")
USES: tuple[Use, ...] = ("retest", "counter")


@dataclass(frozen=True)
class Speaker:
    state: Chronicle
    character: Character
    setting: Setting
    sent_at: datetime
    _gists: dict[str, Gist] = field(default_factory=dict, init=False, compare=False)

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def words(self) -> Words:
        return Words(self.setting.own_words)

    @cached_property
    def roster(self) -> Roster:
        names = {name: short_names(name, self.words) for name in (self.name, *self.state.characters)}
        for name, character in self.state.characters.items():
            names[name] += self.setting.names.get(character.seat, ()) if character.seat != MASTER else ()
        return Roster(names, self.setting.own_words)

    @property
    def abilities(self) -> list[str]:
        return list(self.character.sheet.points)

    def read(self, text: str) -> Move | UnclearMove | None:
        return read_move(text, self.roster, self.abilities, self.name, self.setting.own_words)

    def gist(self, text: str) -> Gist:
        if text not in self._gists:
            versions = likeliest_terms(text, self.roster, self.abilities, self.name, self.setting.own_words)
            self._gists[text] = Gist(versions[0])
        return self._gists[text]

    def scene_in(self, text: str) -> SceneMention | None:
        """A scene that he is not in counts only as a label, so that he is told so."""
        own = find_scene(text, [scene.name for scene in self.scenes()], self.words)
        if (own and own.is_label) or len(self.scenes()) == len(self.state.scenes):
            return own
        other = find_scene(text, list(self.state.scenes), self.words)
        return other if other and other.is_label else own

    def scenes(self, named: str | None = None) -> list[Scene]:
        """His quick challenges too."""
        return [each for each in queries.scenes_of(self.state, self.name, quick=True) if named in (None, each.name)]

    def lasting_scenes(self, named: str | None = None) -> list[Scene]:
        return [scene for scene in self.scenes(named) if not scene.place.quick]

    @cached_property
    def awaited(self) -> tuple[Awaited, ...]:
        return tuple(queries.awaited_from(self.state, self.name))

    def awaited_in(self, *steps: Step, named: str | None = None) -> list[Scene]:
        names = {each.place.scene for each in self.awaited if each.step in steps}
        return [scene for scene in self.scenes(named) if scene.name in names]

    def challenges(self, named: str | None = None) -> list[Scene]:
        """The scenes in which he is a side of the challenge at hand."""
        return [scene for scene in self.scenes(named) if scene.challenge and scene.challenge.side_of(self.name)]

    def has_asked(self, scene: Scene) -> bool:
        return scene.has_request_of(self.name)

    def next_throw(self, scene: Scene) -> Action | None:
        """The action that a sign of his would be for."""
        challenge = scene.challenge
        if challenge and (side := challenge.side_of(self.name)):
            has_asked = challenge.asked is not None and challenge.asked.side == side
            if challenge.stage != "retest" or has_asked:
                return challenge.action
        return next((action for action in scene.planned if action.actor == self.name), None)

    def usable(self, scene: Scene, use: Use) -> list[str]:
        gauges = queries.usable_abilities(self.character, scene.challenge, use) if scene.challenge else ()
        return [gauge.name for gauge in gauges]

    def others(self, named: str | None = None) -> list[str]:
        """Those who share a scene with him, or else the players'. He may have yet to meet the storyteller's."""
        names = [name for scene in self.lasting_scenes(named) for name in scene.cast]
        names = names or [name for name, each in self.state.characters.items() if not queries.is_hers(each)]
        return [name for name in dict.fromkeys(names) if name != self.name]

    @property
    def may_face_the_storyteller(self) -> bool:
        """She throws for her characters, and may fix the sign of a difficulty."""
        return bool(self.character.signs) or any(
            scene.difficulty is not None
            or any(queries.is_hers(self.state.characters[name]) for name in scene.cast)
            or any(action.actor == self.name and action.defender is None for action in scene.actions)
            or scene.cast == [self.name]
            for scene in self.scenes()
        )


def known(value: str | None, among: tuple[T, ...]) -> T | None:
    """A reader's word for a sign or a nature, as the rules' type."""
    return next((each for each in among if each == value), None)
