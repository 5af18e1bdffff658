"""Judges a CSS colour as a reader's eye would."""

import colorsys
import math
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tinycss2.color4 import parse_color

_LONGEST_VALUE = 80
_INHERITING = {"", "inherit", "unset", "currentcolor"}
_NEARLY = 45
"""In degrees of hue."""
_UNSEEN_DIFFERENCE = 0.05


class Shade(Enum):
    MARKED = auto()
    """The colour that votes are written in."""
    NEARLY = auto()
    """Pink, orange or brown for red: no vote, though perhaps meant as one."""
    OTHER = auto()
    INVISIBLE = auto()
    UNKNOWN = auto()
    """No browser knows the value, so the text keeps the colour around it."""


class _Colour(NamedTuple):
    hue: float
    saturation: float
    brightness: float
    alpha: float


class _Family(NamedTuple):
    """All that people call by one name."""

    hue: float
    spread: float
    least_saturation: float
    least_brightness: float

    def holds(self, colour: _Colour) -> bool:
        is_vivid = colour.saturation >= self.least_saturation and colour.brightness >= self.least_brightness
        return is_vivid and _apart(colour.hue, self.hue) <= self.spread


# The first family that holds a colour has it: pink gets the reds that are too pale, brown the oranges too dark.
_FAMILIES = {
    # 15.1 takes in #FF4000 of phpBB's palette and leaves out `orangered`.
    "red": _Family(0, 15.1, 0.62, 0.45),
    "orange": _Family(30, 15, 0.5, 0.7),
    "yellow": _Family(57, 12, 0.4, 0.7),
    "green": _Family(117, 48, 0.35, 0.25),
    "cyan": _Family(180, 15, 0.35, 0.4),
    "blue": _Family(225, 30, 0.35, 0.35),
    "purple": _Family(283, 28, 0.3, 0.3),
    "pink": _Family(340, 30, 0.2, 0.7),
    "brown": _Family(27, 18, 0.35, 0.2),
}


@lru_cache(maxsize=512)
def shade_of(value: str, marker: str | None = "red") -> Shade | None:
    """None for a value that asks for the colour around it. `marker` is None where votes have no colour."""
    if value.lower() in _INHERITING:
        return None
    colour = _parse(value)
    if colour is None:
        return Shade.OTHER if value.lower() == "initial" else Shade.UNKNOWN
    if colour.alpha < 0.2:
        return Shade.INVISIBLE
    if marker is None or (wanted := _parse(marker)) is None:
        return Shade.OTHER
    family = marker if marker in _FAMILIES else _family_of(wanted)
    if (family and family == _family_of(colour)) or (marker not in _FAMILIES and _look_alike(colour, wanted)):
        return Shade.MARKED
    is_near = _apart(colour.hue, _FAMILIES[family].hue if family else wanted.hue) <= _NEARLY
    return Shade.NEARLY if is_near and colour.saturation >= 0.2 and colour.brightness >= 0.2 else Shade.OTHER


def is_same_colour(one: str, other: str) -> bool:
    """So nearly that text in one can't be seen on the other."""
    first, second = _parse(one), _parse(other)
    if first is None or second is None:
        return False
    channels = (colorsys.hsv_to_rgb(each.hue / 360, each.saturation, each.brightness) for each in (first, second))
    return math.dist(*channels) <= _UNSEEN_DIFFERENCE


@lru_cache(maxsize=512)
def _parse(value: str) -> _Colour | None:
    try:
        colour = parse_color(value) if 0 < len(value) <= _LONGEST_VALUE else None
        if colour is None or isinstance(colour, str):
            return None
        channels = [min(1.0, max(0.0, channel or 0.0)) for channel in colour.to("srgb").coordinates]
    except (NotImplementedError, ValueError, ArithmeticError, IndexError):
        return None
    # A translucent red on a light page looks pink.
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(1 - colour.alpha * (1 - channel) for channel in channels))
    return _Colour(360 * hue, saturation, brightness, colour.alpha)


def _family_of(colour: _Colour) -> str | None:
    return next((name for name, family in _FAMILIES.items() if family.holds(colour)), None)


def _look_alike(colour: _Colour, wanted: _Colour) -> bool:
    """For a marker that lies on the border of two families, or in none."""
    unlike = max(abs(colour.saturation - wanted.saturation), abs(colour.brightness - wanted.brightness))
    return _apart(colour.hue, wanted.hue) <= 10 and unlike <= 0.15


def _apart(hue: float, other: float) -> float:
    return min(abs(hue - other), 360 - abs(hue - other))
