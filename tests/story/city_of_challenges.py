"""A French stage for Challenges."""

from functools import cache
from zoneinfo import ZoneInfo

from conteur.game.values import MASTER
from conteur.story.markup import write
from conteur.story.narrator import Narrator
from conteur.story.stage import Person
from tests.story.tables import stage

PEOPLE = {"ana": Person("Anne"), "luc": Person("Luc"), MASTER: Person("Maëlle")}


@cache
def narrator():
    return Narrator("challenges", "fr")


def city(**changes):
    return stage(**{"game": "Nuits blanches", "zone": ZoneInfo("Europe/Paris"), "people": PEOPLE} | changes)


def told(event, markup="plain", **changes):
    return write(narrator().tell(event, city(**changes)), markup)
