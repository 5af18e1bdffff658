import json

from conteur.practice import demo
from conteur.practice.village_players import SCRIPT
from tests.cli.desk import invoke
from tests.service.near_board import NearBoard
from tests.service.quick import quick_databases  # noqa: F401


def test_it_plays_from_sign_up_to_ranking(monkeypatch):
    roles = ["loup-garou", "cupidon", "sorciere", "tavernier", "villageois"]
    monkeypatch.setattr(demo, "PracticeBoard", NearBoard)
    monkeypatch.setitem(SCRIPT, "players", SCRIPT["players"][:5])
    monkeypatch.setitem(SCRIPT, "roles", roles)
    result = invoke("demo", "--rules", "loups-garous", "--seed", "3", "--json")
    *messages, ending = map(json.loads, result.stdout.splitlines())
    assert sorted(ending["players"].values()) == sorted(roles)
    assert ending["winner"] in ("village", "wolves", "lovers", "nobody")
    assert (messages[0]["kind"], messages[-1]["kind"]) == ("signup_list", "ranking")
    assert all(name in messages[-1]["text"] for name in ending["players"])
    assert {message["to"] for message in messages if message["kind"] == "pack_locked"} == {SCRIPT["forums"]["loups"]}
    assert {message["to"] for message in messages if message["kind"] == "turn_open"} == {"Léa"}
