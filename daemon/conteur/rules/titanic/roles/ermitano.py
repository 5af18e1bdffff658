from conteur.game.commands import Order
from conteur.game.values import Seat
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.records import Finding
from conteur.rules.titanic.roles.role import WATCH, Role


class Ermitano(Role):
    """Learns the names of one player's other visitors and, unblockably, the roles of his own."""

    actions = (WATCH,)

    def act(self, order: Order, night: Night) -> None:
        (target,) = order.targets
        others = tuple(visitor for visitor in night.visitors(target) if visitor != order.by)
        night.tell(order.by, Finding(night.number, "watch", target, seats=others))

    def end_night(self, seat: Seat, night: Night) -> None:
        # Sorted, because the order of the seats would hint at who holds each role.
        roles = sorted(night.role(visitor) for visitor in night.visitors(seat))
        night.tell(seat, Finding(night.number, "visitors", roles=tuple(roles)))
