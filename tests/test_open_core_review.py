"""A rule set from another package gets chapter review without a line of its own."""

import pytest

from conteur.service.starting.creation import NewGame, create_game
from tests.service.scene import HOUR, Play, Scene
from tests.test_open_core import mafia, site  # noqa: F401


@pytest.mark.slow
@pytest.mark.usefixtures("mafia")
def test_she_puts_a_story_before_a_plain_turn(tmp_path):
    players, scene = ["Anne", "Bruno", "Chloé", "David", "Élise"], Scene(tmp_path)
    with scene.exits:
        for name in players:
            scene.member(name)
        topic = scene.board.new_topic(scene.member("Marie"), "Palerme", "On commence.")
        create_game(scene.context, NewGame(topic.url, players, "mafia", "Palerme", "Marie", options={"night": "2h"}))
        game = Play(scene, "Palerme", topic, players)
        game.act("review")
        game.wait_for_greetings()
        game.act("close")
        scene.run_until(scene.now + 3 * HOUR)
        game.act("rewrite", text="Palerme s'endort.")
        (post,) = game.posts("En vie (5)")
        assert post.text.startswith("Palerme s'endort.")
        assert game.due - post.sent_at >= 2 * HOUR
