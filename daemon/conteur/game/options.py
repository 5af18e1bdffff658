"""House options: the base that each rule set extends, and the types that people write them in."""

import re
import unicodedata
from datetime import time, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from conteur.game.marker import parse_marker

_SECONDS = {"d": 86400, "h": 3600, "min": 60, "m": 60, "s": 1}
_PART = r"(\d{1,9})\s*(d|h|min|m|s)\s*"
_LONGEST = timedelta(days=3650)


def parse_duration(written: object) -> timedelta:
    if isinstance(written, timedelta):
        return written
    text = str(written).strip().lower()
    if not re.fullmatch(f"(?:{_PART})+", text):
        raise ValueError('write a length with its unit, such as "48h", "30m", "1h30m" or "2d"')
    seconds = sum(int(amount) * _SECONDS[unit] for amount, unit in re.findall(_PART, text))
    if seconds > _LONGEST.total_seconds():
        raise ValueError(f'write a length of "{_LONGEST.days}d" at most')
    return timedelta(seconds=seconds)


def _above_zero(length: timedelta) -> timedelta:
    if not length:
        raise ValueError('write a length above zero, such as "30m"')
    return length


def parse_hour(written: object) -> time:
    match = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(?::00)?", str(written).strip())
    if not match:
        raise ValueError('write an hour from "00:00" to "23:59"')
    return time(int(match[1]), int(match[2]))


def known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError('write a time zone such as "Europe/Madrid" or "America/Mexico_City"') from None
    return name


def _as_one_line(written: object) -> object:
    """A line break or a control character is a space, and the length is counted after that."""
    if not isinstance(written, str):
        return written
    return " ".join("".join(" " if unicodedata.category(each) == "Cc" else each for each in written).split())


Duration = Annotated[
    timedelta, BeforeValidator(parse_duration), PlainSerializer(lambda length: f"{length.total_seconds():.0f}s")
]
Length = Annotated[Duration, AfterValidator(_above_zero)]
Hour = Annotated[time, BeforeValidator(parse_hour)]
ZoneName = Annotated[str, AfterValidator(known_zone)]


class Strict(BaseModel):
    """A misspelt key is an error, and no error repeats what was written: it could be a password."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, str_strip_whitespace=True)


class Options(Strict):
    timezone: ZoneName = "UTC"
    """The table's wall clock: every hour that it is told is in this zone."""
    marker: Annotated[str, AfterValidator(lambda written: parse_marker(written).value)] = "red"
    """What makes a vote: a colour, "bold", or a prefix such as "##vote". A board with no colours starts from "bold"."""
    closes_at: Hour | None = None
    """The hour at which turns of whole days close. If none, each runs for its exact length."""
    language: Literal["en", "es", "fr"] | None = None
    """The language of all that the bot writes. If none, the rule set's own."""
    place_name: Annotated[str, Field(max_length=60), BeforeValidator(_as_one_line)] | None = None
    """What the story calls the ship, the village or the city."""
    setting: Annotated[str, Field(max_length=600), BeforeValidator(_as_one_line)] | None = None
    """The game master's own words on where and when it all happens, which open the story."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def __deepcopy__(self, memo: object = None) -> "Options":
        return self
