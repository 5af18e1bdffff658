"""House options and roles, as they are typed on a command line or in a message."""

import re

from conteur.reading.words import fold
from conteur.rules import find_rules

_LANGUAGES = {
    "en": ("english", "anglais", "ingles"),
    "es": ("spanish", "espagnol", "espanol", fold("español"), "castellano"),
    "fr": ("french", "francais", "frances"),
}


def keywords(written: str) -> list[str]:
    """Roles go by names with no capitals or accents."""
    return re.findall(r"[^\s,;\[\]\"']+", fold(written))


def option_value(rules: str, key: str, written: str) -> list[str] | str | None:
    """An empty value switches off an option that the config sets, such as closes_at."""
    field = find_rules(rules).options_type.model_fields.get(key)
    if field and isinstance(field.default, tuple):
        return keywords(written)
    # Only a pair of quotation marks goes: a setting may begin or end with an apostrophe.
    text = quoted[2] if (quoted := re.fullmatch(r"(?s)([\"'])(.*)\1", written)) else written
    return (language_code(text) if key == "language" else text) or None


def language_code(written: str) -> str:
    """Of a language's name. Anything else stays as it is, and is refused with the codes."""
    return next((code for code, names in _LANGUAGES.items() if fold(written.strip()) in (code, *names)), written)
