from conteur.game.commands import Order
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.roles.role import KILL, Role
from conteur.rules.titanic.state import Ship


class Justiciera(Role):
    """Has two bullets. One is spent even if its target is saved."""

    actions = (KILL,)

    def check_action(self, action: str, ship: Ship) -> str | None:
        return None if ship.bullets else "no_bullets"

    def act(self, order: Order, night: Night) -> None:
        night.ship.bullets -= 1
        night.shoot(order)
