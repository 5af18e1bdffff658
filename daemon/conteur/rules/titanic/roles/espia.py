from conteur.game.commands import Order
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.roles.role import SPY, Role


class Espia(Role):
    """Learns whom one player visits: only the first, if there are several."""

    actions = (SPY,)

    def act(self, order: Order, night: Night) -> None:
        night.spy(order)
