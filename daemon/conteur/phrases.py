"""Sentences for the game master: English in the code, French and Spanish in `templates/phrases/`."""

import tomllib
from datetime import datetime
from functools import cache

from conteur.resources import shipped_folder

LANGUAGES = ("fr", "es", "en")
_MOMENTS = {
    "en": "EEE dd MMM y, HH:mm zzz",
    "fr": "EEEE d MMMM 'à' HH:mm (zzz)",
    "es": "EEEE d 'de' MMMM 'a las' HH:mm (zzz)",
}


class Phrase:
    """`text` is a format string, or "one|several" if it depends on `count`.

    A value may be another phrase, a moment (shown in the zone that it carries), or a list.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def __str__(self) -> str:
        return translate(self, "en")

    def __repr__(self) -> str:
        return f"Phrase({self.text!r})"


def verbatim(text: str) -> Phrase:
    """For what is already in her language, or in none."""
    return Phrase("{text}", text=text)


def translate(said: object, language: str) -> str:
    """Also takes an error, or a plain string, which stays as it is unless the catalogue has it."""
    if isinstance(said, Exception) and said.args:
        return translate(said.args[0], language)
    text = said.text if isinstance(said, Phrase) else str(said)
    if language != "en":
        text = catalogue().get(text, {}).get(language, text)
    if not isinstance(said, Phrase):
        return text
    if "|" in text:
        count = said.values["count"]
        text = text.split("|")[0 if count == 1 or (count == 0 and language == "fr") else 1]
    return text.format(**{name: _written(value, language) for name, value in said.values.items()})


@cache
def catalogue() -> dict[str, dict[str, str]]:
    files = sorted((shipped_folder("templates") / "phrases").glob("*.toml"))
    return {text: forms for file in files for text, forms in tomllib.loads(file.read_text("utf-8")).items()}


def _written(value: object, language: str) -> str:
    if isinstance(value, Phrase | Exception):
        return translate(value, language)
    if isinstance(value, list | tuple):
        return ", ".join(_written(each, language) for each in value)
    if isinstance(value, datetime):
        from babel.dates import format_datetime

        return format_datetime(value, _MOMENTS[language].replace("zzz", f"'{value.tzname()}'"), locale=language)
    return str(value)
