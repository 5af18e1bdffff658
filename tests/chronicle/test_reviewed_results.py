"""Challenges, with a storyteller who reads each final result first."""

import pytest

from tests.chronicle.test_through_the_daemon import game, open_scene, quick_databases, told  # noqa: F401
from tests.service.scene import HOUR


@pytest.mark.slow
def test_only_the_final_result_waits_and_nobody_loses_time(game):  # noqa: F811
    scene, topic = game.scene, open_scene(game, "Cellule", "Albin, Boris")
    game.act("review")
    scene.ask("Luc", "Action physique : je mords la main d'Albin pour qu'il lâche le pain")
    scene.ask("Ana", "Action mentale : je domine Boris pour qu'il me donne le pain. Ciseaux")
    scene.ask("Luc", "ciseaux")
    assert "Échec provisoire" in told(topic)[-1]
    assert scene.ask("Ana", "pas de retest") == ""
    assert "approuver 1" in scene.news("Salomé")
    due = game.due
    scene.run_until(scene.now + 3 * HOUR)
    assert "aura du retard" in told(topic)[-1]
    game.act("own-chapter")
    scene.board.post(scene.member("Salomé"), topic, "Boris ne cille pas.")
    scene.wait()
    assert "le résultat est définitif" in told(topic)[told(topic).index("Boris ne cille pas.") + 1]
    assert game.due >= due + 3 * HOUR
    assert scene.news("Ana")
