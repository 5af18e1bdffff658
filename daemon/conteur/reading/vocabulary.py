"""The words that players use, loaded from `config/vocabulary/LANGUAGE/`. `common.toml` explains each list."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import product
from typing import Any, Literal

from conteur.errors import UserError
from conteur.reading.words import Phrases, fold
from conteur.resources import shipped_folder

Gender = Literal["f", "m"]


class Kind(StrEnum):
    """What a word or phrase does in a sentence."""

    # The lists under [words].
    TO = auto()
    OF = auto()
    ARTICLE = auto()
    DETERMINER = auto()
    THAT = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    BECAUSE = auto()
    INSTEAD_OF = auto()
    NOT = auto()
    IF = auto()
    DOUBT = auto()
    HEARSAY = auto()
    MAY_I = auto()
    CORRECTION = auto()
    NOW = auto()
    EARLIER = auto()
    LATER = auto()
    INTENT = auto()
    ME = auto()
    MYSELF = auto()
    HIM = auto()
    HIMSELF = auto()
    NOBODY = auto()
    GREETING = auto()
    COURTESY = auto()
    FILLER = auto()
    STATUS = auto()
    I_AM = auto()
    WITHDRAWAL = auto()
    TABLE_TALK = auto()
    ORDINARY = auto()
    # The forms of an action's verbs.
    FIRM = auto()
    LOOSE = auto()
    DONE = auto()
    REPORTED = auto()
    # The rest is not listed as such.
    ROLE = auto()
    NAME = auto()
    UNKNOWN = auto()
    MARK = auto()


VOTE = "vote"
ANY_ACTION = "any"
"""Stands for whatever the sender's role does: "elijo a Ana"."""


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    actions: frozenset[str] = frozenset()
    """Those that a verb may stand for, or that a role has."""


@dataclass(frozen=True)
class Vocabulary:
    meanings: Phrases[Meaning]
    role_names: Phrases[str]
    role_actions: frozenset[str]
    diminutives: Mapping[str, list[str]]
    colour_tags: tuple[str, ...]
    object_markers: frozenset[str]
    text_leads: Phrases[str]
    game_labels: Phrases[str]
    yes: Phrases[str]
    """Each phrase gives the name of its list under [yes]."""
    introduction: Phrases[str]
    """Each phrase gives the name of its list under [introduction]."""


@cache
def load_vocabulary(language: str, rules: str) -> Vocabulary:
    common, own = _read(language, "common"), _read(language, rules)
    try:
        return _build(common, own)
    except (KeyError, ValueError, TypeError, AttributeError) as error:
        raise UserError(
            f"config/vocabulary/{language}/: common.toml or {rules}.toml has a missing or unknown list ({error})."
        ) from error


def _read(language: str, name: str) -> dict[str, Any]:
    shown = f"config/vocabulary/{language}/{name}.toml"
    path = shipped_folder("config") / "vocabulary" / language / f"{name}.toml"
    if not re.fullmatch(r"[\w-]+", language + name) or not path.is_file():
        raise UserError(f"There is no vocabulary {shown}. Check the language and the rule set, or add that file.")
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise UserError(f"{shown} is not valid TOML in UTF-8: {error}") from error


def _build(common: dict[str, Any], own: dict[str, Any]) -> Vocabulary:
    roles = own["roles"]
    role_meanings = [
        (f"{article} {name}", Meaning(Kind.ROLE, frozenset(role["actions"])))
        for role in roles.values()
        for name in role["names"]
        for article in ("", *common["words"]["article"])
    ]
    words = [(phrase, Meaning(Kind(kind))) for file in (own, common) for phrase, kind in _listed(file.get("words", {}))]
    return Vocabulary(
        meanings=Phrases([*_verbs(common, own), *words, *role_meanings]),
        role_names=Phrases((name, key) for key, role in roles.items() for name in role["names"]),
        role_actions=frozenset(action for role in roles.values() for action in role["actions"]),
        diminutives=common["diminutives"],
        colour_tags=tuple(common["colour_tags"]),
        object_markers=frozenset(map(fold, common["object_markers"])),
        text_leads=Phrases(_listed({"lead": common["text_leads"] + own.get("text_leads", [])})),
        game_labels=Phrases(_listed({"label": common["game_labels"]})),
        yes=Phrases(_listed(common["yes"])),
        introduction=Phrases(_listed(common["introduction"])),
    )


def _verbs(*files: dict[str, Any]) -> list[tuple[str, Meaning]]:
    actions_of: dict[tuple[Kind, str], set[str]] = {}
    for file in files:
        for action, forms in file["actions"].items():
            for phrase, form in _listed(forms):
                actions_of.setdefault((Kind(form), phrase), set()).add(action)
    # Typed without its accent, a verb is more likely an order than a report.
    in_order = sorted(actions_of, key=lambda entry: list(Kind).index(entry[0]))
    return [(phrase, Meaning(kind, frozenset(actions_of[kind, phrase]))) for kind, phrase in in_order]


def _listed(lists: Mapping[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Each phrase with the name of its list. "(me|) guardo (la|mi) bala" stands for four phrases."""
    for name, patterns in lists.items():
        for pattern in patterns:
            choices = [piece.split("|") for piece in re.split(r"[()]", pattern)]
            for pieces in product(*choices):
                yield " ".join("".join(pieces).split()), name
