"""One night while it is being worked out: what the roles act upon."""

from dataclasses import dataclass, field
from typing import Literal

from conteur.game.commands import Order
from conteur.game.values import Seat
from conteur.rules.titanic.records import Finding
from conteur.rules.titanic.state import Ship


@dataclass
class Night:
    ship: Ship
    orders: dict[Seat, Order]
    """Those that do something: no pass, and none whose target has died."""
    blocked: set[Seat] = field(default_factory=set)
    shielded: set[Seat] = field(default_factory=set)
    killed: set[Seat] = field(default_factory=set)
    seduced: dict[Seat, Seat] = field(default_factory=dict)
    """A killer, and the Stripper who took him."""
    failed: dict[Seat, Literal["saved", "lazaro", "forestalled"]] = field(default_factory=dict)
    findings: list[tuple[Seat, Finding]] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.ship.round

    def role(self, seat: Seat) -> str:
        return self.ship.players[seat].role

    def visits(self, seat: Seat) -> list[Seat]:
        if seat not in self.orders or seat in self.blocked:
            return []
        return [target for target in self.orders[seat].targets if target != seat]

    def visitors(self, seat: Seat) -> list[Seat]:
        return [visitor for visitor in self.ship.players if seat in self.visits(visitor)]

    def tell(self, seat: Seat, finding: Finding) -> None:
        self.findings.append((seat, finding))

    def spy(self, order: Order) -> None:
        (target,) = order.targets
        self.tell(order.by, Finding(self.number, "spy", target, seats=tuple(self.visits(target)[:1])))

    def shoot(self, order: Order) -> None:
        (target,) = order.targets
        if order.by in self.killed:
            self.failed[order.by] = "forestalled"
            self.seduced.pop(order.by, None)
            return
        if target in self.shielded:
            self.failed[order.by] = "saved"
        elif self.role(target) == "sectaria" and self.ship.lazaro:
            self.ship.lazaro = False
            self.failed[order.by] = "lazaro"
        else:
            self.killed.add(target)
        if order.by in self.seduced:
            self.killed.add(self.seduced[order.by])
