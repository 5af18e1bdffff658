"""Undo, in a game of Titanic."""

import random

import pytest

from conteur.errors import UserError
from conteur.game.commands import Vote
from conteur.service.actions.perform import WITHOUT_ASKING
from tests.service.scene import CAST, HOUR, MINUTE
from tests.undo.looking import facts, preview, steps, told


def test_a_wrong_verdict_is_taken_back_mended_and_given_again(day):
    scene = day.scene
    for voter, target in {"Ana": "Dani", "Bea": "Dani", "Carlos": "Eva", "Dani": "Eva", "Eva": "Dani"}.items():
        day.vote(voter, target)
    day.vote("Fermín", "Fermín"), day.vote("Gala", "Gala")
    day.close()
    day.order(Bea="protejo a Eva")
    scene.skip_news()
    warning = day.ask("undo")
    assert "Back in the game: Dani." in preview(day)
    assert "Already out: the role of Dani." in preview(day)
    assert day.dead == ["Dani"]

    scene.wait(10 * MINUTE)
    assert day.ask("undo", warning.to_agree).to_agree is None
    scene.wait()
    assert (day.dead, day.turn) == ([], "day-1")
    assert day.due > scene.now + 11 * HOUR
    assert "Dani vuelve a la partida" in day.last("Rectificación")
    assert "Rectificación" in scene.news("Dani")
    assert scene.news("Bea") == ""
    assert day.state.standing_order("2").targets == ("5",)

    day.act("vote", player="Ana", target="Eva")
    day.act("close")
    assert (day.dead, day.cards, day.turn) == (["Eva"], [], "night-2")
    assert day.timer.running
    assert len({row.running_post for row in day.queued("Count")}) == 1


@pytest.mark.slow
def test_the_next_days_votes_and_orders_wait_for_it_to_open_again(night):
    scene = night.scene
    night.order(Ana="mato a Dani", Bea="protejo a Eva", Carlos="espío a Ana")
    night.close()
    night.vote("Eva", "Ana"), night.vote("Gala", "Fermín")
    night.order(Bea="protejo a Gala")
    assert "private results, told to one or more players" in preview(night)
    assert "private results, told to Carlos" in preview(night, secrets=True)
    night.act("undo")
    assert night.state.standing_order("2").targets == ("5",)
    assert ("Eva", "Voted for Ana.", None, False) in told(night)

    night.order(Ana="mato a Fermín")
    scene.skip_news()
    night.act("close")
    scene.wait()
    assert (night.dead, night.votes) == (["Fermín"], {"Eva": "Ana"})
    assert night.state.standing_order("2").targets == ("7",)
    assert (scene.news("Eva"), scene.news("Bea")) == ("", "")
    assert "Fermín" in scene.news("Gala")
    assert [row.kind for row in night.queued("Count")].count("post") == 2


def test_what_was_not_sent_yet_never_is_unless_the_undo_is_undone(day):
    day.ask("kill", WITHOUT_ASKING, player="Gala")
    assert "Already out" not in preview(day)
    posts = len(day.posts())
    day.act("undo")
    assert (len(day.posts()), day.dead) == (posts, [])
    day.act("undo", step=3)
    assert day.dead == ["Gala"]
    assert [row.status for row in day.queued("Removed")] == ["sent"]


@pytest.mark.slow
def test_an_undone_undo_restores_the_verdict(day):
    day.all_vote("Dani")
    day.close()
    assert "To restore it, undo step 3" in day.act("undo")
    day.order(Bea="protejo a Eva")
    day.act("undo", step=3)
    assert (day.dead, day.turn) == (["Dani"], "night-2")
    assert day.state.standing_order("2").targets == ("5",)
    assert "Se retira la rectificación" in day.last("Rectificación")
    assert [(step.number, step.undone) for step in steps(day, limit=3)] == [(4, False), (None, True), (2, False)]
    day.act("undo", step=4)
    assert (day.dead, day.turn) == ([], "day-1")


@pytest.mark.slow
def test_whoever_was_killed_by_mistake_gets_no_card_and_no_replacement_is_reversed(day):
    scene = day.scene
    scene.member("Hugo")
    day.act("kill", player="Gala")
    day.act("replace", player="Eva", newcomer="Hugo")
    day.all_vote("Dani")
    scene.skip_news()
    day.act("undo")
    assert {"Gala", "Hugo"} <= set(day.report.alive)
    assert scene.news("Hugo") == ""
    day.close()
    assert (day.cards, [death.seat for death in day.state.deaths]) == ([], ["4"])


@pytest.mark.slow
def test_a_card_a_pardon_and_a_set_vote_are_taken_back_one_by_one(day):
    day.act("vote", player="Ana", target="Eva")
    day.act("card", player="Bea", kind="abstention")
    day.act("pardon", player="Bea")
    day.act("undo")
    assert day.cards == [("Bea", "abstention")]
    day.act("undo")
    assert (day.cards, day.votes) == ([], {"Ana": "Eva"})
    day.act("undo")
    assert day.votes == {}


@pytest.mark.slow
def test_a_private_card_is_corrected_in_private(day):
    day.act("card", player="Bea", kind="inaction")
    assert "Bea" not in preview(day) + str(told(day))
    day.act("undo")
    assert "Rectificación" in day.scene.news("Bea")
    assert not day.posts("Rectificación")


@pytest.mark.slow
def test_an_early_close_gives_the_table_its_deadline_back_and_a_late_vote_stays_late(day):
    due = day.due
    day.vote("Ana", "Dani")
    day.act("close")
    day.scene.wait(5 * MINUTE)
    day.vote("Bea", "Eva")
    day.scene.wait()
    day.act("undo")
    assert (day.due, day.votes) == (due, {"Ana": "Dani"})


@pytest.mark.slow
def test_an_old_step_goes_alone_if_what_followed_comes_out_the_same(day):
    day.act("card", player="Bea", kind="inaction")
    day.all_vote("Dani")
    day.close()
    day.act("undo", step=2)
    assert (day.cards, day.dead, day.turn) == ([], ["Dani"], "night-2")
    day.act("undo")
    assert (day.cards, day.dead, day.turn) == ([], [], "day-1")


def test_a_wrong_step_gets_the_nearest(night):
    with pytest.raises(UserError, match="nothing to undo"):
        night.act("undo")
    night.act("kill", player="Gala")
    with pytest.raises(UserError, match=r"no step 9\. The nearest: 1\."):
        night.act("undo", step=9)
    night.act("undo")
    with pytest.raises(UserError, match="already been undone"):
        night.act("undo", step=1)


@pytest.mark.slow
def test_a_tie_goes_back_to_the_vote_and_she_is_asked_again(scene):
    game = scene.resume_game(unbroken_tie="master").quiet_first_night()
    game.vote("Ana", "Dani"), game.vote("Bea", "Eva")
    game.act("close")
    scene.answer("Dani")
    game.act("undo")
    assert len(scene.questions()) == 1
    scene.answer("Eva")
    game.act("close")
    assert game.dead == ["Eva"]
    game.act("undo")
    assert (game.turn, scene.questions()) == ("day-1", [])
    game.act("close")
    assert len(scene.questions()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_undo_and_the_same_close_give_the_same_deaths_cards_and_lots(night, seed):
    lots, game = random.Random(seed), night

    def finish_turn():
        turn = game.state.turn
        while game.report.stage == "playing" and game.state.turn == turn:
            game.act("close", cards=True)
        return game.dead, game.report.stage == "playing" and game.cards

    for _ in range(4):
        alive = game.report.alive
        if game.state.is_day:
            for voter in lots.sample(alive, 4 if len(alive) > 4 else 2):
                game.vote(voter, lots.choice(alive))
        else:
            verbs = zip(CAST, ("mato", "protejo", "espío"), strict=False)
            game.order(**{name: f"{verb} a {lots.choice(alive)}" for name, verb in verbs if lots.random() < 0.8})
        first = finish_turn()
        game.act("undo")
        assert game.report.alive == alive
        assert finish_turn() == first
        if game.report.stage != "playing":
            break


@pytest.mark.slow
def test_an_excused_player_has_no_card_in_the_forecast_nor_at_a_second_close(day):
    day.act("excuse", player="Gala")
    day.all_vote("Dani", but=["Gala"])
    assert facts(day) == ["Dani (Pasajero) would die."]
    day.close()
    assert [step.number for step in steps(day) if step.number] == [2, 1]
    day.act("undo")
    day.close()
    assert (day.dead, day.cards) == (["Dani"], [])


@pytest.mark.slow
def test_a_vote_that_was_sent_in_time_and_read_too_late_counts_after_the_undo(day):
    day.all_vote("Dani", but=["Gala"])
    due = day.due
    day.act("close", cards=True)
    with day.table() as table:
        table.apply(Vote("7", "4", table.state.ballot.closed_at, "99"), "7")
    assert day.cards == [("Gala", "abstention")]
    day.act("undo")
    assert (day.votes["Gala"], day.due, day.scene.questions()) == ("Dani", due, [])
    assert "sí cuenta" in day.scene.news("Gala")


@pytest.mark.slow
def test_a_game_that_she_ended_goes_on(day):
    day.act("end")
    assert "every role" in preview(day)
    day.act("undo")
    day.vote("Ana", "Dani")
    day.act("close")
    assert day.dead == ["Dani"]


@pytest.mark.slow
def test_a_chapter_that_waits_for_her_is_withdrawn_and_its_deaths_are_never_told(night):
    night.act("review")
    night.order(Ana="mato a Dani", Carlos="espío a Ana")
    night.scene.skip_news()
    night.act("close")
    assert "Already out" not in preview(night)
    night.act("undo")
    assert [row.status for row in night.queued("Chapter")] == ["dropped"]
    assert "Dani" not in night.last("Rectificación")
    assert (night.scene.news("Dani"), night.scene.news("Carlos")) == ("", "")

    night.act("close")
    night.scene.wait(HOUR)
    night.act("approve")
    assert "private results, told to Carlos" in preview(night, secrets=True)
    assert "the role of Dani" in preview(night)
