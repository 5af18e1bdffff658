"""Which roles a table plays with."""

from collections.abc import Sequence

from conteur.game.cast import check_roles, padded
from conteur.game.values import RuleError
from conteur.phrases import Phrase
from conteur.rules.titanic.roles import ROLES

SPECIAL = [role for role in ROLES if role not in ("pasajero", "asesino")]
"""A small table drops them from the end."""


def usual_cast(players: int) -> list[str]:
    return fill_cast(SPECIAL[:players], players)


def fill_cast(roles: Sequence[str], players: int) -> list[str]:
    """Checks a cast, and gives the seats that are left to passengers."""
    check_roles(roles, (*SPECIAL, "pasajero"), repeatable=["pasajero"])
    if players < 2:
        raise RuleError(Phrase("A game needs at least two players."))
    if "sectaria" not in roles:
        raise RuleError(Phrase("The cast needs a {role}.", role="sectaria"))
    return padded(roles, players, "pasajero")
