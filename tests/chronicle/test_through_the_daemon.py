"""Challenges, played by private message on a practice board."""

import json

import pytest

from conteur.practice import demo
from conteur.service.signups.enrolment import enrol
from conteur.service.starting.creation import NewGame, create_game
from tests.cli.desk import invoke
from tests.service.near_board import NearBoard
from tests.service.quick import quick_databases  # noqa: F401
from tests.service.scene import HOUR, MINUTE, Play, Scene, plain

SHEETS = """fiche Albin (Ana) : physique 4, social 3, mental 5
fiche Boris (Luc) : physique 6, social 3, mental 6
fiche Garde : physique 3, social 3, mental 3"""


@pytest.fixture
def game(tmp_path):
    scene = Scene(tmp_path)
    with scene.exits:
        for name in ("Ana", "Luc"):
            scene.member(name)
        topic = scene.board.new_topic(scene.member("Salomé"), "Disette", "La chronique.")
        create_game(scene.context, NewGame(topic.url, ["Ana", "Luc"], "challenges", "Disette", "Salomé", seed="s"))
        scene.wait()
        scene.ask("Salomé", SHEETS)
        yield Play(scene, "Disette", topic, ["Ana", "Luc"])


def open_scene(game, name, cast):
    topic = game.scene.board.new_topic(game.scene.member("Salomé"), name, "Il fait nuit.")
    game.scene.ask("Salomé", f"Disette : scène {name} : {cast} [url={topic.url}]ici[/url]")
    game.scene.skip_news()
    return topic


def told(topic):
    return [plain(post.text) for post in topic.posts[2:]]


def pools(game):
    sheets = game.state.characters.items()
    return {name: [each.pool(nature) for nature in ("physical", "social", "mental")] for name, each in sheets}


def test_the_quarrel_over_the_bread(game):
    scene, topic = game.scene, open_scene(game, "Cellule", "Albin, Boris")
    scene.ask("Luc", "Action physique : je mords la main d'Albin pour qu'il lâche le pain")
    scene.ask("Ana", "Action mentale : je domine Boris pour qu'il me donne le pain. Ciseaux")
    assert not any("ciseaux" in text.lower() for text in told(topic))
    scene.ask("Luc", "ciseaux")
    scene.ask("Ana", "pas de retest")
    assert pools(game)["Albin"] == [4, 3, 4]
    scene.ask("Ana", "pierre")
    scene.ask("Luc", "papier")
    scene.ask("Ana", "non")
    scene.ask("Salomé", "blessure Albin : la main mordue")
    assert pools(game) == {"Albin": [4, 3, 4], "Boris": [6, 3, 6], "Garde": [3, 3, 3]}
    story = "\n".join(told(topic))
    assert story.index("je domine") < story.index("je mords") < story.index("la main mordue")
    assert "la main mordue" in scene.ask("Ana", "ma fiche")


def test_a_throw_is_sealed_from_the_storyteller_who_is_reminded_like_anybody(game):
    scene, topic = game.scene, open_scene(game, "Porte", "Albin, Garde")
    scene.ask("Salomé", "Garde : je passe mon tour")
    scene.ask("Ana", "Action physique : je bouscule le Garde. Papier")
    scene.ask("Ana", "Au fait, j'espère que mon papier va tenir, il pleut tellement ce soir")
    scene.ask("Salomé", "état")
    assert not any("pleut" in message.text for message in scene.messages("Salomé"))
    scene.wait(23 * HOUR)
    assert scene.news("Salomé") == ""
    scene.wait(2 * HOUR)
    assert "Porte" in scene.news("Salomé")
    assert not any("papier" in text.lower() for text in told(topic))
    scene.wait(23 * HOUR + 10 * MINUTE)
    assert "papier" in told(topic)[-1].lower()


def test_the_storyteller_is_reminded_once_of_a_difficulty(game):
    scene = game.scene
    scene.ask("Ana", "Action mentale : je fouille le bureau. Papier")
    scene.skip_news()
    scene.wait(25 * HOUR)
    assert "je fouille le bureau" in scene.news("Salomé")
    scene.wait(50 * HOUR)
    assert scene.news("Salomé") == ""
    scene.ask("Salomé", "difficulté 3")
    assert scene.questions() == []
    assert "papier" in plain(game.topic.posts[-1].text)


def test_a_latecomer_is_seated_and_a_wrong_link_holds_up_no_other_scene(game):
    scene = game.scene
    scene.member("Zoé")
    game.master(enrol, ["Zoé"])
    scene.ask("Salomé", "fiche Ysolde (Zoé) : physique 2, social 2, mental 2")
    assert "Ysolde" in scene.news("Zoé")
    scene.ask("Salomé", f"scène Nulle : Boris, Garde {scene.board.url}viewtopic.php?t=99")
    topic = open_scene(game, "Porte", "Albin, Garde")
    assert topic.posts[-1].author is scene.bot
    scene.wait(10 * MINUTE)
    assert any("does not exist" in message.text for message in scene.messages("Salomé"))


@pytest.mark.slow
def test_the_demo_runs_two_scenes_with_a_retest_a_counter_a_difficulty_and_a_silent_player(monkeypatch):
    monkeypatch.setattr(demo, "PracticeBoard", NearBoard)
    result = invoke("demo", "--rules", "challenges", "--language", "fr", "--seed", "3", "--json")
    *messages, ending = map(json.loads, result.stdout.splitlines())
    assert ending["winner"] is None
    results = " ".join(message["text"] for message in messages if message["kind"] == "chapter")
    assert all(words in results for words in ("Quai", "Archives", "Bagarre", "Esquive", "difficulté"))
    assert "Bruno" in {message["to"] for message in messages if message["kind"] == "reminder"}
    assert [message["to"] for message in messages if "refused" in message["kind"] or "unclear" in message["kind"]] == [
        "Anaïs"
    ]


def test_her_yes_counts_though_our_clock_was_put_back_after_the_question(game):
    scene = game.scene
    open_scene(game, "Cellule", "Albin, Boris")
    assert "Terminer le scénario" in scene.ask("Salomé", "fin du scénario")
    scene.clock.sleep(-HOUR.total_seconds())
    scene.skew_the_boards_clock(HOUR)
    assert "est terminé" in scene.ask("Salomé", "oui")
