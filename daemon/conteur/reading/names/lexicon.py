"""What is known about names in general, from `config/vocabulary/names.toml`, which explains each list."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from conteur.errors import UserError
from conteur.files import explain, read_table
from conteur.reading.words import folded_words
from conteur.resources import shipped_folder


class _Language(BaseModel):
    model_config = ConfigDict(extra="forbid")

    articles: list[str] = []
    titles: list[str] = []
    indefinite: list[str] = []
    numbered: list[str] = []
    ordinary: list[str] = []
    nobody: list[str] = []
    leads: list[str] = []
    chatter: list[str] = []
    reasons: list[str] = []
    doubts: list[str] = []
    conditions: list[str] = []
    negations: list[str] = []
    choices: list[str] = []
    of: list[str] = []
    owns: list[str] = []
    pet_endings: list[str] = []
    feminine_endings: list[str] = []
    masculine_endings: list[str] = []
    women: list[str] = []
    men: list[str] = []
    diminutives: dict[str, list[str]] = {}
    short_forms: dict[str, list[str]] = {}
    sounds: dict[str, list[str]] = {}


class Lexicon:
    """All languages at once, since handles keep to none. Every entry is folded, and has no spaces."""

    def __init__(self, languages: list[_Language]) -> None:
        def listed(name: str) -> frozenset[str]:
            return frozenset(_joined(entry) for each in languages for entry in getattr(each, name)) - {""}

        def paired(name: str) -> Iterator[tuple[str, str]]:
            for each in languages:
                for key, values in getattr(each, name).items():
                    yield from ((_joined(key), _joined(value)) for value in values if _joined(key))

        self.articles = listed("articles")
        self.titles = listed("titles")
        self.indefinite = listed("indefinite")
        self.numbered = listed("numbered")
        self.nobody = listed("nobody")
        self.leads = listed("leads")
        self.reasons = listed("reasons")
        self.doubts = listed("doubts")
        self.conditions = listed("conditions")
        self.negations = listed("negations")
        self.choices = listed("choices")
        self.of = listed("of")
        self.owns = listed("owns")
        self.pet_endings = listed("pet_endings")
        self.padding = self.articles | self.titles | self.leads | self.of | listed("chatter")
        self.common = self.padding.union(
            self.nobody, self.reasons, self.doubts, self.negations, self.choices, self.indefinite, listed("ordinary")
        )
        self._women, self._men = listed("women"), listed("men")
        self._feminine, self._masculine = tuple(listed("feminine_endings")), tuple(listed("masculine_endings"))
        self._diminutives = _grouped(paired("diminutives"))
        self._full_forms = _grouped((short, full) for full, short in paired("short_forms"))
        self.given_names = self._women | self._men | {full for full, _ in paired("short_forms")}
        self._sounds = {spelling: sound for sound, spelling in paired("sounds") if spelling}
        self._spellings = re.compile("|".join(sorted(self._sounds, key=len, reverse=True)) or "(?!)")
        self.sound_of = lru_cache(maxsize=4096)(self._sound_of)

    def is_a_name(self, word: str) -> bool:
        """Then it was typed on purpose, and is no slip for another."""
        return word in self.given_names or word in self._full_forms

    def differ_in_gender(self, one: str, other: str) -> bool:
        genders = {(word in self._women, word in self._men) for word in (one, other)}
        return genders == {(True, False), (False, True)}

    def ending_misfits(self, word: str, name: str) -> bool:
        """For a word that no list holds: Ramira is not Ramiro."""
        if (name in self._women) == (name in self._men):
            return False
        return word.endswith(self._masculine if name in self._women else self._feminine)

    def full_forms(self, word: str) -> set[str]:
        return set(self._full_forms.get(word, ()))

    def without_diminutive(self, word: str) -> set[str]:
        forms = [
            plain
            for cut in range(2, len(word))
            for ending in self._diminutives.get(word[cut:], ())
            if len(plain := word[:cut] + ending) > 2
        ]
        # The ending listed first settles the gender: Juanita is Juana, and not Juan.
        first = next((form for form in forms if form in self.given_names), "")
        return {form for form in forms if not self.differ_in_gender(first, form)}

    def _sound_of(self, word: str) -> str:
        return re.sub(r"(.)\1+", r"\1", self._spellings.sub(lambda found: self._sounds[found[0]], word))


def load_lexicon(extra: Path | None = None) -> Lexicon:
    """`extra` is a community's own folder, whose `names.toml` adds to the lists."""
    if extra is None or not (extra / "names.toml").is_file():
        return _shipped()
    return Lexicon([*_shipped_languages(), *_read(extra / "names.toml")])


@cache
def _shipped() -> Lexicon:
    return Lexicon(_shipped_languages())


@cache
def _shipped_languages() -> list[_Language]:
    return _read(shipped_folder("config") / "vocabulary" / "names.toml")


def _read(path: Path) -> list[_Language]:
    languages = []
    for heading, table in read_table(path).items():
        if heading in _Language.model_fields:
            raise UserError(f"{path}: {heading} belongs to a language. Put it under a heading such as [es].")
        try:
            languages.append(_Language.model_validate(table))
        except ValidationError as error:
            raise UserError(f"{path} has mistakes:\n{explain(error, list(_Language.model_fields), heading)}") from None
    return languages


def _joined(entry: str) -> str:
    return "".join(folded_words(entry))


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups
