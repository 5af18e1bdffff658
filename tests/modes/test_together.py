"""Modes, review, undo, pauses and absences, where they meet."""

import logging

import pytest

from conteur.service.views.status import game_reports
from tests.modes.by_hand import paste_all, receive, shown, to_paste, written
from tests.modes.test_paste import ORDERS, taken_back
from tests.service.scene import DAY, HOUR, MINUTE, plain
from tests.service.test_chapter_review import drafts, verdict_waits

pytestmark = pytest.mark.slow


def order_of(game, name):
    with game.table() as table:
        return table.rules.standing_order(table.state, str(game.players.index(name) + 1))


def to_copy(game):
    return "\n".join(plain(each.text) for each in to_paste(game))


@pytest.mark.parametrize("mode", ["paste", "shadow"])
def test_an_order_still_unread_when_she_takes_the_game_back_counts(scene, night, mode):
    scene.write("Bea", "protejo a Eva")
    night.act("mode", mode=mode)
    assert order_of(night, "Bea")


def test_the_bot_is_heeded_until_the_table_is_told_to_write_to_her(scene, night):
    night.act("mode", mode="paste")
    night.order(Bea="protejo a Eva")
    paste_all(night)
    night.order(Carlos="espío a Eva")
    assert order_of(night, "Bea")
    assert not order_of(night, "Carlos")


def test_she_has_no_receipt_to_paste_for_an_order_that_she_entered(night):
    assert taken_back(night).act("order", player="Bea", text="protejo a Eva") == "It is entered for Bea."
    assert to_paste(night) == []
    assert order_of(night, "Bea")


def test_a_vote_that_opens_an_hour_late_keeps_its_full_length(scene, night):
    night.act("review")
    night.order(**ORDERS)
    night.close()
    scene.wait(HOUR)
    approved = scene.now
    night.act("approve")
    length = night.timer.length
    assert length <= night.due - approved <= length + 2 * MINUTE


def test_neither_the_log_nor_the_status_hints_at_an_ending_under_review(day, caplog):
    caplog.set_level(logging.INFO)
    verdict_waits(day, "Ana")
    assert (len(drafts(day)), day.report.drafts) == (2, True)
    assert "over" not in caplog.text
    assert caplog.text.count("a draft waits") == 1


def test_a_verdict_undone_before_she_pastes_it_leaves_her_list(scene, day):
    taken_back(day).all_vote("Gala")
    day.close()
    verdict = to_paste(day)[-1].text
    day.act("undo")
    scene.restart()
    assert plain(verdict) not in to_copy(day)
    paste_all(day)
    assert (day.dead, day.turn, day.timer.running) == ([], "day-1", True)


def test_a_verdict_undone_after_she_pasted_it_gets_a_correction(day):
    taken_back(day).all_vote("Gala")
    day.close()
    paste_all(day)
    day.act("undo")
    assert any(each.kind == "post" and "Gala" in each.text for each in to_paste(day))
    paste_all(day)
    assert (day.dead, day.turn, day.timer.running) == ([], "day-1", True)


def test_a_finished_game_stays_in_the_status_until_its_ending_is_pasted(scene, day):
    taken_back(day).all_vote("Ana")
    day.close()
    scene.new_game(name="Carpathia")
    assert [report.name for report in game_reports(scene.context, False)] == ["Titanic", "Carpathia"]
    paste_all(day)
    assert [report.name for report in game_reports(scene.context, False)] == ["Carpathia"]


def test_undo_in_the_shadow_writes_nothing(scene, day):
    day.act("mode", mode="shadow")
    before = written(scene)
    day.all_vote("Gala")
    day.close()
    day.act("undo")
    assert (day.dead, day.turn, day.timer.running, written(scene)) == ([], "day-1", True, before)
    assert "Gala" in shown(day)


def test_undo_leaves_a_paused_game_paused(scene, day):
    day.all_vote("Gala")
    day.close()
    day.act("pause")
    day.act("undo")
    scene.restart()
    scene.wait(3 * DAY)
    assert (day.report.paused, day.dead, day.turn) == (True, [], "day-1")
    day.act("resume")
    assert day.due - scene.now > HOUR


def test_a_chapter_under_review_reaches_her_list_once_approved(scene, night):
    taken_back(night).act("review")
    receive(night, **ORDERS)
    night.close()
    scene.answer("yes")
    assert to_paste(night) == []
    night.act("rewrite", text="Amanece sobre el hielo.")
    scene.restart()
    if drafts(night):
        night.act("approve")
    assert to_copy(night).count("Amanece sobre el hielo.") == 1
    paste_all(night)
    assert (night.turn, night.timer.running) == ("day-1", True)


def test_an_absence_outlives_an_undo(scene, day):
    day.all_vote("Gala", but=["Eva"])
    day.close()
    assert day.cards == [("Eva", "abstention")]
    day.act("excuse", player="Eva", until="+72h")
    day.act("undo")
    day.close()
    assert (day.dead, day.cards) == (["Gala"], [])


def test_a_game_ended_during_a_pause_is_not_shown_as_paused(day):
    day.act("pause")
    day.act("cancel")
    assert not day.report.paused


def test_a_player_undoes_nothing(scene, day):
    day.all_vote("Gala")
    day.close()
    scene.ask("Ana", "deshacer")
    scene.ask("Ana", "sí")
    assert day.dead == ["Gala"]


def test_a_master_who_is_removed_is_put_out_of_the_den(village):
    scene = village("loups")
    game = scene.start_game()
    olga = scene.member("Olga")
    game.act("add-master", name="Olga")
    scene.forums["loups"].group.members.add(olga)
    scene.wait(HOUR)
    assert "Olga" in scene.inside("loups")
    game.act("remove-master", name="Olga")
    assert scene.inside("loups") == {"Luc", "Rémi"}
