import ast
import re
import tomllib
from collections import Counter
from datetime import datetime
from pathlib import Path
from string import Formatter
from zoneinfo import ZoneInfo

import conteur
from conteur.errors import UserError
from conteur.phrases import Phrase, catalogue, translate
from conteur.resources import shipped_folder

PACKAGE = Path(conteur.__file__).parent


def phrases_in_use():
    found = set()
    for file in PACKAGE.rglob("*.py"):
        text = file.read_text("utf-8")
        for node in ast.walk(ast.parse(text)) if re.search(r"\b(Phrase|done)\(", text) else ():
            is_phrase = isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("Phrase", "done")
            if is_phrase and isinstance(node.args[0], ast.Constant):
                found.add(node.args[0].value)
    for file in (PACKAGE / "console").rglob("*.html"):
        found.update(re.findall(r'\b_\(\s*"([^"]+)"', file.read_text("utf-8")))
    return found


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_the_catalogue_has_every_phrase_and_no_other():
    used, known = phrases_in_use(), set(catalogue())
    assert {"missing": sorted(used - known), "unused": sorted(known - used)} == {"missing": [], "unused": []}


def test_each_phrase_has_both_languages_and_keeps_its_values():
    for text, forms in catalogue().items():
        assert set(forms) == {"fr", "es"}, text
        assert all(placeholders(form) == placeholders(text) for form in forms.values()), text


def test_no_phrase_is_in_two_files():
    files = (shipped_folder("templates") / "phrases").glob("*.toml")
    counts = Counter(text for file in files for text in tomllib.loads(file.read_text("utf-8")))
    assert [text for text, count in counts.items() if count > 1] == []


def test_an_error_is_told_in_her_language_and_names_stay_as_they_are():
    error = UserError(Phrase("{game} is over.", game="{x}|day"))
    assert (str(error), translate(error, "es")) == ("{x}|day is over.", "{x}|day ha terminado.")


def test_a_moment_has_its_weekday_and_zone():
    due = Phrase("{due}", due=datetime(2026, 4, 10, 22, tzinfo=ZoneInfo("Europe/Paris")))
    assert translate(due, "fr") == "vendredi 10 avril à 22:00 (CEST)"
