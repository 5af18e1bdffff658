"""Whether a chapter that the game master has rewritten still gives the plain facts."""

import dataclasses
import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from conteur.game.events import PublicEvent
from conteur.story.markup import unmarked
from conteur.story.narrator import Narrator
from conteur.story.stage import Stage
from conteur.story.telling import Telling


def facts_left_out(hers: Narrator, shipped: Narrator, event: PublicEvent, stage: Stage) -> Iterator[str]:
    """She may word them as she likes: whatever changes the shipped facts must change hers."""
    if not isinstance(shipped.tell_in_parts(event, stage), Telling):
        return
    ours, own = _facts(shipped, event, stage), _facts(hers, event, stage)
    if any(_names(ours, person.name) and not _names(own, person.name) for person in stage.people.values()):
        yield "some players' names"
    for what, other in _variations(event):
        if _facts(shipped, other, stage) != ours and _facts(hers, other, stage) == own:
            yield what


def _variations(event: PublicEvent) -> Iterator[tuple[str, PublicEvent]]:
    for field in dataclasses.fields(event):
        value = getattr(event, field.name)
        if isinstance(value, datetime):
            yield "the deadline", dataclasses.replace(event, **{field.name: value + timedelta(hours=25)})
        elif field.name == "deaths" and len({death.role for death in value}) > 1:
            swapped = tuple(dataclasses.replace(death, role=value[0].role) for death in value)
            yield "the roles of the dead", dataclasses.replace(event, **{field.name: swapped})
        # An event may carry the house options too, where `cards` is a word.
        elif isinstance(getattr(value, "cards", None), tuple):
            yield "the cards", dataclasses.replace(event, **{field.name: dataclasses.replace(value, cards=())})


def _facts(narrator: Narrator, event: PublicEvent, stage: Stage) -> str:
    """All that stands when she writes the story herself."""
    told = narrator.tell_in_parts(event, stage)
    return unmarked(f"{told.heading.text}\n{told.facts.text}" if isinstance(told, Telling) else told.text)


def _names(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) is not None
