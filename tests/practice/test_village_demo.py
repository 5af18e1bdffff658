import json

from conteur.practice import demo
from conteur.practice.script import read_script
from tests.cli.desk import invoke
from tests.service.near_board import NearBoard
from tests.service.quick import quick_databases  # noqa: F401

SCRIPT = read_script("loups-garous", "fr")


def test_in_a_french_locale_it_plays_loups_garous_from_sign_up_to_ranking(monkeypatch):
    roles = ["loup-garou", "cupidon", "sorciere", "tavernier", "villageois"]
    monkeypatch.setattr(demo, "PracticeBoard", NearBoard)
    monkeypatch.setattr(demo, "read_script", lambda *_: SCRIPT | {"players": SCRIPT["players"][:5], "roles": roles})
    monkeypatch.setenv("LANGUAGE", "fr_BE")
    result = invoke("demo", "--seed", "3", "--json")
    *messages, ending = map(json.loads, result.stdout.splitlines())
    assert sorted(ending["players"].values()) == sorted(roles)
    assert ending["winner"] in ("village", "wolves", "lovers", "nobody")
    assert (messages[0]["kind"], messages[-1]["kind"]) == ("signup_list", "ranking")
    assert all(name in messages[-1]["text"] for name in ending["players"])
    assert {message["to"] for message in messages if message["kind"] == "pack_locked"} == {SCRIPT["forums"]["loups"]}
    assert {message["to"] for message in messages if message["kind"] == "turn_open"} == {"Léa"}
