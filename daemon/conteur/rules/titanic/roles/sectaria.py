from conteur.game.commands import Order
from conteur.game.values import Seat
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.roles.role import BLOCK, KILL, SPY, Role
from conteur.rules.titanic.state import Ship


class Sectaria(Role):
    """Kills on one parity of nights, and spies or blocks on the other. Her first order fixes which."""

    actions = (KILL, SPY, BLOCK)

    def check_action(self, action: str, ship: Ship) -> str | None:
        if ship.kills_on_odd_nights is None:
            return None
        killing_night = ship.kills_on_odd_nights == (ship.coming_night.number % 2 == 1)
        if killing_night == (action == KILL.name):
            return None
        return "must_kill" if killing_night else "must_not_kill"

    def act(self, order: Order, night: Night) -> None:
        if order.action == KILL.name:
            night.shoot(order)
        elif order.action == SPY.name:
            night.spy(order)
        elif night.role(order.targets[0]) != "stripper":
            night.blocked.update(order.targets)

    def end_night(self, seat: Seat, night: Night) -> None:
        order = night.orders.get(seat)
        if order and night.ship.kills_on_odd_nights is None:
            night.ship.kills_on_odd_nights = (order.action == KILL.name) == (night.number % 2 == 1)
