"""What is said in rooms, with a forum and without."""

import pytest

from conteur.reading.addressing import addressed_room
from tests.rooms.village import CAST
from tests.service.scene import MINUTE, SECOND


def prey(game, wolf):
    with game.table() as table:
        order = table.rules.standing_order(table.state, str(game.players.index(wolf) + 1))
        return order and table.holder(order.targets[0]).name


def test_in_the_den_talk_is_no_vote_and_a_vote_is_shown_to_the_pack(village):
    scene = village("loups")
    game = scene.start_game()
    assert scene.say("Luc", "loups", "pas Ana, plutôt Bob ?") == ""
    assert scene.say("Rémi", "loups", "Quelle belle soirée, je reviens après le dîner.") == ""
    assert (prey(game, "Luc"), scene.news("Margaux")) == (None, "")
    assert "Luc" in scene.say("Luc", "loups", "On mange Gontran")
    assert "Bob" in scene.say("Luc", "loups", "Bob")
    scene.say("Rémi", "loups", "Ana parle trop, mais va pour [color=red]Denis[/color]")
    assert (prey(game, "Luc"), prey(game, "Rémi")) == ("Bob", "Denis")

    assert "Chloé" in scene.ask("Rémi", "je dévore Chloé")
    assert "Chloé" in scene.topic_of("loups").posts[-1].text
    assert scene.say("Luc", "loups", "statut") == ""
    assert "Rémi" in scene.news("Luc")

    vote = next(post for post in scene.topic_of("loups").posts if post.text == "Bob")
    scene.run_until(game.due - 10 * SECOND)
    scene.board.edit_post(vote, "Chloé")
    scene.run_until(scene.now + 3 * MINUTE)
    assert "Luc" in scene.say("Luc", "loups", "On mange Ana")
    scene.play_until(game, "day-1")
    assert game.dead == ["Chloé"]


def test_without_forums_only_what_is_addressed_to_a_room_is_relayed(village):
    scene = village()
    game = scene.start_game(CAST | {"Eros": "cupidon"})
    scene.ask("Eros", "Je lie Luc et Ana")
    scene.skip_news()
    scene.write("Luc", "Amoureux : je te [b]protégerai[/b]")
    scene.write("Luc", "Loups : on mange Bob")
    scene.write("Luc", "Je trouve que la partie va trop vite pour moi.")
    scene.write("Denis", "Loups : je sais tout")
    scene.wait()
    to_lover, to_pack = scene.news("Ana"), scene.news("Rémi")
    assert "protégerai" in to_lover
    assert "on mange Bob" in to_pack
    assert not any(words in to_lover for words in ("Bob", "trop vite"))
    assert not any(words in to_pack for words in ("protégerai", "trop vite", "je sais tout"))
    assert prey(game, "Luc") == "Bob"

    scene.skip_news()
    for both in ("Amoureux : courage\nLoups : on mange Denis", "Loups : on mange Denis. Et pour mon amour : bisou"):
        assert "rien transmis" in scene.ask("Luc", both)
    assert (scene.news("Ana"), scene.news("Rémi"), prey(game, "Luc")) == ("", "", "Bob")
    scene.ask("Ana", "Amoureux : je crois connaître les loups : Bob et Denis")
    assert "Bob et Denis" in scene.news("Luc")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Loups : à 14:00 ?", ("loups", "à 14:00 ?")),
        ("à la MEUTE:\nsalut", ("loups", "salut")),
        ("Pour mon amour\xa0: bisou", ("amoureux", "bisou")),
        ("Loups :", None),
        ("Les loups ont gagné : bravo", None),
        ("Bonjour. Loups : salut", None),
    ],
)
def test_an_address_is_the_whole_start_of_a_message(text, found):
    assert addressed_room(text) == found
