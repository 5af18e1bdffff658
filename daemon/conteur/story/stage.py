"""What the story knows of a game, besides the event that it tells."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo

from conteur.game.marker import RED, Marker
from conteur.game.values import Seat
from conteur.story.scenes import Repertoire


@dataclass(frozen=True)
class Person:
    name: str
    """The account's name, which is what players vote with."""
    character: str | None = None
    gender: Literal["f", "m"] | None = None
    replaces: str | None = None
    """The account that held the seat before."""


@dataclass(frozen=True)
class Stage:
    game: str
    zone: ZoneInfo
    seed: str
    """The story's own. The game's would let a choice of scene hint at a lot."""
    people: Mapping[Seat, Person]
    post_url: Callable[[str], str]
    text_of: Callable[[int], str]
    """The text behind a `Words` id. Public templates never get it."""
    topic_url: str
    marker: Marker = RED
    markup: str = "bbcode"
    room_urls: Mapping[str, str] = field(default_factory=dict)
    """The topics of the rooms that have a forum. Public templates never get them."""
    repertoire: Callable[[], Repertoire] = field(default_factory=lambda: cache(Repertoire))
    """The same one at each call. Most texts have no scene, and never ask for it."""
    argument_in: Callable[[str], str] = lambda _post: ""
    """A line that the story may quote from a vote's post, if it has one."""
    place_name: str | None = None
    """What the game master calls the ship, the village or the city."""
    setting: str | None = None
    """Her own words on where and when it all happens."""
