"""Who may enter which private room."""

from conteur.game.rooms import Room
from conteur.game.values import Seat
from conteur.rules.loups_garous.cast import ROLES, WOLF
from conteur.rules.loups_garous.state import Village

LOVERS = "amoureux"
NEEDS = {
    "loups": WOLF,
    "sorciere": "sorciere",
    "voyante": "voyante",
    "institutrice": "institutrice",
    "salvateur": "salvateur",
    "cupidon": "cupidon",
    LOVERS: "cupidon",
    "tavernier": "tavernier",
}
"""Each room, and the role without which a game has no use for it."""


def room_of(role: str) -> str | None:
    return next((room for room, needed in NEEDS.items() if needed == role), None)


def rooms(village: Village) -> tuple[Room, ...]:
    cast = village.cast
    return tuple(
        Room(name, _members(village, name), bool(ROLES[role]) and name != LOVERS, is_shared=name in ("loups", LOVERS))
        for name, role in NEEDS.items()
        if role in cast
    )


def _members(village: Village, room: str) -> tuple[Seat, ...]:
    is_spent = {"sorciere": not village.potions, "cupidon": bool(village.link or village.couple)}
    if village.phase in ("lobby", "over") or is_spent.get(room):
        return ()
    if room == LOVERS:
        return tuple(seat for seat in village.alive if seat in village.lovers)
    return village.living(NEEDS[room])
