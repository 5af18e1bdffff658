"""Tells every sample and many games, and notes what fails and which scenes were asked for."""

import dataclasses
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from conteur.game.events import Event, PublicEvent
from conteur.preview.check.facts import facts_left_out
from conteur.preview.check.sources import scene_of
from conteur.preview.samples.common import DAY, NIGHT
from conteur.preview.showing import Preview
from conteur.rules import find_rules
from conteur.rules.challenges.sheets import Gender, Who
from conteur.story.budget import one_rendering
from conteur.story.failures import TemplateFailure, explained
from conteur.story.narrator import Narrator, template_name
from conteur.story.rendering import Rendering
from conteur.story.scenes import Repertoire, Variant
from conteur.story.stage import Stage
from conteur.story.theme import SCENES, Theme

GENDERS: tuple[Gender | None, ...] = ("f", "m", None)
GAMES = 24


class Trial(Narrator):
    def __init__(self, rules: str, language: str, folder: Path | None) -> None:
        super().__init__(rules, language, folder)
        self._shipped = Narrator(rules, language, plain=True)
        self._preview = Preview(find_rules(rules), {"language": language})
        self.failures: list[TemplateFailure] = []
        self.texts = 0
        self.names = {"scene"}
        """All that some template was given."""
        self.scenes = set(filter(None, map(scene_of, self.theme.list_templates())))
        self.scenes_tried: set[str] = set()
        self._first_asked: dict[str, tuple[Event, Stage]] = {}
        self._given: dict[str, deque[dict[str, Any]]] = {}
        """What each scene got the last times, which are one in each gender."""
        self._broken: set[str] = set()

    @property
    def scenes_reached(self) -> set[str]:
        return set(self._first_asked)

    def run(self) -> None:
        made_up = self._preview.made_up(1)
        for turn in (None, DAY, NIGHT) if self._preview.rules.deals_roles else (None,):
            with self._noting():
                self.subject(made_up.stage, turn)
        for event in made_up.events:
            self._tell_in_each_gender(event, made_up.stage)
            self._compare_facts(event, made_up.stage)
        sampled = {type(event) for event in made_up.events}
        for number, game in enumerate(self._preview.games(1, GAMES)):
            for event in game.events:
                if type(event) not in sampled:
                    self._tell_in_each_gender(event, game.stage)
                    sampled.add(type(event))
                elif number == 0 or (isinstance(event, PublicEvent) and not event.running_post):
                    self._try(event, game.stage)
                if number == 0:
                    self._compare_facts(event, game.stage)
            if self.scenes <= self.scenes_reached and number > 1:
                break
        for event, stage in {id(asked[0]): asked for asked in self._first_asked.values()}.values():
            self._tell_in_each_gender(event, stage)
        self.scenes_tried |= self.scenes_reached
        shipped = Theme(self.theme.rules, self.theme.language)
        for scene in sorted(self.scenes - self.scenes_reached):
            self._try_rare(scene, shipped)

    def note(self, scene: str, context: dict[str, Any]) -> None:
        self._first_asked.setdefault(scene, self._telling)
        self._given.setdefault(scene, deque(maxlen=len(GENDERS))).append(context)

    def _try_rare(self, scene: str, shipped: Theme) -> None:
        """No game came to it, so it borrows what another scene was given, if that suits the shipped file."""
        main, failure = f"{SCENES}{scene}.j2", None
        for contexts in self._given.values():
            if shipped.path(main) and _failure_of(shipped, [main], contexts):
                continue
            if not (failure := _failure_of(self.theme, self.theme.files_of_scene(scene), contexts)):
                self.scenes_tried.add(scene)
                return
        if failure and shipped.path(main):
            self.failures.append(failure)

    def _tell_in_each_gender(self, event: Event, stage: Stage) -> None:
        for gender in GENDERS:
            people = {seat: replace(person, gender=gender) for seat, person in stage.people.items()}
            dressed = replace(stage, people=people)
            if gender == "f":
                dressed = replace(dressed, place_name="Avalon", setting=self._preview.cast.whisper)
            self._try(_in_gender(event, gender), dressed)

    def _try(self, event: Event, stage: Stage) -> None:
        self._telling = event, stage
        self.texts += 1
        with self._noting(template_name(type(event))):
            self.tell(event, stage)
            if isinstance(event, PublicEvent):
                self._shipped.tell(event, stage)

    def _compare_facts(self, event: Event, stage: Stage) -> None:
        name, theme = template_name(type(event)), self.theme
        if theme.own and isinstance(event, PublicEvent) and name not in self._broken:
            self._telling = event, stage
            with self._noting():
                if lost := dict.fromkeys(
                    facts_left_out(self, self._shipped, event, replace(stage, repertoire=Repertoire))
                ):
                    self._broken.add(name)
                    cause = f"the plain facts must follow the story, and they lack {', '.join(lost)}"
                    raise TemplateFailure(theme.compile(name), None, cause)

    @contextmanager
    def _noting(self, name: str = "") -> Iterator[None]:
        try:
            yield
        except TemplateFailure as failure:
            self._broken.add(name)
            self.failures.append(TemplateFailure(failure.file, failure.line, failure.cause))

    def _rendering(self, theme: Theme, stage: Stage, context: dict[str, Any], is_public: bool) -> Rendering:
        self.names.update(context)
        return _Watched(self, theme, stage, context, is_public)


class _Watched(Rendering):
    def __init__(self, trial: Trial, theme: Theme, stage: Stage, context: dict[str, Any], is_public: bool) -> None:
        super().__init__(theme, stage, context, is_public)
        self._trial = trial

    def variants(self, scene: str, given: dict[str, Any]) -> list[Variant]:
        self._trial.note(scene, self.context | given)
        return super().variants(scene, given)


def _failure_of(theme: Theme, names: list[str], contexts: Iterable[dict[str, Any]]) -> TemplateFailure | None:
    for name, context in product(names, contexts):
        try:
            with one_rendering():
                theme.template(name).render(context)
        except Exception as error:
            return explained(error, theme.path(name) or theme.home)
    return None


def _in_gender(value: Any, gender: Gender | None) -> Any:
    """In Challenges, a character's gender is in the event."""
    if isinstance(value, Who):
        return replace(value, gender=gender)
    if isinstance(value, tuple):
        return tuple(_in_gender(each, gender) for each in value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{each.name: _in_gender(getattr(value, each.name), gender) for each in dataclasses.fields(value)}
        )
    return value
