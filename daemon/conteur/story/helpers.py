"""What templates can call. None of it knows a word of any language."""

import dataclasses
import unicodedata
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any

from babel.dates import format_datetime, get_timezone_location
from babel.lists import format_list

from conteur.game.lots import shuffled
from conteur.game.values import Seat, Words
from conteur.story import markup
from conteur.story.budget import weighed
from conteur.story.choices import choice_word
from conteur.story.memory import close_calls, grudges
from conteur.story.stage import Person, Stage
from conteur.story.telling import story

LOCALES = {"en": "en_GB"}


def folded(text: str) -> str:
    """Without styles, case or accents, for grammar that depends on how a name begins."""
    letters = unicodedata.normalize("NFD", markup.unmarked(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


FILTERS: dict[str, Callable[..., str]] = {
    "bold": markup.bold,
    "italic": markup.italic,
    "quote": markup.quote,
    "link": markup.link,
    "story": story,
    "folded": folded,
    "upper_first": upper_first,
}


def made_inert(value: Any) -> Any:
    """A copy of an event in which no string, however deep, can carry a style."""
    if isinstance(value, str):
        return markup.inert(value)
    if isinstance(value, tuple | list):
        return tuple(made_inert(item) for item in value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = {field.name: made_inert(getattr(value, field.name)) for field in dataclasses.fields(value)}
        return dataclasses.replace(value, **fields)
    return value


def public_helpers(stage: Stage, language: str) -> dict[str, Any]:
    """Closures, not methods: the sandbox then has no path back to the stage."""

    def date(moment: datetime, pattern: str) -> str:
        return format_datetime(moment, pattern, tzinfo=stage.zone, locale=LOCALES.get(language, language))

    def city() -> str:
        """Empty for a zone that is only an offset."""
        if "/" not in stage.zone.key or stage.zone.key.startswith("Etc/"):
            return ""
        return get_timezone_location(stage.zone, language, return_city=True)

    def zone(moment: datetime) -> str:
        offset = _utc_offset(moment.astimezone(stage.zone).utcoffset() or timedelta())
        return ", ".join(filter(None, (city(), offset)))

    def babel_list(items: Iterable[str], either: bool = False) -> str:
        return format_list(weighed(list(items)), "or" if either else "standard", LOCALES.get(language, language))

    def by_lot(purpose: str, seats: Iterable[Seat]) -> list[Seat]:
        return shuffled(stage.seed, f"cast {purpose}", weighed(list(seats)))

    return {
        "game": _one_line(stage.game),
        "people": {seat: _inert_person(person) for seat, person in stage.people.items()},
        "topic_url": markup.inert(stage.topic_url),
        "marker": made_inert(stage.marker),
        # Tags are left to the editor's buttons: an example that was kept inert would not work once copied.
        "bold_is_starred": stage.marker.kind == "bold" and stage.markup == "markdown",
        "post_url": lambda post: markup.inert(stage.post_url(post)),
        "date": date,
        "city": city,
        "zone": zone,
        "grudges": grudges,
        "close_calls": close_calls,
        "argument_in": lambda post: _one_line(stage.argument_in(post)) if post else "",
        "place_name": _one_line(stage.place_name or ""),
        "setting": _one_line(stage.setting or ""),
        "babel_list": babel_list,
        "by_lot": by_lot,
        "choice_word": lambda name: choice_word(name, language),
    }


def private_helpers(stage: Stage) -> dict[str, Any]:
    def text_of(words: Words) -> str:
        return markup.inert(stage.text_of(words.id))

    return {"text_of": text_of, "room_urls": {room: markup.inert(url) for room, url in stage.room_urls.items()}}


def _utc_offset(offset: timedelta) -> str:
    if not offset:
        return "UTC"
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    return f"UTC{'+' if offset > timedelta() else '-'}{hours}" + (f":{minutes:02}" if minutes else "")


def _inert_person(person: Person) -> Person:
    character, replaces = (_one_line(text or "") or None for text in (person.character, person.replaces))
    return Person(_one_line(person.name), character, person.gender, replaces)


def _one_line(text: str) -> str:
    return " ".join(markup.inert(text).split())
