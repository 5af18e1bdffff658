"""She runs the game by hand, and the daemon watches."""

import pytest
from sqlalchemy import select

from conteur.errors import UserError
from conteur.store.season import Earning
from tests.modes.by_hand import as_guest, begin, chronicle, receive, shown, written
from tests.service.scene import CAST, DAY, HOUR
from tests.takeover.by_hand import ByHand


def test_it_follows_a_night_and_a_day_as_a_guest_and_writes_to_nobody(scene):
    guest, game = as_guest(scene), begin(scene.new_game(), "shadow")
    scene.wait()
    assert game.turn == "night-1"
    assert "would have answered Ana" in receive(game, Ana="mato a Eva")
    game.close()
    assert (game.turn, game.dead) == ("day-1", ["Eva"])
    game.all_vote("Dani", but=["Gala"])
    assert "Dani" in shown(game).split("\nNone: ")[0]
    game.close()
    assert game.dead == ["Dani", "Eva"]
    assert game.cards == scene.questions() == written(scene) == []
    assert "Aún no tengo tu orden" not in shown(game)
    assert guest.asked == {"me", "find_member", "list_inbox"}


def test_she_takes_the_game_back_and_corrects_its_shadow(scene, day):
    before = written(scene)
    assert "falls silent" in str(day.ask("mode", mode="shadow").lines[0])
    assert day.report.mode == "live"
    day.act("mode", mode="shadow")
    day.act("kill", player="Gala")
    assert scene.ask("Bea", "protejo a Eva") == ""
    day.close()
    assert (day.turn, day.dead, day.cards) == ("night-2", ["Gala"], [])
    assert written(scene) == before


def test_going_live_sends_one_hand_over_and_none_of_the_backlog(scene):
    game = begin(scene.new_game(), "shadow")
    scene.wait()
    game.close()
    game.vote("Ana", "Dani")
    scene.run_until(game.due - HOUR)
    asked = game.ask("mode", mode="live")
    scene.wait()
    assert "day 1" in str(asked.lines[-1])
    assert written(scene) == []
    game.ask("mode", asked.to_agree, mode="live")
    scene.wait()
    assert len(game.posts()) == 1
    # Dani has no power, and gets no reminder but that of his vote.
    hand_over, reminder = scene.messages("Dani")
    assert "Pasajero" in hand_over.text
    assert "tarjeta" in reminder.text
    game.vote("Bea", "Dani")
    scene.wait()
    assert "Bea" in game.last("Dani")
    assert game.votes == {"Ana": "Dani", "Bea": "Dani"}


def test_a_shadow_swallows_no_order_meant_for_a_live_game(scene, night):
    shadow = begin(scene.new_game(name="Sombra"), "shadow")
    assert "proteger a Eva" in scene.ask("Bea", "protejo a Eva")
    assert shadow.state.standing_order("2") is None
    assert night.state.standing_order("2") is not None


@pytest.mark.slow
def test_it_does_not_go_live_with_players_whom_the_board_has_not_found(scene):
    as_guest(scene)
    game = begin(scene.new_game(), "shadow")
    for name in list(CAST)[1:]:
        game.post(name, "hola")
    scene.wait()
    with pytest.raises(UserError, match=r"not found yet: Ana\."):
        game.act("mode", mode="live")
    assert game.report.mode == "shadow"


def test_a_mistyped_mode_gets_the_choices(night):
    with pytest.raises(UserError, match="live, shadow, paste"):
        night.act("mode", mode="shaddow")


@pytest.mark.slow
def test_a_village_in_the_shadow_opens_no_forum_pays_no_xp_and_keeps_nobody_from_another_game(village):
    scene = village("loups")
    game = begin(scene.new_game(), "shadow")
    live = scene.new_game(name="Aube")
    with pytest.raises(UserError, match="plays in Aube"):
        game.act("mode", mode="live")
    live.ask("cancel", "yes")
    scene.wait()
    scene.play_until(game, "day-1")
    assert game.dead == game.cards == []
    game.act("kill", player="Luc")
    game.act("kill", player="Rémi")
    scene.wait(DAY)
    assert game.report.winner
    assert written(scene) == []
    assert scene.inside("loups") == set()
    with scene.context.database.transaction() as session:
        assert session.scalars(select(Earning)).all() == []


@pytest.mark.slow
def test_she_undoes_a_verdict_that_was_not_hers_and_nobody_hears_of_it(scene, day):
    day.act("mode", mode="shadow")
    before = written(scene)
    day.all_vote("Dani")
    day.act("close")
    assert day.dead == ["Dani"]
    day.act("undo")
    assert (day.turn, day.dead, day.timer.running) == ("day-1", [], True)
    assert written(scene) == before


def test_it_answers_her_own_message_and_tells_her_nothing_unasked(scene, day):
    day.act("mode", mode="shadow")
    day.post("Bea", "Soy la doctora, lo juro.")
    scene.wait()
    assert scene.news("Marisa") == ""
    assert "Marisa: " in shown(day)
    assert "Titanic" in scene.ask("Marisa", "estado")


def test_her_locked_topic_holds_up_nothing(scene, day):
    day.act("mode", mode="shadow")
    day.topic.locked = True
    day.act("close")
    assert day.turn == "night-2"


@pytest.mark.slow
def test_in_a_chronicle_no_move_lapses_that_she_may_have_received(scene):
    game = chronicle(scene, "shadow")
    game.act("direct", text=f"scène Cellule : Albin, Boris {game.topic.url}")
    receive(game, Luc="Action physique : je mords Albin")
    waiting = game.timer
    scene.run_until(waiting.due + HOUR)
    assert game.timer == waiting
    assert written(scene) == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["titanic", "loups-garous"])
def test_a_game_taken_over_in_the_shadow_counts_the_votes_cast_so_far(scene, rules):
    as_guest(scene)
    game = ByHand(scene, rules)
    game.open_turn()
    voter, target = game.players[:2]
    scene.clock.advance_to(scene.now + HOUR)
    game.vote(voter, target)
    game.hand_over(mode="shadow")
    scene.wait()
    game.close()
    assert target in game.dead
    assert written(scene) == []
