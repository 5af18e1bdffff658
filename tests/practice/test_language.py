"""Which game `conteur demo` plays, and in which language."""

import locale

import pytest

from conteur.cli import play
from conteur.practice import demo
from tests.cli.desk import invoke


@pytest.fixture
def started(monkeypatch):
    games = []
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(locale, "getlocale", lambda: (None, None))
    monkeypatch.setattr(demo, "play_demo", lambda rules, language, *_: games.append((rules, language)) or ())
    monkeypatch.setattr(play, "play", lambda rules, language, _: games.append((rules, language)))
    return games


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, ("titanic", "en")),
        ({"LANG": "es_MX.UTF-8"}, ("titanic", "es")),
        ({"LANG": "es_ES", "LC_MESSAGES": "fr_FR@euro"}, ("loups-garous", "fr")),
        ({"LC_MESSAGES": "fr_FR", "LC_ALL": "POSIX"}, ("titanic", "en")),
        ({"LC_ALL": "en_GB", "LANGUAGE": "ca:es:fr"}, ("titanic", "es")),
        ({"LANG": "fr_FR", "LANGUAGE": ""}, ("loups-garous", "fr")),
        ({"LANG": "C.UTF-8"}, ("titanic", "en")),
        ({"LANG": "de_FR"}, ("titanic", "en")),
    ],
)
def test_it_follows_the_locale(started, monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    invoke("demo", "--json")
    assert started == [expected]


@pytest.mark.parametrize(("name", "language"), [("Spanish_Spain", "es"), ("French_Canada", "fr"), ("Estonian", "en")])
def test_it_follows_a_windows_locale(started, monkeypatch, name, language):
    monkeypatch.setattr(locale, "getlocale", lambda: (name, "1252"))
    invoke("demo", "--json")
    assert started[0][1] == language


@pytest.mark.parametrize("language", ["en", "es", "fr"])
@pytest.mark.parametrize("rules", ["titanic", "loups-garous", "challenges"])
def test_the_options_come_first_and_it_says_when_they_leave_no_story(started, monkeypatch, rules, language):
    monkeypatch.setenv("LANGUAGE", "es")
    result = invoke("demo", "--play", "--rules", rules, "--language", language)
    assert started == [(rules, language)]
    no_story = {
        ("titanic", "fr"): "Titanic n’a pas de récit en français",
        ("loups-garous", "es"): "Loups-Garous no tiene relato en español",
        ("challenges", "es"): "Challenges no tiene relato en español",
    }
    assert result.stderr.partition(":")[0].strip() == no_story.get((rules, language), "")
