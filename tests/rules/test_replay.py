import json
import re
import tomllib
from pathlib import Path

import pytest
from pydantic import ValidationError

from conteur.game.values import RuleError
from conteur.rules.titanic.options import TitanicOptions
from tests.rules.table import RULES

DOCS = Path(__file__).parents[2] / "docs"
PLAYERS = {"Olga": "sectaria", "Pau": "politico", "Uxía": "susurrante", "Teo": "ermitano", "Iker": "pasajero"}
TIE = [["Olga", "Iker"], ["Iker", "Teo"]]


def replay(*turns, **more):
    return RULES.replay({"rules": "titanic", "players": PLAYERS, "turns": list(turns), **more})


def test_a_night_and_a_day():
    night = {"orders": [["Olga", "spy", "Uxía"], ["Uxía", "whisper", "Teo", "no te fíes"], ["Teo", "watch", "Uxía"]]}
    day = {"votes": [["Pau", "Olga"], ["Teo", "Olga"], ["Olga", "Teo"]], "orders": [["Teo", "answer", "ya lo sé"]]}
    assert replay(night, day) == {
        "turns": [
            {
                "turn": "night-1",
                "deaths": {},
                "cards": {"Pau": "inaction"},
                "refused": [],
                "learned": {
                    "Olga": {"spy": "Teo"},
                    "Teo": {"watch": ["Olga"], "whisper": "no te fíes", "visitors": ["susurrante"]},
                },
            },
            {
                "turn": "day-1",
                "deaths": {"Olga": "lynched"},
                "cards": {"Uxía": "abstention", "Iker": "abstention"},
                "refused": [],
                "learned": {"Uxía": {"answer": "ya lo sé"}},
            },
        ],
        "winner": "green",
        "alive": ["Iker", "Pau", "Teo", "Uxía"],
    }


def test_nobody_differs_from_no_result():
    assert replay({"orders": [["Olga", "spy", "Iker"]]})["turns"][0]["learned"]["Olga"] == {"spy": "nobody"}
    blocked = replay({"orders": [["Olga", "block", "Teo"], ["Teo", "watch", "Iker"]]})
    assert blocked["turns"][0]["learned"]["Teo"]["watch"] == "no result"


def test_a_players_mistakes_are_refused():
    night = {"orders": [["Olga", "kill", "Nadie"], ["Iker", "kill", "Teo"]], "votes": [["Pau", "Teo"]]}
    day = {"votes": [["Teo", "Nadie"], ["Teo", "Iker"], ["Pau", "Iker"], ["Pau", "Iker"], ["Olga", "Iker"]]}
    assert [turn["refused"] for turn in replay(night, day)["turns"]] == [["Iker", "Olga", "Pau"], ["Pau", "Teo"]]


@pytest.mark.parametrize("pick", ["Iker", "Teo"])
def test_a_tiebreak_is_sent_after_the_vote(pick):
    assert replay({}, {"votes": TIE, "orders": [["Pau", "tiebreak", pick]]})["turns"][1]["deaths"] == {pick: "lynched"}


@pytest.mark.parametrize("hour", ["tie", "always"])
def test_with_no_tie_it_is_ignored(hour):
    day = {"votes": TIE[:1], "orders": [["Pau", "tiebreak", "Teo"]]}
    turn = replay({}, day, options={"politico_hour": hour})["turns"][1]
    assert (turn["deaths"], turn["refused"]) == ({"Iker": "lynched"}, [])


def test_an_order_given_by_day_is_for_the_coming_night():
    day = {"votes": TIE[:1], "orders": [["Olga", "kill", "Teo"]]}
    assert replay({}, day, {})["turns"][2]["deaths"]["Teo"] == "killed"


def test_the_seed_fixes_the_lots():
    def lynched():
        return [next(iter(replay({}, {"votes": TIE}, seed=seed)["turns"][1]["deaths"])) for seed in range(8)]

    assert lynched() == lynched()
    assert set(lynched()) == {"Iker", "Teo"}


@pytest.mark.parametrize(
    ("turns", "complaint"),
    [
        ([{"orders": [["Olga"]]}], r"turn 1: .* is not \[player, action"),
        ([{"orders": [["Olga", "dance", "Teo"]]}], "turn 1: .* with one of: block"),
        ([{"orders": [["Olga", "kill"]]}], "turn 1: .* kill takes 1 name"),
        ([{"orders": [["Uxía", "whisper", "Teo"]]}], "and a text"),
        ([{}, {"votes": [["Nadie", "Teo"]]}], "turn 2: 'Nadie' is not one of the players"),
        ([{}, {"votes": [["Teo", "Olga"]]}, {}], "turn 3: The game is already over"),
    ],
)
def test_a_scripts_mistakes_name_their_turn(turns, complaint):
    with pytest.raises(RuleError, match=complaint):
        replay(*turns)


def test_the_cast_is_checked():
    with pytest.raises(RuleError, match="needs a sectaria"):
        replay(players={"Teo": "espia", "Iker": "pasajero"})


@pytest.mark.parametrize(
    ("more", "key"),
    [({"turns": [{"vots": []}]}, "turns.0.vots"), ({"options": {"day": 48}}, "options.day"), ({"sed": 1}, "sed")],
)
def test_a_misshapen_script_names_the_key(more, key):
    with pytest.raises(ValidationError, match=key):
        replay(**more)


def test_the_documented_example_gives_the_documented_output():
    blocks = dict(re.findall(r"```(toml|json)\n(.*?)```", (DOCS / "running/replay.md").read_text("utf-8"), re.DOTALL))
    assert RULES.replay(tomllib.loads(blocks["toml"])) == json.loads(blocks["json"])


def test_the_documented_options_and_defaults_are_the_real_ones():
    table = (DOCS / "titanic.md").read_text("utf-8").partition("## House options")[2]
    rows = dict(re.findall(r"^\| `(\w+)` \| (.+?) \|", table, re.MULTILINE))
    assert set(rows) == set(TitanicOptions.model_fields)
    defaults = tomllib.loads("\n".join(f"{key} = {cell.strip('`')}" for key, cell in rows.items() if cell != "none"))
    assert TitanicOptions(**defaults) == TitanicOptions()
