"""From the list of names to the opening chapter."""

from itertools import pairwise

import pytest

from conteur.errors import UserError
from conteur.service.actions.clock import close_turn, move_deadline
from conteur.service.actions.ending import cancel_game
from conteur.service.actions.players import replace_player
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.views import status
from tests.service.scene import CAST, DAY, HOUR, MINUTE, SECOND, plain


def test_nothing_is_dealt_until_everybody_has_answered_the_greeting(scene):
    game = scene.new_game()
    game.wait_for_greetings()
    for player in list(CAST)[:-1]:
        scene.write(player, "presente")
    scene.wait(HOUR)
    assert not game.queued("RoleDealt")
    assert game.report.problems == ["no answer to the greeting yet from Gala"]

    assert "Tu rol en Titanic: Pasajero" in scene.ask("Gala", "aquí estoy")
    assert len(game.posts("Todos a bordo")) == 1


def test_a_character_and_its_gender_reach_the_story(scene):
    game = scene.start_game(hello={"Dani": "Personaje: Lady Pamplona\nGénero: mujer"})
    assert "Dani (Lady Pamplona)" in game.last("Todos a bordo")
    assert "Sigues viva" in scene.ask("Dani", "estado")


@pytest.mark.parametrize("character", ["la Doctora", "Lady Bea", "Marisa"])
def test_a_character_may_not_be_named_like_a_role_or_like_somebody_else(scene, character):
    scene.new_game().wait_for_greetings()
    answer = scene.ask("Dani", f"Personaje: {character}")
    assert "no puede ser" in answer
    assert "serás Dani" in answer


def test_roles_go_to_one_member_each_under_one_subject_in_an_order_of_their_own(night, scene):
    roles = {name: next(m for m in scene.messages(name) if "Tu rol" in m.text) for name in CAST}
    assert len({message.subject for message in roles.values()}) == 1
    assert "Sectaria" in roles["Ana"].text
    assert "Doctora" in roles["Bea"].text
    assert sorted(CAST, key=lambda name: int(roles[name].id)) != list(CAST)
    assert "Ana, Bea, Carlos, Dani, Eva, Fermín" in night.last("Todos a bordo")


def test_fifteen_roles_pass_flood_control_once_each_and_the_clock_starts_after_the_last(stage):
    scene = stage(flood=15)
    cast = {"Ana": "sectaria"} | {f"Grumete {letter * 3}": "pasajero" for letter in "bcdfghjklmnpqr"}
    game = scene.start_game(cast, closes_at=None)
    roles = [[m for m in scene.messages(name) if "Tu rol" in m.text] for name in cast]
    assert [len(own) for own in roles] == [1] * 15
    times = sorted(own[0].sent_at for own in roles)
    assert all(later - earlier >= 15 * SECOND for earlier, later in pairwise(times))
    assert game.posts("Todos a bordo")[0].sent_at > times[-1]
    assert game.due >= times[-1] + DAY


def test_a_member_who_takes_no_messages_is_found_before_the_deal(scene):
    scene.member("Gala").accepts_messages = False
    game = scene.new_game()
    game.wait_for_greetings()
    for player in CAST:
        scene.write(player, "presente")
    scene.wait()
    assert "No he podido enviar un mensaje privado a Gala" in scene.news("Marisa")

    scene.wait(DAY)
    (question,) = scene.questions()
    assert question.choices == ["wait", "deal"]
    assert not game.queued("RoleDealt")

    scene.member("Gala").accepts_messages = True
    scene.answer("wait")
    scene.wait()
    assert "Tu rol" in scene.news("Gala")


def test_by_default_a_silent_member_delays_the_deal_only_for_a_while(scene):
    game = scene.new_game()
    game.wait_for_greetings()
    for player in list(CAST)[1:]:
        scene.write(player, "presente")
    scene.wait(DAY + MINUTE)
    assert "No ha contestado a mi saludo: Ana" in scene.news("Marisa")
    scene.wait(6 * HOUR + 5 * MINUTE)
    assert game.turn == "night-1"

    game.order(Bea="protejo a Dani", Carlos="espío a Dani")
    game.close()
    assert game.cards == []
    assert "nunca he recibido un mensaje suyo" in scene.questions()[0].text


def test_she_can_deal_without_waiting(scene):
    game = scene.new_game()
    game.wait_for_greetings()
    game.master(close_turn, False)
    assert game.turn == "night-1"


def test_a_misspelt_name_is_reported_and_can_be_mended(scene):
    game = scene.new_game()
    scene.member("Gala").name = "Galatea"
    scene.wait()
    assert "No puedo dar plaza a Gala" in scene.news("Marisa")
    assert "no member named Gala" in game.report.problems[0]
    assert not scene.messages("Ana")

    game.master(replace_player, "gala", "Galatea")
    scene.wait()
    assert "Hola, Galatea" in plain(scene.messages("Gala")[0].text)


def test_a_topic_that_does_not_exist_shows_in_the_status(scene):
    game = scene.new_game()
    game.topic.closed_to.add(scene.bot)
    scene.wait()
    assert game.report.stage == "preparing"
    assert "the topic is unread" in game.report.problems[0]
    assert not scene.messages("Ana")


def test_a_link_to_a_post_does_not_put_a_second_game_in_the_same_topic(scene, night):
    link = f"{scene.board.url}viewtopic.php?p={night.topic.posts[0].id}&sid=0123"
    create_game(scene.context, NewGame(link, ["Ana", "Bea"], name="Otra", master="Marisa"))
    scene.wait()
    second = status.game_reports(scene.context, True)[1]
    assert "sid" not in second.topic_url
    assert "Titanic is being played in that topic" in second.problems[0]


def test_a_cancelled_game_sends_nothing_more(scene, night):
    with night.table() as table:
        move_deadline(table, "+1h")
        cancel_game(table)
    scene.wait(3 * DAY)
    assert len(night.posts()) == 1
    assert scene.news("Ana") == ""
    with pytest.raises(UserError, match="is over"):
        night.master(close_turn, False)


def test_a_newcomer_gets_a_test_exchange_of_his_own(scene):
    game = scene.new_game()
    game.wait_for_greetings()
    game.order(**dict.fromkeys(list(CAST)[:-1], "aquí estoy"))
    scene.wait(DAY)
    assert scene.questions()
    scene.member("Hugo").accepts_messages = False
    game.master(replace_player, "Gala", "Hugo")
    scene.wait(7 * HOUR)
    assert game.report.stage == "greeting"
