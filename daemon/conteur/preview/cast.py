"""The made-up players of each language, and the stage that they stand on."""

import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from conteur.game.marker import parse_marker
from conteur.game.options import Options
from conteur.game.values import MASTER, Seat
from conteur.rules.challenges.sheets import Who
from conteur.story.stage import Person, Stage

NOW = datetime(2026, 3, 26, 21, 0, tzinfo=UTC)
SEATS = ("ana", "bruno", "cris", "dora", "eloy", "fran", "gala", "oscar", "inigo")
"""Those that the sample events speak of. A whole game may seat more."""
TOPIC = "https://forum.example/viewtopic.php?t=7"


@dataclass(frozen=True)
class Cast:
    timezone: str
    people: dict[Seat, Person]
    whisper: str
    arguments: list[str]
    """With {name} for whoever is voted against."""
    characters: list[Who]
    """Of Challenges, like all that follows."""
    scenarios: list[str]
    scenes: list[str]
    abilities: list[str]
    wounds: list[str]
    deeds: dict[str, list[str]]

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.people if seat != MASTER]

    def stage(self, game: str, options: Options, seed: str) -> Stage:
        return Stage(
            game=game,
            zone=options.zone,
            seed=seed,
            people=self.people,
            post_url=lambda post: f"https://forum.example/viewtopic.php?p={post}",
            text_of=lambda _: self.whisper,
            topic_url=TOPIC,
            marker=parse_marker(options.marker),
            argument_in=lambda _: self.arguments[0],
            place_name=options.place_name,
            setting=options.setting,
        )


@cache
def cast_for(language: str) -> Cast:
    written = tomllib.loads(Path(__file__).with_name("casts.toml").read_text("utf-8"))[language]
    people = {seat: Person(**person) for seat, person in written["people"].items()}
    return Cast(**written | {"people": people, "characters": [Who(**each) for each in written["characters"]]})
