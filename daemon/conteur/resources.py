"""Finds templates and vocabularies: those that are shipped, and those that another package brings."""

from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from conteur.errors import UserError

_PACKAGE = Path(__file__).resolve().parent


def shipped_folder(name: str) -> Path:
    """`templates` and `config` sit at the top of a checkout, and inside the package in a wheel."""
    in_wheel = _PACKAGE / "shipped" / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parents[1] / name


def installed_rules() -> list[str]:
    return sorted(entry_points(group="conteur.rules").names)


@cache
def outside_rules(name: str) -> Any | None:
    """The rule set of that name, if another package installed it. Its `folder` holds a folder for each language."""
    entry = next(iter(entry_points(group="conteur.rules", name=name)), None)
    if entry is None or entry.module.startswith("conteur."):
        return None
    try:
        rules = entry.load()()
        own_name, folder = rules.name, rules.folder
    except Exception as error:
        raise UserError(f"The rule set {name!r} ({entry.value}) can't be loaded: {error}") from error
    if own_name != name:
        raise UserError(f"The rule set {own_name!r} is installed as {name!r}. Give its entry point the same name.")
    if not (isinstance(folder, Path) and folder.is_dir()):
        raise UserError(f"The `folder` of the rule set {name!r} must be the Path of a folder, not {folder!r}.")
    return rules
