"""All that a rule set from another package imports. It is public, and stays as docs/rule-sets.md describes it."""

from conteur.game.actions import Action
from conteur.game.events import PrivateEvent, PublicEvent
from conteur.game.plain.night import Night
from conteur.game.plain.rules import NightAndDay
from conteur.game.plain.state import Role
from conteur.game.values import Seat

__all__ = ["Action", "Night", "NightAndDay", "PrivateEvent", "PublicEvent", "Role", "Seat"]
