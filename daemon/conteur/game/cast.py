"""Checks the list of roles that a game master asks for."""

from collections import Counter
from collections.abc import Sequence

from conteur.game.values import RuleError
from conteur.phrases import Phrase


def check_roles(roles: Sequence[str], known: Sequence[str], repeatable: Sequence[str]) -> None:
    for role, count in Counter(roles).items():
        if role not in known:
            raise RuleError(
                Phrase("'{role}' is not a role that can be dealt. The roles are {known}.", role=role, known=list(known))
            )
        if count > 1 and role not in repeatable:
            raise RuleError(
                Phrase(
                    "The cast has {role} {times} times. Only {roles} may be repeated.",
                    role=role,
                    times=count,
                    roles=list(repeatable),
                )
            )


def padded(roles: Sequence[str], players: int, plain_role: str) -> list[str]:
    if len(roles) > players:
        raise RuleError(
            Phrase(
                "The cast has {roles} roles for {players} players. Drop {extra}.",
                roles=len(roles),
                players=players,
                extra=len(roles) - players,
            )
        )
    return [*roles, *[plain_role] * (players - len(roles))]
