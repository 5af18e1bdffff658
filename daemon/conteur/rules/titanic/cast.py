"""Which roles a table plays with."""

from collections import Counter
from collections.abc import Sequence

from conteur.game.values import RuleError
from conteur.rules.titanic.roles import ROLES

SPECIAL = [role for role in ROLES if role not in ("pasajero", "asesino")]
"""A small table drops them from the end."""


def usual_cast(players: int) -> list[str]:
    return fill_cast(SPECIAL[:players], players)


def fill_cast(roles: Sequence[str], players: int) -> list[str]:
    """Checks a cast, and gives the seats that are left to passengers."""
    for role, count in Counter(roles).items():
        if role not in (*SPECIAL, "pasajero"):
            raise RuleError(f"{role!r} is not a role that can be dealt. The roles are {', '.join(SPECIAL)}, pasajero.")
        if count > 1 and role != "pasajero":
            raise RuleError(f"The cast has {role} {count} times. Only pasajero may be repeated.")
    if players < 2:
        raise RuleError("A game needs at least two players.")
    if "sectaria" not in roles:
        raise RuleError("The cast needs a sectaria.")
    if len(roles) > players:
        raise RuleError(f"The cast has {len(roles)} roles for {players} players. Drop {len(roles) - players}.")
    return [*roles, *["pasajero"] * (players - len(roles))]
