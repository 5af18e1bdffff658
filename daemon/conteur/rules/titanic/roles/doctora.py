from conteur.game.commands import Order
from conteur.game.values import Seat
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.roles.role import PROTECT, Role
from conteur.rules.titanic.state import Ship


class Doctora(Role):
    """Nobody can kill her patient that night. She can't pick the same one two nights running."""

    actions = (PROTECT,)

    def check_targets(self, by: Seat, targets: tuple[Seat, ...], ship: Ship) -> str | None:
        return super().check_targets(by, targets, ship) or ("same_target" if ship.last_protected in targets else None)

    def act(self, order: Order, night: Night) -> None:
        night.shielded.update(order.targets)

    def end_night(self, seat: Seat, night: Night) -> None:
        order = night.orders.get(seat)
        night.ship.last_protected = order.targets[0] if order else None
