import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from conteur.cli.replay import replay
from conteur.game.values import RuleError
from tests.rules.challenges.table import RULES

PAGE = Path(__file__).parents[3] / "docs" / "challenges.md"
PLAYERS = {
    "A": {"physical": 2, "social": 0, "mental": 1, "celerity": 1, "abilities": {"Tir": 1}},
    "B": {"physical": 2, "social": 1, "mental": 1, "abilities": {"Esquive": 0}},
}
HIT = {"by": "A", "against": "B", "nature": "physical", "signs": ["rock", "scissors"]}


def play(*turns, **more):
    return RULES.replay({"rules": "challenges", "players": PLAYERS, "turns": list(turns), **more})


def test_the_example_in_the_docs_prints_what_they_say(tmp_path, monkeypatch):
    script, shown = re.search(r"```toml\n(rules.*?)```.*?```text\n(.*?)```", PAGE.read_text(), re.DOTALL).groups()
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(script)
    assert CliRunner().invoke(replay, ["duel.toml"]).output == shown
    assert RULES.replay(tomllib.loads(script))["turns"][0]["actions"] == [["Basile", "failure"], ["Aude", "failure"]]


def test_what_the_rules_forbid_is_refused_at_its_turn():
    actions = [HIT | {"nature": "social"}, HIT, HIT, HIT | {"by": "B", "against": "A"}]
    result = play({}, {"celerity": {"A": 5}, "actions": actions}, {"celerity": {"A": 1}, "actions": [HIT, actions[0]]})
    assert [turn["actions"] for turn in result["turns"]] == [
        [],
        [["A", "refused"], ["B", "success"], ["A", "success"], ["A", "refused"]],
        [["A", "success"], ["A", "refused"]],
    ]


def test_a_retest_that_is_not_allowed_is_skipped_and_an_unpaid_counter_ignored():
    retest = {"by": "A", "ability": "Tir", "counter": "Esquive", "signs": ["paper", "rock"]}
    retests = [retest | {"by": "B"}, retest | {"ability": "Vol"}, retest]
    result = play({"actions": [HIT | {"signs": ["rock", "paper"], "retests": retests}]})
    assert result["turns"][0]["actions"] == [["A", "success"]]
    assert result["sheets"]["A"] == PLAYERS["A"] | {"abilities": {"Tir": 0}}


def test_a_second_throw_comes_from_the_script():
    tie = {"by": "A", "difficulty": 2, "nature": "physical", "signs": ["rock", "rock"]}
    house = {"equal_pools": "throw_again"}
    result = play({"actions": [tie | {"again": [["paper", "rock"]]}]}, options=house)
    assert result["turns"][0]["actions"] == [["A", "success"]]
    with pytest.raises(RuleError, match="turn 1: A ties"):
        play({"actions": [tie]}, options=house)


@pytest.mark.parametrize(
    ("change", "message"),
    [({"against": "Z"}, "'Z' is not one of"), ({"against": "A"}, "both actor and"), ({"signs": None}, "no signs")],
)
def test_a_mistake_in_the_script_is_named(change, message):
    with pytest.raises(RuleError, match=message):
        play({"actions": [HIT | change]})
