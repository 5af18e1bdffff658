"""Places where only some seats may read and write."""

from dataclasses import dataclass

from conteur.game.values import Seat, Value

WAITING_ROOM = "waiting"
"""For those who are enrolled, until the deal. It is the daemon's, whatever the rule set."""


@dataclass(frozen=True)
class Room(Value):
    name: str
    seats: tuple[Seat, ...]
    """Who may enter now."""
    takes_orders: bool = False
    is_shared: bool = False
    """Several players talk in it. Where it has no forum, the daemon relays what they say."""
