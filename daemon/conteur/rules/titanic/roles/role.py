"""What a role is. By itself, this is a passenger: no action at all."""

from conteur.game.actions import Action
from conteur.game.commands import Order
from conteur.game.values import Seat
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.state import Ship

BLOCK = Action("block")
SPY = Action("spy")
WATCH = Action("watch")
PROTECT = Action("protect")
WHISPER = Action("whisper", takes_text=True)
KILL = Action("kill")
REDIRECT = Action("redirect", targets=2)
TIEBREAK = Action("tiebreak")
ANSWER = Action("answer", targets=0, takes_text=True)


class Role:
    actions: tuple[Action, ...] = ()

    def check_action(self, action: str, ship: Ship) -> str | None:
        """Why one of the role's actions is not open for the coming night. Only what the player knows may count."""
        return None

    def check_targets(self, by: Seat, targets: tuple[Seat, ...], ship: Ship) -> str | None:
        """Why these targets are closed to him. Whether they are alive is asked of `is_void`."""
        return "self" if by in targets else None

    def is_void(self, targets: tuple[Seat, ...], ship: Ship) -> bool:
        return any(target not in ship.alive for target in targets)

    def act(self, order: Order, night: Night) -> None:
        """Called in the order of priority, unless the player is blocked."""

    def end_night(self, seat: Seat, night: Night) -> None:
        """Called for a player who began the night alive, whatever he did or suffered."""
