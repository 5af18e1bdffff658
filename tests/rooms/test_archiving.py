"""The rooms' topics leave their forums when a game ends."""

import pytest

from conteur.service.actions.ending import cancel_game
from tests.service.scene import MINUTE, server_error


def test_a_topic_that_cannot_be_archived_is_logged_and_left_to_the_master(village, caplog):
    scene = village("loups")
    game = scene.start_game()
    den = scene.topic_of("loups")
    scene.bot.may_move_topics = False
    game.master(cancel_game)
    scene.wait()
    (notice,) = [message.text for message in scene.messages("Margaux") if "pas pu archiver" in message.text]
    assert den.url in notice
    assert den.forum is scene.forums["loups"]
    assert "could not be archived" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize(("minutes", "is_left_to_her"), [(5, False), (15, True)])
def test_a_short_bad_spell_is_outlasted_and_a_long_one_is_reported(village, monkeypatch, minutes, is_left_to_her):
    scene = village("loups")
    game = scene.start_game()
    den = scene.topic_of("loups")
    with monkeypatch.context() as patch:
        patch.setattr(scene.adapter, "move_topics", server_error)
        game.master(cancel_game)
        scene.wait(minutes * MINUTE)
    scene.wait(10 * MINUTE)
    assert any("pas pu archiver" in message.text for message in scene.messages("Margaux")) == is_left_to_her
    assert den.forum is scene.forums["loups" if is_left_to_her else "Archives"]
