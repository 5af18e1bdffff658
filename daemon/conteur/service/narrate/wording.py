"""Names, roles and orders as the game master reads them, and what a rule set adds for her."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from conteur.game.commands import Order
from conteur.game.events import Event, MasterEvent
from conteur.game.ruleset import State
from conteur.game.values import Seat, Turn
from conteur.phrases import Phrase
from conteur.service.actions.finding import turn_title
from conteur.service.narrate.narration import Narration
from conteur.service.table import Table
from conteur.story.markup import Draft, unmarked


@dataclass(frozen=True)
class Named(MasterEvent):
    """Never sent: it borrows the rule set's own words for a role or an order."""

    role: str | None = None
    order: Order | None = None


class Wording:
    def __init__(self, table: Table, state: State | None = None) -> None:
        self.table, self._state = table, state
        self._names = {holder.seat: holder.name for holder in table.game.seats}

    @cached_property
    def _narration(self) -> Narration:
        return self.table.narration(self._state)

    def draft(self, event: Event) -> Draft:
        return self._narration.narrator.tell(event, self._narration.stage)

    def name(self, seat: Seat) -> str:
        return self._names.get(seat, self.table.game.master_name)

    def role(self, role: str) -> str:
        return unmarked(self.draft(Named(role=role)).text)

    def order(self, order: Order) -> str:
        deed = unmarked(self.draft(Named(order=order)).text)
        return f"{deed} («{self._narration.stage.text_of(order.text.id)}»)" if order.text else deed

    def turn(self, turn: Turn) -> Phrase:
        """Where scenes run side by side there are no turns, and a timer's name means nothing to her."""
        return turn_title(turn) if self.table.rules.deals_roles else Phrase("the wait in a scene")


def own_part(table: Table, name: str) -> Any:
    """The function of this name in the rule set's `handover` module. It need have neither."""
    package = import_module(type(table.rules).__module__)
    module = f"{package.__name__}.handover"
    return getattr(import_module(module), name, None) if hasattr(package, "__path__") and find_spec(module) else None


def card_title(kind: str) -> Phrase:
    return Phrase("for not voting") if kind == "abstention" else Phrase("for sending no order")
