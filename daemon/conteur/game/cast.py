"""Checks the list of roles that a game master asks for."""

from collections import Counter
from collections.abc import Sequence

from conteur.game.values import RuleError


def check_roles(roles: Sequence[str], known: Sequence[str], repeatable: Sequence[str]) -> None:
    for role, count in Counter(roles).items():
        if role not in known:
            raise RuleError(f"{role!r} is not a role that can be dealt. The roles are {', '.join(known)}.")
        if count > 1 and role not in repeatable:
            raise RuleError(f"The cast has {role} {count} times. Only {' and '.join(repeatable)} may be repeated.")


def padded(roles: Sequence[str], players: int, plain_role: str) -> list[str]:
    if len(roles) > players:
        raise RuleError(f"The cast has {len(roles)} roles for {players} players. Drop {len(roles) - players}.")
    return [*roles, *[plain_role] * (players - len(roles))]
