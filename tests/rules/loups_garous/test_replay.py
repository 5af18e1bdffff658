import json
import re
import tomllib
from pathlib import Path

import pytest

from conteur.game.values import RuleError
from conteur.rules.loups_garous.options import LoupsGarousOptions
from tests.rules.loups_garous.table import RULES, WOLF

MANUAL = Path(__file__).parents[3] / "docs/loups-garous.md"
PLAYERS = {"Inès": WOLF, "Hugo": "sorciere", "Maël": "cupidon", "Rose": "villageois", "Yann": "villageois"}


def replay(*turns, **more):
    return RULES.replay({"rules": "loups-garous", "players": PLAYERS, "turns": list(turns), **more})


def test_the_manuals_example_gives_what_it_says():
    script, result = (re.search(f"```{kind}\n(.*?)```", MANUAL.read_text(), re.S)[1] for kind in ("toml", "json"))
    assert RULES.replay(tomllib.loads(script)) == json.loads(result)


def test_the_manual_gives_each_option_with_its_default():
    options = MANUAL.read_text().partition("## House options")[2]
    rows = re.findall(r'^\| `(\w+)` \| (?:`"([^"]+)"`|none) \|', options, re.M)
    listed = {option: default or None for option, default in rows}
    assert set(listed) == set(LoupsGarousOptions.model_fields) - {"closes_at"}
    assert LoupsGarousOptions(**listed) == LoupsGarousOptions()


def test_cupid_acts_first_and_the_witch_last_wherever_they_are_listed():
    orders = [["Hugo", "heal", "Yann"], ["Inès", "devour", "Rose"], ["Maël", "link", "Rose", "Yann"]]
    (night,) = replay({"orders": orders})["turns"]
    assert (night["deaths"], night["refused"]) == ({"Rose": "devoured", "Yann": "grief"}, ["Hugo"])


def test_cupids_card_shows_in_the_first_night_and_a_healing_needs_no_name():
    (night,) = replay({"orders": [["Inès", "devour", "Rose"], ["Hugo", "heal"]]}, options={"cards": "both"})["turns"]
    assert (night["deaths"], night["cards"]) == ({}, {"Maël": "inaction"})


def test_mistakes_in_the_script():
    with pytest.raises(RuleError, match="records: 'Ines' is not one of the players"):
        replay(records={"Ines": {"xp": 1}})
    with pytest.raises(RuleError, match=r"turn 1: .*link takes 2 name"):
        replay({"orders": [["Maël", "link", "Rose"]]})
