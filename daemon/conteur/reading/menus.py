"""What each role of a rule set can order, from `config/vocabulary/actions.toml` or its own package."""

from dataclasses import dataclass
from functools import cache

from conteur.errors import UserError
from conteur.files import read_table
from conteur.game.actions import CANCEL, PASS, Action, Menu
from conteur.reading.words import folded_words
from conteur.resources import installed_rules, outside_rules, shipped_folder


@dataclass(frozen=True)
class Cast:
    language: str
    """The one that the rule set was written in."""
    actions: tuple[Action, ...]
    roles: dict[str, list[str]]


def menu_for(rules: str, role: str) -> Menu:
    cast = cast_of(rules)
    own = next((own for key, own in cast.roles.items() if folded_words(key) == folded_words(role)), None)
    if own is None:
        raise UserError(f'{rules} has no role "{role}". Choose one of: {", ".join(cast.roles)}.')
    aimed = [action for action in own if action != PASS.name]
    return Menu((*cast.actions, PASS, CANCEL), frozenset(own), aimed[0] if len(aimed) == 1 else None)


def cast_of(rules: str) -> Cast:
    cast = find_cast(rules)
    if cast is None:
        choices = ", ".join(name for name in dict.fromkeys([*casts(), *installed_rules()]) if find_cast(name))
        raise UserError(f'There are no orders for a rule set "{rules}". Choose one of: {choices}.')
    return cast


def find_cast(rules: str) -> Cast | None:
    """A rule set that has a dialect may have none."""
    if rules in casts():
        return casts()[rules]
    outside = outside_rules(rules)
    if outside is None or not hasattr(outside, "orders_by_role"):
        return None
    aimed = tuple(action for action in outside.actions if action not in (PASS, CANCEL))
    return Cast(outside.language, aimed, outside.orders_by_role)


@cache
def casts() -> dict[str, Cast]:
    return {
        rules: Cast(
            table["language"], tuple(Action(name, **shape) for name, shape in table["actions"].items()), table["roles"]
        )
        for rules, table in read_table(shipped_folder("config") / "vocabulary" / "actions.toml").items()
    }
