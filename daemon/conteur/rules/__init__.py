"""The rule sets. Each is found through the `conteur.rules` entry point, as an outsider's would be."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from conteur.errors import UserError
from conteur.game.ruleset import RuleSet
from conteur.phrases import Phrase
from conteur.resources import installed_rules as installed_rules
from conteur.resources import outside_rules


@cache
def find_rules(name: str) -> RuleSet[Any]:
    installed = entry_points(group="conteur.rules")
    if name not in installed.names:
        raise UserError(
            Phrase("There is no rule set named '{name}'. Installed: {rules}.", name=name, rules=installed_rules())
        )
    rules: RuleSet[Any] = outside_rules(name) or installed[name].load()()
    return rules
