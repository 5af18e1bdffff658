"""Made-up events, with every reason and outcome that changes a wording."""

from typing import Any

from conteur.game.events import Event
from conteur.game.ruleset import RuleSet
from conteur.preview.cast import Cast
from conteur.preview.samples import city, titanic, village
from conteur.rules.challenges.records import Place


def samples_of(rules: RuleSet[Any], cast: Cast) -> list[Event]:
    if rules.name == "titanic":
        return titanic.every_event(cast.whisper)
    if rules.name == "loups-garous":
        return village.every_event(cast.whisper)
    if rules.name == "challenges":
        one, other, *_ = cast.characters
        samples = city.Samples(one, other, Place(cast.scenes[0]), cast.deeds["physical"][0], cast.abilities[0])
        return [*samples.all(), *samples.stories()]
    return []
