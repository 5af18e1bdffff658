from conteur.game.commands import Order
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.roles.role import KILL, Role
from conteur.rules.titanic.state import Ship


class Asesino(Role):
    """What the Híbrido becomes, one turn after the Sectaria's death. He kills every night."""

    actions = (KILL,)

    def act(self, order: Order, night: Night) -> None:
        night.shoot(order)


class Hibrido(Asesino):
    """Does nothing until then. Orders are taken by day, so he may give his first on the day that he sits out."""

    def check_action(self, action: str, ship: Ship) -> str | None:
        turns = ship.turns_since_sectaria_died(ship.coming_night)
        return None if turns is not None and turns >= 2 else "not_yet"
