"""A stage for Challenges."""

from functools import cache
from zoneinfo import ZoneInfo

from conteur.game.values import MASTER
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from conteur.story.stage import Person
from tests.story.tables import stage

LANGUAGES = ("fr", "en", "es")
PEOPLE = {"ana": Person("Anne"), "luc": Person("Luc"), MASTER: Person("Maëlle")}


@cache
def narrator(language="fr"):
    return Narrator("challenges", language)


def city(**changes):
    return stage(**{"game": "Nuits blanches", "zone": ZoneInfo("Europe/Paris"), "people": PEOPLE} | changes)


def told(event, markup="plain", language="fr", **changes):
    return write(narrator(language).tell(event, city(**changes)), markup)
