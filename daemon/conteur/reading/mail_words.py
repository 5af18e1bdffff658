"""The words that mail programs use, from `config/vocabulary/mail.toml`."""

import re
import tomllib
from functools import cache

from conteur.resources import shipped_folder


@cache
def any_of(*keys: str) -> str:
    """A regular expression for any word listed under these keys, in any language."""
    languages = tomllib.loads((shipped_folder("config") / "vocabulary" / "mail.toml").read_text("utf-8"))
    words = {word for language in languages.values() for key in keys for word in language.get(key, [])}
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(re.escape(word).replace("'", "['’]") for word in longest_first) + ")"
