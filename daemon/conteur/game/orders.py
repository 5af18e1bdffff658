"""What makes a night order malformed or late, under any rules."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from conteur.game.actions import Action
from conteur.game.cards import PardonOffered
from conteur.game.commands import Order
from conteur.game.events import Event
from conteur.game.match import Match
from conteur.game.receipts import OrderRefused
from conteur.game.values import RuleError, Turn

JUST_MISSED = timedelta(minutes=2)
"""An order sent this soon after a night was meant for that night, not for the next."""


def check_shape(order: Order, actions: Iterable[Action]) -> None:
    """A malformed order is stopped on arrival: kept, it would stop the whole night from closing."""
    for action in actions:
        lacks_text = action.takes_text and order.text is None
        if action.name == order.action and (not action.fits(len(order.targets)) or lacks_text):
            raise RuleError(f"{action.usage}.")


def missed_last_night(match: Match, order: Order) -> bool:
    """Also true until the chapter is up: its sender can't have known that a new round had begun."""
    if match.night_closed_at is None:
        return False
    opened_at = match.ballot.opened_at
    return opened_at is None or order.sent_at < max(opened_at, match.night_closed_at + JUST_MISSED)


def refuse_as_late(match: Match, order: Order, missed: Turn, closed_at: datetime | None) -> list[Event]:
    in_time = closed_at is not None and order.sent_at <= closed_at
    reason = "seen_late" if in_time else "late"
    events: list[Event] = [OrderRefused(order.by, order, reason, match.standing_order(order.by), missed, closed_at)]
    if in_time:
        cards = [card for card in match.cards_of(order.by) if card.timer == missed.name]
        events += [PardonOffered(card, order.sent_at, order.by in match.alive) for card in cards]
    return events
