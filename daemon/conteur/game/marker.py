"""How players set their vote apart from the rest of a post."""

import re
from dataclasses import dataclass
from typing import Literal

COLOURS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink", "brown")
_HEXADECIMAL = re.compile(r"#(?:[0-9a-f]{3}){1,2}")
_LONGEST_PREFIX = 30


@dataclass(frozen=True)
class Marker:
    kind: Literal["colour", "bold", "prefix"]
    value: str
    """What `parse_marker` reads back: "red", "#0080ff", "bold", "##vote"."""


RED = Marker("colour", "red")
BOLD = Marker("bold", "bold")


def parse_marker(written: str) -> Marker:
    text = " ".join(written.split())
    lowered = text.lower()
    if lowered == BOLD.value:
        return BOLD
    if lowered in COLOURS or (_HEXADECIMAL.fullmatch(lowered) and not _is_grey(lowered)):
        return Marker("colour", lowered)
    if _is_a_prefix(text):
        return Marker("prefix", text)
    raise ValueError(
        f"that is no way to mark a vote. Choose a colour ({', '.join(COLOURS)}, or #RRGGBB but no grey), "
        'bold, or a prefix with a sign in it, such as "##vote" or "VOTE:".'
    )


def _is_grey(hexadecimal: str) -> bool:
    """Black, white and grey have no hue, and ordinary text is one of them."""
    digits = hexadecimal[1:] if len(hexadecimal) == len("#rrggbb") else "".join(2 * each for each in hexadecimal[1:])
    channels = bytes.fromhex(digits)
    return max(channels) - min(channels) < 0x30


def _is_a_prefix(text: str) -> bool:
    """A plain word or a "#ff00" is more likely a misspelt colour, which would count nobody's vote."""
    has_a_sign = not text.replace(" ", "").isalnum()
    return 0 < len(text) <= _LONGEST_PREFIX and has_a_sign and not re.fullmatch(r"#[0-9a-fA-F]*|.*\d.*", text)
