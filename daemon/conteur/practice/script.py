"""What the scripted players write, from `lines/RULES/`: a file for each language, and one for what they share."""

from pathlib import Path
from typing import Any

from conteur.files import read_table

Script = dict[str, Any]
ZONES = {"en": "Europe/London", "es": "Europe/Madrid", "fr": "Europe/Paris"}


def read_script(rules: str, language: str) -> Script:
    """Its `options` are the house options of the game."""
    folder = Path(__file__).parent / "lines" / rules
    shared, own = read_table(folder / "table.toml"), read_table(folder / f"{language}.toml")
    options = {"language": language, "timezone": ZONES[language], **shared.get("options", {}), **own.get("options", {})}
    return shared | own | {"options": options}
