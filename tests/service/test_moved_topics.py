"""A moderator moves, splits, merges, locks or deletes the topic."""

import pytest

from conteur.errors import UserError
from tests.service.scene import HOUR, MINUTE, plain


@pytest.fixture
def other(scene, day):
    return scene.board.new_topic(scene.member("Marisa"), "Segunda parte", "Seguimos.")


def carry(posts, to):
    for post in list(posts):
        post.topic.posts.remove(post)
        post.topic = to
        to.posts.append(post)
    to.posts.sort(key=lambda post: (post.sent_at, int(post.id)))


def counts(game):
    return [post for post in game.posts() if "Recuento" in plain(post.text).partition("\n")[0]]


def test_a_new_topic_takes_over_the_open_vote(scene, day, other):
    day.vote("Ana", "Gala")
    scene.wait()
    day.vote("Bea", "Gala")
    scene.board.post(scene.member("Eva"), other, "[color=red]Ana[/color]")
    day.act("topic", link=other.url)
    assert "sigue en otro hilo" in plain(day.topic.posts[-1].text)
    day.vote("Dani", "Eva")
    day.topic = other
    day.vote("Ana", "Gala")
    scene.wait(40 * MINUTE)
    assert day.votes == {"Ana": "Gala", "Bea": "Gala", "Eva": "Ana"}
    assert not day.state.ballot.altered
    (count,) = counts(day)
    assert "Eva" in count.text
    assert "se juega ahora" in scene.news("Marisa")
    day.all_vote("Gala", but=day.votes)
    day.close()
    assert day.posts("Veredicto")


@pytest.mark.slow
def test_votes_that_are_split_off_stand_and_are_read_once(scene, day, other):
    vote = day.vote("Ana", "Gala")
    scene.wait()
    carry([vote], other)
    scene.wait(40 * MINUTE)
    assert scene.news("Marisa").count("Han movido mensajes") == 1
    assert scene.news("Ana") == ""
    day.act("topic", link=other.url)
    scene.wait(40 * MINUTE)
    assert (len(day.state.ballot.votes), day.state.ballot.altered) == (1, {})


@pytest.mark.slow
@pytest.mark.parametrize("follows", [True, False])
def test_a_split_that_takes_the_chapter_holds_the_game_until_she_chooses(scene, day, other, follows):
    day.all_vote("Gala")
    carry(day.topic.posts[day.topic.posts.index(day.posts("Capítulo 1")[0]) :], other)
    scene.wait(5 * MINUTE)
    assert "se ha dividido" in scene.news("Marisa")
    scene.clock.advance_to(day.due - 20 * MINUTE)
    day.close()
    assert (day.turn, len(day.votes), day.state.ballot.altered) == ("day-1", 7, {})
    day.topic = other if follows else day.topic
    day.act("topic", link=scene.adapter.topic_url(day.topic.id))
    assert len(counts(day)) == 1
    day.act("close")
    assert (day.dead, day.cards) == (["Gala"], [])


def test_the_game_follows_a_merge(scene, day, other):
    day.vote("Ana", "Gala")
    scene.wait()
    carry(day.topic.posts, other)
    del scene.board.topics[day.topic.id]
    day.topic = other
    day.vote("Bea", "Gala")
    scene.wait(40 * MINUTE)
    assert "fusionado" in scene.news("Marisa")
    assert (len(day.state.ballot.votes), len(counts(day))) == (2, 1)


@pytest.mark.slow
@pytest.mark.parametrize(("fate", "words"), [("locked", "está cerrado"), ("deleted", "se ha borrado")])
def test_a_lost_topic_holds_the_turn_and_she_is_told_once(scene, day, other, fate, words):
    day.vote("Ana", "Gala")
    scene.wait()
    day.topic.locked = True
    if fate == "deleted":
        del scene.board.topics[day.topic.id]
    scene.clock.advance_to(day.due - HOUR / 3)
    scene.wait()
    day.close()
    told = scene.news("Marisa")
    assert (told.count(words), "No consigo leer" in told) == (1, False)
    day.topic = other
    day.act("topic", link=other.url)
    assert (day.votes, day.cards, day.report.problems) == ({"Ana": "Gala"}, [], [])
    assert day.due > scene.now
    assert day.posts("Cambio de plazo")


@pytest.mark.slow
def test_what_was_said_there_before_the_turn_is_no_vote(scene, night):
    old = scene.board.new_topic(scene.member("Eva"), "Otra partida", "[color=red]Ana[/color]")
    night.quiet_first_night().act("topic", link=old.url)
    assert (night.votes, scene.news("Eva")) == ({}, "")


@pytest.mark.slow
def test_a_chapter_that_waits_goes_to_the_new_topic(scene, day, other):
    day.act("review")
    day.all_vote("Gala")
    day.close()
    day.act("topic", link=other.url)
    assert day.posts("otro hilo")
    day.topic = other
    day.act("approve")
    assert day.posts("Veredicto")


def test_a_topic_that_will_not_do_is_refused(scene, day, other):
    home = day.report.topic_url
    with pytest.raises(UserError):
        day.ask("topic", link="mañana")
    other.locked = True
    for link, words in [(other.url, "está cerrado"), (other.url + "99", "no existe")]:
        day.act("topic", link=link)
        assert words in scene.news("Marisa")
    assert (day.report.topic_url, day.report.problems) == (home, [])
