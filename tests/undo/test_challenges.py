"""Undo, in a chronicle."""

import pytest

from tests.chronicle.test_through_the_daemon import game, open_scene, pools  # noqa: F401
from tests.chronicle.test_through_the_daemon import told as posted
from tests.undo.looking import exported, facts, preview, steps, told

# ruff: noqa: F811


def test_a_result_is_taken_back_and_no_later_sign_is_shown_early(game):
    scene, topic = game.scene, open_scene(game, "Cellule", "Albin, Boris")
    scene.ask("Luc", "Action physique : je mords la main d'Albin")
    scene.ask("Ana", "Action mentale : je domine Boris. Ciseaux")
    assert facts(game) == ["The time would run out for: Luc."]
    assert "Signes scellés de Albin, pour le jet en cours (Cellule) : ciseaux" in exported(game, "fr")
    scene.ask("Luc", "ciseaux")
    scene.ask("Ana", "pas de retest")
    scene.ask("Ana", "pierre")
    assert pools(game)["Albin"] == [4, 3, 4]
    assert "pierre" not in str(told(game, secrets=True))
    first = [step.number for step in steps(game) if "Result" in str(step.what)][-1]
    assert "the signs that were thrown" in preview(game, step=first)

    game.act("undo", step=first)
    assert pools(game)["Albin"] == [4, 3, 5]
    assert "Rectification" in posted(topic)[-1]
    assert all("renvoie-le-moi" in scene.news(name) for name in ("Ana", "Luc"))
    assert not game.posts("Rectification")
    scene.ask("Luc", "papier")
    assert game.state.scenes["Cellule"].challenge.signs == {"defender": "paper"}
    assert "Rectification" in posted(topic)[-1]
    scene.ask("Ana", "ciseaux")
    assert game.state.scenes["Cellule"].challenge.winner == "actor"


@pytest.mark.slow
def test_a_retest_is_refunded_and_another_scene_keeps_its_lots(game):
    scene = game.scene
    scene.ask("Salomé", "fiche Albin (Ana) : physique 4, social 3, mental 5, Bagarre 2")
    open_scene(game, "Porte", "Albin, Garde")
    other = open_scene(game, "Mur", "Boris")
    scene.ask("Salomé", "Garde : je passe mon tour")
    scene.ask("Ana", "Action physique : je bouscule le Garde. Papier")
    scene.ask("Salomé", "Garde : ciseaux")
    thrown = steps(game)[0].number
    scene.ask("Ana", "retest avec Bagarre, pierre")
    scene.answer("yes")
    assert game.state.characters["Albin"].points("Bagarre") == 1
    scene.ask("Luc", "Action physique : j'escalade le mur. Pierre")
    scene.answer("3")
    wall, said = game.state.scenes["Mur"], posted(other)

    game.act("undo", step=thrown)
    assert game.state.characters["Albin"].points("Bagarre") == 2
    assert game.state.scenes["Porte"].challenge.exchanges == []
    assert (game.state.scenes["Mur"], posted(other), scene.questions()) == (wall, said, [])
    assert "Rectification" not in scene.news("Luc")
