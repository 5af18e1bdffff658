"""House options and roles, as they are typed on a command line or in a message."""

import re

from conteur.reading.words import fold
from conteur.rules import find_rules


def keywords(written: str) -> list[str]:
    """Roles go by names with no capitals or accents."""
    return re.findall(r"[^\s,;\[\]\"']+", fold(written))


def option_value(rules: str, key: str, written: str) -> list[str] | str | None:
    """An empty value switches off an option that the config sets, such as closes_at."""
    field = find_rules(rules).options_type.model_fields.get(key)
    if field and isinstance(field.default, tuple):
        return keywords(written)
    return written.strip("\"'") or None
