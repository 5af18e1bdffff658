"""The choices of a question, as the game master reads them and answers them."""

import tomllib
from functools import cache

from conteur.resources import shipped_folder


def choice_word(name: str, language: str) -> str:
    """A player's name, a number, or a choice of an outside rule set stays as it is."""
    return words_for(name).get(language, name)


def words_for(name: str) -> dict[str, str]:
    return _words().get(name, {})


@cache
def _words() -> dict[str, dict[str, str]]:
    return tomllib.loads((shipped_folder("templates") / "common" / "choices.toml").read_text("utf-8"))
