"""A sheet as it was written, whether in a file or a message, and the checks that need no game."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz.distance import DamerauLevenshtein

from conteur.dialects.challenges.sheets.flaws import BrokenSheet, Cause, Flaw, shown
from conteur.dialects.challenges.sheets.words import GENDERS, LEVELS, key_of, meaning, sheet_words
from conteur.reading.words import visible
from conteur.rules.challenges.sheets import HIGHEST_NUMBER, LONGEST_NAME, Gender

Field = tuple[str, str]
"""A label and its number, both as written. Either may be empty."""

_WHOLE = re.compile(
    r"""(?:'|=")?\+?([0-9]{1,12})(?:[.,]0*)?(?: ?(?:pts?|points?|puntos?|traits?|rasgos?))?"?""", re.IGNORECASE
)
_DOTS = re.compile("[●•]+[○◦]*|[○◦]+")
_NUMBER_IN_A_LIST = re.compile(
    r"(?<![^\s:=(])[x×]?([-−+]?[0-9]+(?:[.,/][0-9]+)?)(?: ?(?:pts?|points?|puntos?)\b)?(?![^\s).!])|([●•]+[○◦]*)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[;|\n]|(?<![0-9]),|,(?![0-9])|\s/\s|(?<=[0-9])[/.-](?=\s*[^\W\d])")
_AROUND_A_LABEL = " :=()-–—.!*"


@dataclass(frozen=True)
class Entry:
    name: str
    player: str | None
    """As written."""
    levels: Mapping[str, int]
    """Those of `LEVELS` that were given."""
    abilities: Mapping[str, int]
    gender: Gender | None = None


def tidy(written: str) -> str:
    return " ".join(unicodedata.normalize("NFC", visible(written)).split())


def fields_in(text: str) -> Iterator[Field]:
    """Of "physique 4, Armes à feu : 1", with or without its commas, or of "4 en physique, 3 en social"."""
    for piece in map(tidy, _SEPARATOR.split(text)):
        numbers = [found[1] or found[2] for found in _NUMBER_IN_A_LIST.finditer(piece)]
        labels = [label.strip(_AROUND_A_LABEL) for label in _NUMBER_IN_A_LIST.split(piece)[::3]]
        if numbers and not labels[0] and labels[-1]:
            labels = [re.sub(r"(?i)^(en|de|in) | (et|and|y)$", "", label) for label in labels[1:]]
        elif glued := re.fullmatch(r"([^\W\d_]{3,})([0-9]{1,2})", piece):
            labels, numbers = [glued[1]], [glued[2]]
        for label, number in zip(labels, [*numbers, ""], strict=False):
            # "compétences : Bagarre 2" and "et Bagarre 2"
            label = re.sub(r"(?i)^(?:(?:comp[ée]tences?|abilities|skills|habilidades) ?:|(?:et|and|y) ) *", "", label)
            if label or number:
                yield label, number


def build_entry(name: str, player: str, fields: Iterable[Field], own_words: Path | None) -> Entry:
    name, levels, abilities, seen = tidy(name), dict[str, int](), dict[str, int](), set[str]()
    flaws = [] if is_a_name(name) else [Flaw("bad_name" if name else "no_name", shown(name))]
    gender = None
    for label, number in ((tidy(label), tidy(number)) for label, number in fields):
        if (said := _about_gender(label, number, own_words)) is not None:
            gender = GENDERS.get(known := meaning(said, own_words) or "")
            if key_of(said) and known not in GENDERS:
                flaws.append(Flaw("bad_gender", shown(name), value=shown(said)))
            continue
        level = kind if (kind := meaning(label, own_words)) in LEVELS else None
        points = _points(number)
        if not label or not number or _hides_a_level(label, own_words):
            flaws.append(Flaw("no_number", shown(name), value=shown(label or number)))
        elif not level and not _can_be_shown(label):
            flaws.append(Flaw("bad_ability", shown(name), value=shown(label)))
        elif (level or key_of(label)) in seen:
            flaws.append(Flaw("twice", shown(name), level or label))
        elif isinstance(points, str):
            flaws.append(Flaw(points, shown(name), level or label, shown(number)))
        else:
            (levels if level else abilities)[level or label] = points
        seen.add(level or key_of(label))
    for label in abilities:
        if (level := _level_resembling(label, own_words)) and level not in seen:
            flaws.append(Flaw("misspelt", shown(name), level, label))
    if flaws:
        raise BrokenSheet(*flaws)
    return Entry(name, tidy(player) if key_of(player) else None, levels, abilities, gender)


def is_a_name(written: str) -> bool:
    """The marks are those that part names in her commands."""
    return _can_be_shown(written) and not re.search(r"[,;:()]|^#[A-ZÉ¡¿/]+[!?]?$", written)


def is_a_number(written: str) -> bool:
    return _points(tidy(written)) != "not_a_number"


def _about_gender(label: str, value: str, own_words: Path | None) -> str | None:
    """What is said of it in a column or under a key, or else in a list: "genre f", "féminin"."""
    if meaning(label, own_words) == "gender":
        return value
    if value:
        return None
    first, _, rest = key_of(label).partition(" ")
    return rest if meaning(first, own_words) == "gender" else label if meaning(label, own_words) in GENDERS else None


def _hides_a_level(label: str, own_words: Path | None) -> bool:
    """In "mental5 Bagarre 2", there is no ability named "mental5 Bagarre"."""
    return any(meaning(word, own_words) in LEVELS for word in re.findall(r"([^\W\d]+)\W*[0-9]", label))


def _can_be_shown(written: str) -> bool:
    is_printable = all(unicodedata.category(character) not in ("Cc", "Cs") for character in written)
    return is_printable and len(written) <= LONGEST_NAME and any(map(str.isalpha, written))


def _points(written: str) -> int | Cause:
    if written in ("-", "–", "—"):
        # The accounting format's zero.
        return 0
    if re.match(r"[-−–(] ?[0-9]", written):
        return "negative"
    if _DOTS.fullmatch(written):
        points = len(written.rstrip("○◦"))
    elif found := _WHOLE.fullmatch(written):
        points = int(found[1])
    else:
        return "not_a_number"
    return points if points <= HIGHEST_NUMBER else "too_large"


def _level_resembling(label: str, own_words: Path | None) -> str | None:
    """A slip in "célérité" would otherwise make an ability of it, unnoticed."""
    spellings = ((word, level) for word, level in sheet_words(own_words).items() if level in LEVELS and len(word) > 4)
    return next((level for word, level in spellings if DamerauLevenshtein.distance(key_of(label), word) == 1), None)
