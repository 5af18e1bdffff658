"""The rooms' topics leave their forums when a game ends."""

from conteur.service.actions.ending import cancel_game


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
