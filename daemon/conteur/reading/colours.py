"""Judges a CSS colour as a reader's eye would."""

import colorsys
from enum import Enum, auto
from functools import lru_cache

from tinycss2.color4 import parse_color

_LONGEST_VALUE = 80
_INHERITING = {"", "inherit", "unset", "currentcolor"}


class Shade(Enum):
    RED = auto()
    NEARLY_RED = auto()
    """Pink, orange or brown: no vote, though perhaps meant as one."""
    OTHER = auto()
    INVISIBLE = auto()
    UNKNOWN = auto()
    """No browser knows the value, so the text keeps the colour around it."""


@lru_cache(maxsize=512)
def shade_of(value: str) -> Shade | None:
    """None for a value that asks for the colour around it."""
    if value.lower() in _INHERITING:
        return None
    try:
        colour = parse_color(value) if len(value) <= _LONGEST_VALUE else None
        if colour is None or isinstance(colour, str):
            return Shade.OTHER if value.lower() == "initial" else Shade.UNKNOWN
        channels = [min(1.0, max(0.0, channel or 0.0)) for channel in colour.to("srgb").coordinates]
    except (NotImplementedError, ValueError, ArithmeticError):
        return Shade.UNKNOWN
    if colour.alpha < 0.2:
        return Shade.INVISIBLE
    # A translucent red on a light page looks pink.
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(1 - colour.alpha * (1 - channel) for channel in channels))
    degrees_from_red = 360 * min(hue, 1 - hue)
    # 15.1 takes in #FF4000 of phpBB's palette and leaves out `orangered`.
    if degrees_from_red <= 15.1 and saturation >= 0.62 and brightness >= 0.45:
        return Shade.RED
    if degrees_from_red <= 45 and saturation >= 0.2 and brightness >= 0.2:
        return Shade.NEARLY_RED
    return Shade.OTHER
