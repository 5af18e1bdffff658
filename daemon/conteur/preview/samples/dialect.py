"""What Challenges answers to a message that it can't take as it is."""

from collections.abc import Iterator
from typing import get_args

from conteur.dialects.challenges import events
from conteur.dialects.challenges.intents import Act, Doubt, Intent
from conteur.dialects.challenges.sheets.flaws import Flaw
from conteur.dialects.challenges.storyteller import events as hers
from conteur.game.events import Event
from conteur.game.values import MASTER
from conteur.preview.cast import NOW
from conteur.preview.samples.city import TIMED_STEPS, Samples
from conteur.preview.samples.common import BOTH, literals
from conteur.rules.challenges.records import Awaited


def to_a_player(city: Samples) -> Iterator[Event]:
    to, name, scene = city.to, city.one.name, city.place.scene
    for awaited in ((), tuple(Awaited(city.place, city.one, step, NOW, city.duel) for step in TIMED_STEPS)):
        yield from (events.AnswerLapsed(to, awaited), events.NoMoveNoted(to, awaited), events.PlayerHelp(to, awaited))
        yield from (events.ReadingsDeclined(to, awaited), events.TalkWithheld(to, awaited))
    yield events.PartNotNoted(to, scene)
    acts = (Act(city.text, "physical", city.other.name, "rock"),)
    options = tuple(
        Intent(name, kind, scene, acts, ability=city.ability, sign="rock") for kind in literals(Intent, "kind")
    )
    for doubt in get_args(Doubt):
        for some in ((), options[:1], options):
            yield events.MoveUnclear(to, name, doubt, some, abilities=city.gauges)


def to_the_storyteller(city: Samples) -> Iterator[Event]:
    names = (city.one.name, city.other.name)
    yield from (hers.StorytellerHelp(MASTER), hers.NotConfirmed(MASTER))
    yield from (hers.ConfirmationWanted(MASTER, flag, not flag, (city.place.scene,), names) for flag in BOTH)
    yield from (hers.WhichMeant(MASTER, "?", what, names) for what in literals(hers.WhichMeant, "what"))
    flaws = tuple(Flaw(cause, names[0], "social", "x") for cause in literals(Flaw, "cause"))
    for cause in literals(hers.LineRefused, "cause"):
        yield hers.LineRefused(MASTER, 2, "?", cause, "sheet", "?", names, flaws if cause == "broken_sheet" else ())
