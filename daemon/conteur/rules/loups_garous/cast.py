"""The roles, and which of them a table plays with."""

from collections.abc import Iterable, Sequence

from conteur.game.actions import CANCEL, PASS, Action
from conteur.game.cast import check_roles, padded
from conteur.game.values import RuleError
from conteur.phrases import Phrase

DEVOUR = Action("devour", is_vote=True)
HEAL = Action("heal", target_is_optional=True)
POISON = Action("poison")
SEE = Action("see")
SILENCE = Action("silence", is_for_tomorrow=True)
PROTECT = Action("protect")
LINK = Action("link", targets=2, in_any_order=True, is_final=True)
ACTIONS = (DEVOUR, HEAL, POISON, SEE, SILENCE, PROTECT, LINK, PASS, CANCEL)

WOLF, VILLAGER = "loup-garou", "villageois"
ROLES: dict[str, tuple[Action, ...]] = {
    WOLF: (DEVOUR,),
    "voyante": (SEE, PASS),
    "sorciere": (HEAL, POISON, PASS),
    "salvateur": (PROTECT, PASS),
    "cupidon": (LINK,),
    "institutrice": (SILENCE, PASS),
    "ange": (),
    "idiot": (),
    "tavernier": (),
    VILLAGER: (),
}
SPECIAL = [role for role in ROLES if role not in (WOLF, VILLAGER)]
"""A small table drops them from the end."""


def usual_cast(players: int, given: Iterable[str] = ()) -> list[str]:
    """One wolf in four, then the special roles, around those that the game master has handed out."""
    cast = list(given)
    wolves = [WOLF] * (max(1, players // 4) - cast.count(WOLF))
    wanted = [*wolves, *(role for role in SPECIAL if role not in cast)]
    return fill_cast(cast + wanted[: max(0, players - len(cast))], players)


def check_names(roles: Sequence[str]) -> None:
    check_roles(roles, list(ROLES), repeatable=(WOLF, VILLAGER))


def fill_cast(roles: Sequence[str], players: int) -> list[str]:
    """Checks a cast, and gives the seats that are left to villagers."""
    check_names(roles)
    if players < 3:
        raise RuleError(Phrase("A game needs at least three players."))
    cast = padded(roles, players, VILLAGER)
    if WOLF not in cast:
        raise RuleError(Phrase("The cast needs a {role}.", role=WOLF))
    if cast.count(WOLF) == players:
        raise RuleError(Phrase("The cast has only wolves, who would have won before the first night."))
    return cast


def imbalance(cast: Sequence[str]) -> list[Phrase]:
    wolves, players = cast.count(WOLF), len(cast)
    pack = Phrase("{count} wolf|{count} wolves", count=wolves)
    facts = {"pack": pack, "players": players, "usual": max(1, players // 4)}
    if 3 * wolves > players:
        return [
            Phrase(
                "With {pack} among {players} players, the village has little chance. The usual number is {usual}.",
                **facts,
            )
        ]
    if 8 * wolves <= players and cast:
        return [
            Phrase(
                "With {pack} among {players} players, the wolves have little chance. The usual number is {usual}.",
                **facts,
            )
        ]
    return []
