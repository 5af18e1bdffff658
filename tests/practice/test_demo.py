"""A demo is a whole game, so these tests share one run, and one at a small table."""

import json
import os
import re
import subprocess
import sys

import pytest

from conteur.practice import demo, mailbox
from conteur.practice.performance import Performance
from conteur.practice.script import read_script
from conteur.rules.titanic.roles import ROLES
from tests.cli.desk import invoke
from tests.service.near_board import NearBoard
from tests.service.quick import quick_databases  # noqa: F401

pytestmark = pytest.mark.slow

COMMAND = ["demo", "--rules", "titanic", "--language", "es", "--seed", "3"]
SCRIPT = read_script("titanic", "es")
NAMES = [player["name"] for player in SCRIPT["players"]]


@pytest.fixture(scope="module")
def game():
    """What was printed, and the state in which the game ended."""
    if not mailbox.is_available():
        pytest.skip("needs the `practice` extra")
    ships, look = [], Performance.state

    def watched(self):
        ships[:] = [look(self)]
        return ships[0]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Performance, "state", watched)
        patch.setattr(demo, "PracticeBoard", NearBoard)
        return invoke(*COMMAND, "--json"), ships[0]


@pytest.fixture
def lines(game):
    return [json.loads(line) for line in game[0].stdout.splitlines()]


def test_json_has_a_line_for_each_message_and_then_the_result(game, lines):
    *messages, result = lines
    assert result.keys() == {"winner", "players"}
    assert result["winner"] in ("green", "blue", "nobody")
    assert list(result["players"]) == NAMES
    assert set(result["players"].values()) <= set(ROLES)
    for message in messages:
        assert message["to"] in ("topic", SCRIPT["master"], *NAMES)
        assert re.fullmatch(r"[a-z_]+", message["kind"])
        assert message["text"].strip()
    assert {message["to"] for message in messages if message["kind"] == "chapter"} == {"topic"}
    assert {message["to"] for message in messages if message["kind"] == "role"} == set(NAMES)
    assert game[0].stderr == ""


def test_the_silent_player_alone_dies_of_scurvy(game):
    ship = game[1]
    records = [*ship.nights, *(day.verdict for day in ship.days if day.verdict)]
    scurvy = [death.seat for record in records for death in record.deaths if death.cause == "scurvy"]
    assert [ship.players[seat].role for seat in scurvy] == ["pasajero"]


def test_orders_are_given_and_answered_by_mail_and_by_message(lines):
    assert {line["channel"] for line in lines if line.get("kind") == "receipt"} == {"mail", "message"}


@pytest.fixture(scope="module")
def small_game():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mailbox, "find_spec", lambda package: None)
        patch.setattr(demo, "PracticeBoard", NearBoard)
        patch.setattr(demo, "read_script", lambda *_: SCRIPT | {"players": SCRIPT["players"][:4]})
        return invoke(*COMMAND)


def test_the_same_seed_gives_the_same_game_in_another_process_and_over_http(small_game):
    program = """
from conteur.practice import demo, mailbox
mailbox.find_spec = lambda package: None
script = demo.read_script("titanic", "es")
demo.read_script = lambda *_: script | {"players": script["players"][:4]}
import conteur.__main__
"""
    environment = os.environ | {"PYTHONHASHSEED": "1912", "TZ": "America/Lima", "LANGUAGE": "fr"}
    again = subprocess.check_output([sys.executable, "-c", program, *COMMAND], env=environment)
    assert again.decode() == small_game.stdout


def test_without_the_extra_it_says_that_it_leaves_mail_out_and_still_shows_a_game(small_game):
    assert "va sin correo" in small_game.stderr
    assert "Capítulo 1" in small_game.stdout
    assert not re.search(r"\(correo\)|\[/?(b|i|color|url|quote)\b", small_game.stdout)
    assert small_game.stdout.endswith("conteur demo --rules titanic --language es --seed 3\n")
