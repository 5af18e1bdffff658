"""Loups-Garous, with a game master who reads each chapter first."""

import pytest

from tests.service.scene import HOUR


@pytest.mark.slow
def test_a_lynched_wolf_stays_in_the_den_until_the_village_knows(village):
    scene = village("loups")
    game = scene.start_game(cards="off", idle_wolves="lots")
    scene.say("Luc", "loups", "je vote Ana")
    scene.play_until(game, "day-1")
    game.act("review")
    game.all_vote("Luc")
    game.close()
    assert "approuver 1" in scene.news("Margaux")
    scene.run_until(scene.now + 5 * HOUR)
    assert {"Luc", "Rémi"} <= scene.inside("loups")
    assert len(game.posts("aura du retard")) == 1
    game.act("rewrite", text="La corde grince.")
    assert "La corde grince.\n\nLes voix" in game.last("Le verdict")
    assert "Luc" not in scene.inside("loups")
    assert game.timer.running
    assert not game.posts("Changement d")


@pytest.mark.slow
def test_a_whole_game_goes_by_default_from_the_opening_to_the_epilogue(village):
    scene = village()
    game = scene.new_game({"Luc": "loup-garou", **dict.fromkeys(["Ana", "Bob", "Chloé", "Denis", "Ève"], "villageois")})
    game.act("review")
    game.wait_for_greetings()
    game.act("close")
    assert not game.posts("Des loups parmi nous")
    scene.run_until(scene.now + 7 * HOUR)
    assert len(game.posts("Des loups parmi nous")) == len(game.posts("Nuit 1 ·")) == 1
    game.order(Luc="je vote Ana")
    game.close()
    game.close()
    scene.run_until(scene.now + 7 * HOUR)
    assert game.dead == ["Ana"]
    game.all_vote("Luc")
    game.close()
    scene.run_until(scene.now + 7 * HOUR)
    assert game.posts("Épilogue")
    assert not game.posts("Changement d")
