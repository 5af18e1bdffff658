"""One night while it is being worked out: all that an author sees of a game."""

from collections import Counter

from conteur.game.commands import Order
from conteur.game.events import PrivateEvent, PublicEvent
from conteur.game.lots import draw
from conteur.game.plain.orders import is_void
from conteur.game.plain.state import Town
from conteur.game.values import Seat


class Night:
    def __init__(self, town: Town) -> None:
        self.number = town.round
        self.roles = {seat: town.players[seat].role for seat in town.alive}
        """Of those who were alive at nightfall."""
        self.killed: set[Seat] = set()
        self.told: list[PrivateEvent | PublicEvent] = []
        self._seed = town.seed
        self._orders = [
            order for seat in town.alive if (order := town.standing_order(seat)) and not is_void(town, order)
        ]

    def orders(self, action: str) -> list[Order]:
        """In the order of the seats. Each names only the living."""
        return [order for order in self._orders if order.action == action]

    def most_named(self, action: str) -> Seat | None:
        """The target of most orders for this action. Lots settle a tie."""
        named = Counter(target for order in self.orders(action) for target in order.targets)
        leaders = [seat for seat, times in named.items() if times == max(named.values())]
        return draw(self._seed, f"{action}-{self.number}", leaders) if leaders else None

    def kill(self, seat: Seat) -> None:
        """He dies at dawn, so his own order still counts."""
        self.killed.add(seat)

    def tell(self, event: PrivateEvent | PublicEvent) -> None:
        self.told.append(event)
