"""Loads `config/vocabulary/LANGUAGE/challenges.toml`. The French file explains each list."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import product
from math import prod
from pathlib import Path

from conteur.errors import UserError
from conteur.files import read_table
from conteur.reading.words import Phrases, fold
from conteur.resources import shipped_folder

SIGNS = ("rock", "paper", "scissors")
NATURES = ("physical", "social", "mental")
JOINERS = "'’‘`´-‐‑"
"""Between two letters these count as a space, as people leave them out."""
MAY_CORRECT = "may correct"
SUBJECT = "subject"
MAY_BE_NOW = "may be now"
FOR_THE_RETEST = "for the retest"
_FILE = "challenges.toml"
_MOST_PHRASES_IN_A_PATTERN = 5000


class Kind(StrEnum):
    # The lists under [words].
    ORDINARY = auto()
    THROW = auto()
    TAKE = auto()
    SWAP = auto()
    ODD_SIGN = auto()
    ACTION = auto()
    DECLARE = auto()
    DEED = auto()
    BODY = auto()
    RETEST = auto()
    COUNTER = auto()
    AGAINST = auto()
    SPEND = auto()
    KEEP = auto()
    PASS = auto()
    GIVE_UP = auto()
    OUTCOME = auto()
    CANCEL = auto()
    ME = auto()
    MY = auto()
    OTHER = auto()
    HIM = auto()
    THEIR = auto()
    ARTICLE = auto()
    DETERMINER = auto()
    OF = auto()
    TO = auto()
    WITH = auto()
    BESIDE = auto()
    THAT = auto()
    AND = auto()
    OR = auto()
    BUT = auto()
    BECAUSE = auto()
    PURPOSE = auto()
    INSTEAD_OF = auto()
    NOT = auto()
    IF = auto()
    ONLY_IF = auto()
    DOUBT = auto()
    WAIT = auto()
    CORRECTION = auto()
    REPORT = auto()
    QUESTION = auto()
    MAY_I = auto()
    PLEASE = auto()
    COURTESY = auto()
    FILLER = auto()
    # The rest is not listed as such.
    SIGN = auto()
    NATURE = auto()
    ABILITY = auto()
    NAME = auto()
    SENDER = auto()
    NUMBER = auto()
    UNKNOWN = auto()
    MARK = auto()


class Cue(StrEnum):
    """The lists under [cues]. They are looked up apart from the words, and never make a move."""

    YIELDING = auto()
    TALK = auto()
    THANKS = auto()
    ELSEWHERE = auto()


class Marker(StrEnum):
    """The lists under [markers]. They are taken out of a message before its move is read."""

    SHEET = auto()
    HELP = auto()
    NO_RETEST = auto()
    IN_DEFENCE = auto()
    IN_ATTACK = auto()
    NEVER_RETEST = auto()
    NEVER_COUNTER = auto()
    RETEST_AGAIN = auto()
    SKIP = auto()
    QUICK = auto()
    CELERITY = auto()
    NO_CELERITY = auto()
    NEXT_ACTION = auto()
    IN_SCENE = auto()
    IN_ADVANCE = auto()
    THEN = auto()
    OF_SIGNS = auto()
    NOBODY = auto()
    ASIDE = auto()


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    value: str = ""


@dataclass(frozen=True)
class Lexicon:
    meanings: Phrases[Meaning]
    key_words: Mapping[str, Meaning]
    """The single words that are worth recognising through a typo."""
    cues: Phrases[Cue]
    markers: Mapping[Marker, Phrases[Marker]]
    signs: Phrases[str]
    """On their own, so that no longer phrase hides one."""


_LISTS: dict[str, Mapping[str, Meaning | Cue | Marker]] = {
    "signs": {sign: Meaning(Kind.SIGN, sign) for sign in SIGNS},
    "natures": {nature: Meaning(Kind.NATURE, nature) for nature in NATURES},
    "words": {kind.value: Meaning(kind) for kind in list(Kind)[: list(Kind).index(Kind.SIGN)]}
    | {"no": Meaning(Kind.NOT, MAY_CORRECT)}
    | {"i": Meaning(Kind.ME, SUBJECT), "for_the_retest": Meaning(Kind.FILLER, FOR_THE_RETEST)}
    | {"i_have": Meaning(Kind.REPORT, MAY_BE_NOW)},
    "cues": {cue.value: cue for cue in Cue},
    "markers": {marker.value: marker for marker in Marker},
}


@cache
def load_lexicons(extra: Path | None = None) -> tuple[Lexicon, ...]:
    """One for each language. A community's own words come first, so they win over the shipped ones."""
    files: dict[str, list[Path]] = {}
    for folder in filter(None, (extra, shipped_folder("config") / "vocabulary")):
        for path in folder.glob(f"*/{_FILE}"):
            files.setdefault(path.parent.name, []).append(path)
    return tuple(_build(files[language]) for language in sorted(files))


def _build(paths: list[Path]) -> Lexicon:
    listed = [entry for path in paths for entry in _entries(path)]
    entries = [(phrase, meaning) for phrase, meaning in listed if isinstance(meaning, Meaning)]
    key_words = {
        fold(phrase): meaning
        for phrase, meaning in entries
        if meaning.kind in (Kind.SIGN, Kind.NATURE, Kind.RETEST) and phrase.isalpha()
    }
    return Lexicon(
        Phrases(entries),
        key_words,
        Phrases((phrase, cue) for phrase, cue in listed if isinstance(cue, Cue)),
        {marker: Phrases((phrase, marker) for phrase, each in listed if each is marker) for marker in Marker},
        Phrases((phrase, meaning.value) for phrase, meaning in entries if meaning.kind is Kind.SIGN),
    )


def _entries(path: Path) -> Iterator[tuple[str, Meaning | Cue | Marker]]:
    for heading, lists in read_table(path).items():
        if heading not in _LISTS or not isinstance(lists, dict):
            raise UserError(
                f"{path}: {heading} is not known. Put each list under [signs], [natures], [words], [cues] or [markers]."
            )
        for name, patterns in lists.items():
            if name not in _LISTS[heading]:
                raise UserError(f"{path}: [{heading}] has no list {name}. It has: {', '.join(_LISTS[heading])}.")
            if not isinstance(patterns, list) or not all(isinstance(pattern, str) for pattern in patterns):
                raise UserError(f'{path}: {name} must be a list of texts, as in {name} = ["one", "another"].')
            for pattern in patterns:
                yield from ((phrase, _LISTS[heading][name]) for phrase in _phrases(pattern, path))


def _phrases(pattern: str, path: Path) -> Iterator[str]:
    """Spells out the choices: "(je|) (joue|tente)" stands for four phrases, and "ou|sinon" for two."""
    choices = [piece.split("|") for piece in re.split(r"[()]", re.sub(f"[{re.escape(JOINERS)}]", " ", pattern))]
    if prod(map(len, choices)) > _MOST_PHRASES_IN_A_PATTERN:
        raise UserError(f'{path}: "{pattern[:40]}…" stands for too many phrases. Cut it into several.')
    return (" ".join("".join(pieces).split()) for pieces in product(*choices))
