"""Made-up games and events, each with the stage that it is told on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from conteur.errors import UserError
from conteur.game.events import Event, Settled
from conteur.game.ruleset import RuleSet
from conteur.preview.cast import Cast, cast_for
from conteur.preview.chronicle import RandomChronicle
from conteur.preview.hidden_roles import RandomTable
from conteur.preview.samples import samples_of
from conteur.service.config.loading import house_options
from conteur.story.narrator import template_name
from conteur.story.scenes import Repertoire
from conteur.story.stage import Stage
from conteur.story.theme import OUTLINES

GAMES_SAMPLED = 4


@dataclass(frozen=True)
class Showing:
    stage: Stage
    events: list[Event]


class Preview:
    def __init__(self, rules: RuleSet[Any], house: dict[str, Any], markup: str = "plain") -> None:
        self.rules, self._markup = rules, markup
        self.language = house_options(rules.name, house).language or rules.language
        self.cast: Cast = cast_for(self.language)
        self._options = house_options(rules.name, {"timezone": self.cast.timezone, **house})

    def games(self, seed: int, count: int) -> Iterator[Showing]:
        """In a row at one table: tell each before taking the next, which avoids its scenes."""
        told = Repertoire()
        for number in range(count):
            told = Repertoire(last_game=told.this_game)
            yield self._game(number + 1, str(seed + number), told)

    def made_up(self, seed: int) -> Showing:
        return Showing(self._stage(1, str(seed)), samples_of(self.rules, self.cast))

    def samples(self, seed: int) -> list[Showing]:
        """By template: the made-up events, or else those that a few games give."""
        made_up = self.made_up(seed)
        names = {template_name(type(event)) for event in made_up.events}
        played = [
            Showing(game.stage, [event for event in game.events if template_name(type(event)) not in names])
            for game in self.games(seed, GAMES_SAMPLED)
        ]
        return [made_up, *played]

    def _game(self, number: int, seed: str, told: Repertoire) -> Showing:
        players = RandomChronicle if self.rules.name == "challenges" else RandomTable
        game = players(self.rules, self._options, self.cast, seed)
        game.play()
        stage = replace(
            self._stage(number, seed), repertoire=lambda: told, argument_in=lambda post: game.arguments.get(post, "")
        )
        return Showing(stage, [event for event in game.events if not isinstance(event, Settled)])

    def _stage(self, number: int, seed: str) -> Stage:
        return replace(self.cast.stage(f"{self.rules.name}-{number}", self._options, seed), markup=self._markup)


def short_name(event: Event) -> str:
    return template_name(type(event)).removesuffix(".j2")


def named(written: str, names: list[str]) -> str:
    """The one of `names` that is meant, with or without its folder and its ending."""
    wanted = written.strip().lower().replace("\\", "/").removesuffix(".j2")
    found = [wanted] if wanted in names else [name for name in names if name.endswith(f"/{wanted}")]
    # `chapter` is the post, and not its outline.
    found = [name for name in found if not name.startswith(OUTLINES)] or found
    if len(found) > 1:
        raise UserError(f"Which one: {' or '.join(found)}?")
    if not found:
        by_end = {name.rpartition("/")[2]: name for name in names}
        near = get_close_matches(wanted.rpartition("/")[2], by_end, n=1)
        hint = f"Did you mean {by_end[near[0]]}?" if near else "--list shows them all."
        raise UserError(f"There is no template named {written!r}. {hint}")
    return found[0]
