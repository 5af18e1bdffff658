"""A rule set from another package: examples/conteur-mafia is built, installed and played."""

import ast
import json
import re
import shutil
import subprocess
import sys
from datetime import timedelta
from importlib.metadata import EntryPoint, EntryPoints
from pathlib import Path

import pytest

from conteur import resources, rulekit
from conteur.errors import UserError
from conteur.game import commands, receipts
from conteur.game.events import PublicEvent
from conteur.game.plain import events
from conteur.game.replay import ScriptTable
from conteur.game.values import RuleError
from conteur.preview.samples.titanic import every_event
from conteur.reading.vocabulary import load_vocabulary
from conteur.rules import find_rules, installed_rules
from conteur.service import notices, table
from conteur.service.narrate import understudy
from conteur.service.starting.creation import NewGame, create_game
from conteur.story import markup
from conteur.story.narrator import Narrator
from tests.cli.desk import invoke
from tests.service.quick import quick_databases  # noqa: F401
from tests.service.scene import Play, Scene
from tests.signups.club import Club
from tests.story.kinds import events_in
from tests.story.tables import stage

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "conteur-mafia"
CAST = {
    "ana": "mafioso",
    "bruno": "mafioso",
    "cris": "medecin",
    "dora": "concierge",
    "eloy": "citoyen",
    "fran": "citoyen",
    "gala": "citoyen",
}


def forget_rules():
    for cached in (resources.outside_rules, find_rules, understudy.narrator_for, table._codec, table._decoded):
        cached.cache_clear()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pytest.importorskip("hatchling", reason="hatchling is not installed (the extra named dev)")
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", str(folder), str(EXAMPLE)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        forget_rules()
        yield folder
    sys.modules.pop("conteur_mafia", None)
    forget_rules()
    load_vocabulary.cache_clear()
    assert "mafia" not in installed_rules()


@pytest.fixture
def mafia(site):
    return find_rules("mafia")


def play(mafia, *turns, **options):
    return mafia.replay({"rules": "mafia", "players": CAST, "turns": list(turns), "options": options})


def first_night(mafia):
    town = mafia.new_game(list(CAST), list(CAST.values()), mafia.options_type(), "seed", CAST)
    return ScriptTable(mafia, town, commands.Begin())


def said(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def test_the_example_is_short_and_imports_only_what_is_public():
    files = [path for path in EXAMPLE.rglob("[!.]*") if path.is_file() and "__pycache__" not in path.parts]
    assert sum(len(path.read_text("utf-8").splitlines()) for path in files) < 150
    nodes = [node for path in files if path.suffix == ".py" for node in ast.walk(ast.parse(path.read_bytes()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert {name for name in modules if name.split(".")[0] not in sys.stdlib_module_names} == {"conteur.rulekit"}
    assert rulekit.__all__ == ["Action", "Night", "NightAndDay", "PrivateEvent", "PublicEvent", "Role", "Seat"]


def test_a_whole_game_through_the_daemon(mafia, site, tmp_path):
    assert mafia.folder == site / "conteur_mafia"
    players = ["Anne", "Bruno", "Chloé", "David", "Élise"]
    scene = Scene(tmp_path)
    with scene.exits:
        for name in players:
            scene.member(name)
        topic = scene.board.new_topic(scene.member("Marie"), "Palerme", "On commence.")
        options = {"night": "2h", "day": "2h"}
        plan = NewGame(topic.url, players, "mafia", "Palerme", "Marie", options=options, seed="seed")
        create_game(scene.context, plan)
        game = Play(scene, "Palerme", topic, players)
        game.wait_for_greetings()
        game.order(**dict.fromkeys(players, "je suis là"))
        scene.wait_for(lambda: game.timer and game.timer.running)
        dealt = {name: re.search(r"Ton rôle\s: (\w+)", scene.news(name))[1] for name in players}
        citizen, victim, concierge, mafioso, doctor = sorted(players, key=dealt.get)
        assert sorted(dealt.values()) == ["Citoyen", "Citoyen", "Concierge", "Mafioso", "Médecin"]

        game.order(**{mafioso: f"Bon, cette nuit je descends {victim.lower()} !", doctor: f"je veille sur {citizen}"})
        assert f"abattre {victim}" in scene.news(mafioso)
        scene.run_until(game.due - timedelta(minutes=30))
        assert "J'attends toujours ton ordre" in scene.news(concierge)
        assert f"guetter {mafioso}" in scene.ask(concierge, f"Pardon ! Je surveille la porte de {mafioso}, merci")
        game.close()
        assert re.search(f"la porte d.+{mafioso} s'est ouverte", scene.news(concierge))
        assert f"{victim} (Citoyen) n'a pas passé la nuit" in game.last("En vie (4)")
        assert not game.posts("porte") and not game.posts("Mafioso")

        game.vote(mafioso, concierge)
        game.all_vote(mafioso, but=[mafioso])
        assert f"{mafioso}, 3 voix" in game.last("Décompte")
        game.close()
        assert "La ville est débarrassée de la mafia." in game.last("Fin de la partie")
        assert f"{concierge}\u00a0: Concierge" in game.last("Fin de la partie")


@pytest.mark.parametrize(
    ("role", "text", "action"),
    [
        ("concierge", "je guette Luis", "watch"),
        ("concierge", "Luis", "watch"),
        ("concierge", "elijo a Luis", "watch"),
        ("concierge", "je choisis Luis", "watch"),
        ("concierge", "je ne guette pas Luis", None),
        ("concierge", "je tue Luis", None),
        ("medecin", "je protège Luis", "protect"),
        ("medecin", "je passe", "pass"),
        ("mafioso", "je tue Luis", "kill"),
        ("mafioso", "je vote pour Luis", "kill"),
    ],
)
def test_its_orders_can_be_tried_on_the_command_line(mafia, role, text, action):
    shown = invoke("read", "order", text, "--rules", "mafia", "--role", role, "--players", "Ana, Luis", "--json")
    assert json.loads(shown.output).get("action") == action


def test_a_community_adds_words_in_a_language_that_the_package_lacks(mafia, tmp_path):
    (tmp_path / "es").mkdir()
    (tmp_path / "es" / "mafia.toml").write_text('[actions.watch]\nfirm = ["vigilo"]\n')
    sender = ("--rules", "mafia", "--role", "concierge", "--players", "Ana, Luis")
    shown = invoke("read", "order", "vigilo a Luis", *sender, "--vocabulary", tmp_path, "--json")
    assert json.loads(shown.output)["action"] == "watch"


def test_a_rule_set_whose_dialect_reads_its_words_has_the_common_ones():
    assert load_vocabulary("fr", "challenges") is load_vocabulary("fr", None, None)


def test_it_takes_sign_ups(mafia, tmp_path):
    club = Club(tmp_path)
    club.open("uno", "--rules", "mafia")
    club.post("Zoé", "je m'inscris")
    club.read()
    club.context.database.close()
    assert "Zoé" in club.told("SignupList")[-1]


def test_a_script_is_replayed(mafia):
    saved = [["ana", "kill", "eloy"], ["bruno", "kill", "eloy"], ["cris", "protect", "eloy"], ["dora", "watch", "gala"]]
    votes = [[voter, "fran"] for voter in CAST if voter != "gala"]
    second = [["ana", "kill", "dora"], ["bruno", "pass"], ["cris", "protect", "cris"], ["dora", "watch", "fran"]]
    result = play(
        mafia, {"orders": saved}, {"votes": votes, "orders": [["ana", "kill", "dora"]]}, {"orders": second}, {}
    )
    night, day, next_night, next_day = result["turns"]
    assert night["deaths"] == {}
    assert night["learned"] == {"dora": {"DoorWatched": {"night": 1, "neighbour": "gala", "went_out": False}}}
    assert (day["deaths"], day["cards"], day["refused"]) == ({"fran": "lynched"}, {"gala": "abstention"}, ["ana"])
    assert (next_night["deaths"], next_night["refused"]) == ({"dora": "killed"}, ["cris", "dora"])
    assert (next_day["deaths"], result["winner"]) == ({"gala": "scurvy"}, "mafia")


@pytest.mark.parametrize(("tie", "deaths"), [("nobody", 0), ("lots", 1)])
def test_a_tie_follows_the_house_option(mafia, tie, deaths):
    result = play(mafia, {}, {"votes": [["ana", "eloy"], ["cris", "fran"]]}, tie=tie)
    assert len(result["turns"][1]["deaths"]) == deaths


@pytest.mark.parametrize(("votes", "lynched"), [("changeable", "fran"), ("final", "eloy")])
def test_a_second_vote_follows_the_house_option(mafia, votes, lynched):
    result = play(mafia, {}, {"votes": [["ana", "eloy"], ["ana", "fran"]]}, votes=votes)
    assert result["turns"][1]["deaths"] == {lynched: "lynched"}


@pytest.mark.parametrize(
    ("roles", "complaint"), [(["parrain"], "not a role"), (["citoyen"], "town would win"), (["mafioso"] * 9, "Drop 2")]
)
def test_a_cast_that_cannot_be_played_is_refused(mafia, roles, complaint):
    with pytest.raises(RuleError, match=complaint):
        mafia.new_game(list(CAST), roles, mafia.options_type(), "seed")


def overruled(mafia):
    """A game in which the game master steps in at every turn."""
    game = first_night(mafia)
    for order in (["ana", "kill", "eloy"], ["cris", "protect", "cris"], ["gala", "pass"], ["dora", "watch", "ana"]):
        game.order(order)
    game.order(["bruno", "cancel"])
    game.apply(commands.AskStanding("ana"))
    game.apply(commands.Remove("eloy"))
    game.apply(commands.MoveDeadline("night-1", game.now + timedelta(hours=3)))
    game.close()
    game.order(["dora", "watch", "bruno"])
    for voter, target in [("dora", "fran"), ("cris", "fran"), ("ana", "gala"), ("bruno", "gala"), ("gala", "ana")]:
        game.vote(voter, target)
    game.apply(commands.Replace("dora"))
    game.apply(commands.Remove("ana"))
    game.close()
    game.apply(commands.Pardon("bruno"))
    game.order(["bruno", "kill", "gala"])
    game.apply(commands.Spare("night-2", ("cris", "dora")))
    game.close()
    game.vote("cris", "bruno")
    game.close()
    return game


def test_the_game_master_overrules(mafia):
    game = overruled(mafia)
    deaths = [(death.seat, death.cause) for death in game.state.deaths]
    assert deaths == [
        ("eloy", "removed"),
        ("ana", "removed"),
        ("fran", "lynched"),
        ("gala", "killed"),
        ("bruno", "lynched"),
    ]
    assert [event.to for event in said(game, receipts.TargetDied)] == ["ana"]
    assert [event.reason for event in said(game, receipts.OrderRefused)] == ["self", "no_action", "late"]
    result, told_again = said(game, mafia.events)
    assert result == told_again


def test_removing_the_last_of_a_side_ends_the_game(mafia):
    game = first_night(mafia)
    for seat in ("ana", "bruno"):
        game.apply(commands.Remove(seat))
    assert (mafia.overview(game.state).winner, game.state.timers) == ("town", {})


def test_only_a_team_knows_its_members_and_no_missed_order_is_public(mafia):
    game = first_night(mafia)
    assert {dealt.to: dealt.team for dealt in said(game, events.RoleDealt) if dealt.team} == {
        "ana": ("bruno",),
        "bruno": ("ana",),
    }
    game.close()
    assert len(game.state.cards) == 4
    assert said(game, events.TurnOpened)[-1].ended.cards == ()
    assert not any(role in repr(said(game, PublicEvent)) for role in CAST.values())


@pytest.mark.parametrize("language", ["fr", "es"])
def test_the_default_texts_tell_everything_with_or_without_the_packages_words(mafia, language, monkeypatch):
    game = overruled(mafia)
    own = [event for event in game.events if not isinstance(event, mafia.events)]
    assert events_in(events) <= {type(event) for event in own}
    common = {type(event): event for event in every_event() if type(event).__module__ == notices.__name__}
    monkeypatch.setattr(mafia, "events", ())
    narrator = Narrator("mafia", language)
    for event in [*own, *common.values()]:
        text = markup.write(narrator.tell(event, stage()), "plain")
        assert len(text) > 15 and not re.search(r"None|[{}]| [,.]|\.\.", text), text


def test_a_missing_or_broken_template_is_named_before_any_game(mafia, tmp_path, monkeypatch):
    shutil.copytree(mafia.folder / "fr", tmp_path / "fr")
    monkeypatch.setattr(mafia, "folder", tmp_path)
    template = tmp_path / "fr" / "private" / "door_watched.j2"
    template.write_text("{% if %}")
    with pytest.raises(UserError, match=r"door_watched\.j2, line 1"):
        Narrator("mafia", "fr")
    template.unlink()
    with pytest.raises(UserError, match=f"{re.escape(str(template))}: the rules .mafia. lack this template"):
        Narrator("mafia", "fr")


def test_an_event_that_the_author_did_not_list_is_named(mafia, monkeypatch):
    monkeypatch.setattr(mafia, "events", ())
    with pytest.raises(UserError, match=r"DoorWatched\. Add it"):
        play(mafia, {"orders": [["dora", "watch", "ana"]]})


@pytest.mark.parametrize(
    ("target", "complaint"), [("conteur_mafia:Camorra", "can't be loaded"), ("conteur_mafia:Mafia", "the same name")]
)
def test_a_wrong_entry_point_is_named(mafia, monkeypatch, target, complaint):
    wrong = EntryPoints([EntryPoint("camorra", target, "conteur.rules")])
    monkeypatch.setattr(resources, "entry_points", wrong.select)
    with pytest.raises(UserError, match=complaint):
        resources.outside_rules("camorra")


@pytest.mark.slow
def test_the_game_master_overrules_an_outside_rule_set_too(mafia, tmp_path):
    players, scene = ["Ana", "Bruno", "Cris", "Dora", "Eloy"], Scene(tmp_path)
    with scene.exits:
        for name in players:
            scene.member(name)
        topic = scene.board.new_topic(scene.member("Marie"), "Palerme", "On commence.")
        create_game(scene.context, NewGame(topic.url, players, "mafia", "Palerme", "Marie", seed="seed"))
        game = Play(scene, "Palerme", topic, players)
        game.wait_for_greetings()
        game.order(**dict.fromkeys(players, "je suis là"))
        scene.wait_for(lambda: game.timer and game.timer.running)
        dealt = {name: re.search(r"Ton rôle\s: (\w+)", scene.news(name))[1] for name in players}
        citizen, victim, concierge, mafioso, _ = sorted(players, key=dealt.get)

        game.act("order", player=mafioso, text=f"je descends {victim}")
        game.act("excuse", player=concierge)
        game.act("pause")
        game.act("resume", time="demain 20h")
        assert "20\xa0h" in game.last("La partie reprend")
        game.act("close")
        scene.wait()
        assert game.dead == [victim]
        game.act("card", player=citizen)
        game.act("vote", player=citizen, target=mafioso)
        assert "fixé par le MJ" in game.last("Décompte")
        with pytest.raises(RuleError, match=r"Choose one of: .*mafia"):
            game.ask("end", winner="Ana")
        game.act("end", winner="mafia")
        assert "vote fixé" in game.last("Fin de la partie")
