"""The shape of a board's links, as the configuration gives it: `showthread.php?t={topic}&page={page}`."""

import re

from conteur.errors import UserError

_PLACE = re.compile(r"\{(\w*)\}")


class LinkPattern:
    """`*` stands for what a link may hold and need not, such as a title."""

    def __init__(self, name: str, written: str, places: set[str]) -> None:
        self._written = written.removeprefix("/")
        if set(_PLACE.findall(written.partition("#")[0])) != places or set(_PLACE.findall(written)) != places:
            wanted = " and ".join(f"{{{place}}}" for place in sorted(places))
            raise UserError(f"{name} must hold {wanted} before any #, and nothing else in braces.")
        if "://" in written:
            raise UserError(f"Write {name} without the board's address, as in showthread.php?t={{topic}}.")
        # A board may add parameters, or give them in another order.
        path, *parameters = re.split(r"[?&;]", self._written.partition("#")[0])
        self._pieces = [_piece("/", path), *(_piece("[?&;]", parameter) for parameter in parameters)]

    def filled(self, **numbers: object) -> str:
        return _PLACE.sub(lambda place: str(numbers[place[1]]), self._written.replace("*", ""))

    def numbers_in(self, url: str) -> dict[str, str]:
        """Empty for a link of another shape."""
        numbers: dict[str, str] = {}
        for pattern, places in self._pieces:
            if (found := pattern.search(url)) is None:
                return {}
            numbers |= {place: str(int(number)) for place, number in zip(places, found.groups(), strict=True)}
        return numbers


def _piece(before: str, written: str) -> tuple[re.Pattern[str], list[str]]:
    texts = (re.escape(text).replace(r"\*", "[^/?&#]{0,300}?") for text in _PLACE.split(written)[::2])
    return re.compile(before + "([0-9]{1,18})(?![0-9])".join(texts)), _PLACE.findall(written)
