"""The commands that need no config."""

import json
import os
import subprocess
import sys
import tomllib
from datetime import UTC, datetime
from urllib.request import ProxyHandler, build_opener

import pytest

from conteur.cli import conteur
from conteur.clock import FastClock
from conteur.practice.board import PracticeBoard
from tests.cli.desk import invoke

SCRIPT = """
rules = "Titanic"
players = { Olga = "sectaria", "Nuño" = "espia", Pau = "pasajero", Eva = "pasajero" }

[[turns]]
orders = [["Olga", "kill", "Eva"], ["Nuño", "spy", "Olga"]]

[[turns]]
votes = [["Nuño", "Olga"], ["Pau", "Olga"], ["Olga", "Pau"]]
"""


@pytest.fixture(scope="module")
def html():
    with PracticeBoard(FastClock(datetime(2027, 1, 11, 12, tzinfo=UTC))) as board:
        topic = board.new_topic(board.add_member("Carmen"), "Travesía", "Empieza el día.")
        board.post(board.add_member("Nuño"), topic, "[quote][color=red]Pau[/color][/quote][color=red]Inés[/color]")
        with build_opener(ProxyHandler({})).open(topic.url) as answer:
            return answer.read().decode()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "night.toml").write_text(SCRIPT, "utf-8")
    return tmp_path


@pytest.mark.parametrize("name", conteur.commands)
def test_every_command_has_help(name):
    assert f"conteur {name}" in invoke(name, "--help").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_page_gives_a_line_of_posts(folder, html, encoding):
    (folder / "page.html").write_bytes(html.encode(encoding, "xmlcharrefreplace"))
    first, second = invoke("read", "page", "--board", "phpBB", "page.html", "page.html", "--json").stdout.splitlines()
    posts = [(post["id"], post["author"], post["author_id"], post["red"]) for post in json.loads(first)["posts"]]
    assert posts == [("1", "Carmen", "2", []), ("2", "Nuño", "3", ["Inés"])]
    assert second == first


def test_a_saved_page_is_shown_to_people(folder, html):
    (folder / "page.html").write_text(html, "utf-8")
    assert "2  2027-01-11 12:00:00 UTC  Nuño    Inés" in invoke("read", "page", "page.html").stdout


def test_a_wrong_page_is_refused(folder, html):
    (folder / "cut.html").write_text(html.replace("</html>", ""), "utf-8")
    for words, cause in [
        (["cut.html", "--board", "phpbb"], "cut.html: The page is cut short"),
        (["night.toml"], "not a topic's page from an engine that Conteur knows"),
        (["night.toml", "--board", "phpbb"], "lacks posts"),
        (["gone.html"], "gone.html: No such file"),
        (["cut.html", "--board", "ipb"], "Choose among: phpbb"),
    ]:
        assert cause in invoke("read", "page", *words, code=1).stderr


def test_a_script_plays_the_same_in_toml_and_json(folder):
    (folder / "night.json").write_text(json.dumps(tomllib.loads(SCRIPT)))
    first, second = map(json.loads, invoke("replay", "night.toml", "night.json", "--json").stdout.splitlines())
    assert first == second
    assert [turn["deaths"] for turn in first["turns"]] == [{"Eva": "killed"}, {"Olga": "lynched"}]
    assert first["alive"] == ["Nuño", "Pau"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('rules = "Titanic"', "", "does not say which rules"),
        ("Titanic", "mus", "Installed: challenges, loups-garous, titanic"),
        ("votes", "votos", "turns[2].votos: no such key"),
        ('["Pau", "Olga"]', '"Pau"', "turns[2].votes[2]: this must be a list"),
        ('"kill"', '"matar"', "turn 1: "),
        ('"Nuño" =', "Nuño =", "not valid TOML"),
    ],
)
def test_a_wrong_script_keeps_its_line_and_stops_no_other(folder, old, new, cause):
    (folder / "wrong.toml").write_text(SCRIPT.replace(old, new), "utf-8")
    result = invoke("replay", "wrong.toml", "night.toml", "--json", code=1)
    wrong, right = map(json.loads, result.stdout.splitlines())
    assert wrong["error"].startswith("wrong.toml")
    assert cause in result.stderr
    assert len(right["turns"]) == 2


@pytest.mark.parametrize("slip", ["eva", "Eva.", "Éva"])
def test_a_target_that_is_nearly_a_name_is_refused_with_a_warning(folder, slip):
    assert invoke("replay", "night.toml").stderr == ""
    (folder / "night.toml").write_text(SCRIPT.replace('"Eva"', f'"{slip}"'), "utf-8")
    result = invoke("replay", "night.toml", "--json")
    assert json.loads(result.stdout)["turns"][0]["refused"] == ["Olga"]
    assert f"'{slip}' is nobody's name. Did you mean 'Eva'?" in result.stderr


def test_a_replay_is_shown_to_people_in_utf8_whatever_the_locale():
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    shown = subprocess.check_output([sys.executable, "-m", "conteur", "replay", "night.toml"], env=ascii_locale)
    assert "  night 1\n    deaths: Eva (killed)\n    learned: Nuño (spy (Eva))\n" in shown.decode()
