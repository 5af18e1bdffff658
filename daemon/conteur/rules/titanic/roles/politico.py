from conteur.game.commands import Order
from conteur.game.values import Seat
from conteur.rules.titanic.night import Night
from conteur.rules.titanic.roles.role import REDIRECT, Role
from conteur.rules.titanic.state import Ship


class Politico(Role):
    """Sends one voter's next vote to a candidate. He also breaks ties, dead or alive: see day.py."""

    actions = (REDIRECT,)

    def check_targets(self, by: Seat, targets: tuple[Seat, ...], ship: Ship) -> str | None:
        return "self" if targets[0] == by else None

    def is_void(self, targets: tuple[Seat, ...], ship: Ship) -> bool:
        # The dead vote too, so only the candidate has to be alive.
        return targets[-1] not in ship.alive

    def act(self, order: Order, night: Night) -> None:
        voter, candidate = order.targets
        if order.by not in night.killed:
            night.ship.redirect = (voter, candidate)
