"""A French stage for Loups-Garous."""

import re
from functools import cache
from zoneinfo import ZoneInfo

from conteur.story.markup import write
from conteur.story.narrator import Narrator
from conteur.story.stage import Person
from tests.story.tables import stage

PEOPLE = {
    "ana": Person("Anne", "La Meunière", "f"),
    "bruno": Person("Bruno", "Le Bailli", "m"),
    "cris": Person("cris_88"),
    "dora": Person("Éloïse", None, "f"),
    "eloy": Person("Yves", "L'Apothicaire", "m"),
    "fran": Person("Yann", "Père Anselme"),
    "gala": Person("Gaëlle", None, "f"),
    "oscar": Person("Oscar", None, "m"),
    "inigo": Person("Hugo", None, "m"),
    "master": Person("Maëlle"),
}
# Leftovers of a template, the wrong kind of space, a missed contraction or elision.
FLAWS = re.compile(
    r"None|[{}\x00-\x09]| [,.:;?!»]|« |\.\.|\S  |[^\xa0][;!»]|[^\xa0][:?](\s|$)|«[^\xa0]"
    r"|\b(de|à) les? (?!faire|garder|lire)|(?<![-\w])([dD]e|[qQ]ue|[jJ]e|[nN]e|[lL]e) [aeiouéèAEIOUÉ](?!nze)"
)


@cache
def narrator():
    return Narrator("loups-garous", "fr")


def village(**changes):
    usual = {
        "game": "Pleine lune",
        "zone": ZoneInfo("Europe/Paris"),
        "people": PEOPLE,
        "text_of": lambda _: "Méfie-toi.",
    }
    return stage(**usual | changes)


def told(event, markup="plain", **changes):
    return write(narrator().tell(event, village(**changes)), markup)


def assert_finished(text):
    assert len(text) > 15
    assert FLAWS.findall(text) == [], text
