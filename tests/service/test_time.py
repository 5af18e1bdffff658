"""Deadlines, reminders and cards: nobody pays for our failure."""

from datetime import datetime, time

import pytest

from conteur.errors import UserError
from conteur.service.actions.clock import close_turn, move_deadline
from conteur.service.actions.players import replace_player
from tests.service.scene import CAST, DAY, HOUR, MADRID, MINUTE, SECOND, server_error


def outage(scene, start, end):
    scene.run_until(start)
    scene.board.down = True
    scene.wait(MINUTE)
    scene.run_until(end)
    scene.board.down = False


def test_a_vote_stamped_before_the_deadline_counts_however_late_it_is_read(scene, day):
    day.all_vote("Dani", but=["Gala"])
    due = day.due
    scene.run_until(due - 10 * SECOND)
    scene.clock.advance_to(due - 2 * SECOND)
    day.vote("Gala", "Dani")
    scene.clock.advance_to(due + MINUTE)
    scene.wait()
    assert "Dani, 14 puntos" in day.last("Veredicto")
    assert day.cards == []


def test_a_vote_stamped_after_the_deadline_is_refused_with_both_times(scene, day):
    day.all_vote("Dani", but=["Gala"])
    due = day.due
    scene.run_until(due - 10 * SECOND)
    scene.clock.advance_to(due + 5 * SECOND)
    day.vote("Gala", "Dani")
    scene.wait()
    assert day.cards == [("Gala", "abstention")]
    told = scene.news("Gala")
    assert "22:00:05" in told
    assert "22:00:00" in told


@pytest.mark.parametrize("seen_before_the_close", [True, False])
def test_an_order_thirty_seconds_late_is_refused_with_both_times(scene, night, seen_before_the_close):
    night.order(Ana="espío a Dani", Bea="protejo a Dani")
    due = night.due
    scene.run_until(due - 10 * SECOND if seen_before_the_close else due + 25 * SECOND)
    scene.clock.advance_to(due + 30 * SECOND)
    answer = scene.ask("Carlos", "espío a Ana")
    assert "22:00:30" in answer
    assert "22:00:00" in answer
    assert night.state.orders == []


def test_a_grace_period_covers_everybody(stage, snapshots):
    scene = stage(timing={"grace": "1m"})
    game = scene.restore(snapshots["night"])
    game.order(Bea="protejo a Dani", Carlos="espío a Dani")
    scene.run_until(game.due + 30 * SECOND)
    game.order(Ana="mato a Eva")
    assert game.dead == ["Eva"]


def test_an_outage_across_the_deadline_brings_a_new_one_and_no_verdict(scene, day):
    day.all_vote("Dani", but=["Gala"])
    due = day.due
    outage(scene, due - 20 * MINUTE, due + 30 * MINUTE)
    scene.wait(10 * MINUTE)
    assert not day.posts("Veredicto")
    assert "Cambio de plazo" in day.last("")
    assert day.due > scene.now + 2 * HOUR
    assert scene.questions() == []

    day.vote("Gala", "Dani")
    day.close()
    assert day.dead == ["Dani"]
    assert day.cards == []


def test_a_deadline_lost_in_the_small_hours_is_made_up_by_day(scene, night):
    outage(scene, night.due - 15 * MINUTE, night.due + 20 * MINUTE)
    scene.clock.sleep(5 * 3600)
    scene.wait(10 * MINUTE)
    assert night.due.astimezone(MADRID).time() == time(12)


def test_after_a_hiccup_the_turn_just_closes(scene, day):
    day.all_vote("Dani")
    outage(scene, day.due - 2 * MINUTE, day.due + 2 * MINUTE)
    assert not day.posts("Veredicto")
    scene.wait(6 * MINUTE)
    assert day.dead == ["Dani"]
    assert not day.posts("Cambio de plazo")


def test_a_locked_topic_holds_the_turn(scene, day):
    scene.run_until(day.due - 20 * MINUTE)
    day.topic.locked = True
    scene.wait()
    scene.wait(40 * MINUTE)
    assert "locked" in day.report.problems[-1]
    day.topic.locked = False
    scene.wait(10 * MINUTE)
    assert day.turn == "day-1"
    assert day.due > scene.now


def test_after_three_days_off_the_turn_is_judged_by_its_timestamps(scene, day):
    due = day.due
    day.all_vote("Dani", but=["Gala", "Eva"])
    scene.clock.advance_to(due - HOUR)
    day.vote("Eva", "Dani")
    scene.clock.advance_to(due + HOUR)
    day.vote("Gala", "Dani")
    scene.clock.advance_to(due + 3 * DAY)
    scene.restart()
    scene.wait()
    (question,) = scene.questions()
    assert "Gala" in question.text
    assert "Eva" not in question.text
    assert not day.queued("Reminder")

    scene.answer("no")
    assert "Dani, 12 puntos" in day.last("Veredicto")
    assert day.cards == []
    assert day.turn == "night-2"
    assert day.due >= day.posts("Veredicto")[0].sent_at + 29 * MINUTE
    day.order(Ana="mato a Eva", Bea="protejo a Eva", Carlos="espío a Eva")
    day.close()
    assert day.due - scene.now > 46 * HOUR


def test_a_reminder_gives_the_deadline_and_the_stake_once_and_only_to_who_owes(scene, night):
    night.order(Ana="espío a Dani", Carlos="espío a Dani")
    scene.skip_news()
    scene.run_until(night.due - MINUTE)
    reminder = scene.news("Bea")
    assert reminder.count("Aún no tengo tu orden") == 1
    assert "sábado 11 de abril a las 22:00" in reminder
    assert "tarjeta amarilla" in reminder
    assert scene.news("Ana") == scene.news("Dani") == ""


@pytest.mark.parametrize(("closes_at", "expected"), [("22:00", 18), ("12:00", 9), ("06:00", 22)])
def test_a_reminder_comes_at_a_waking_hour(scene, closes_at, expected):
    game = scene.resume_game() if closes_at == "22:00" else scene.start_game(closes_at=closes_at)
    scene.run_until(game.due - MINUTE)
    assert scene.messages("Bea")[-1].sent_at.astimezone(MADRID).hour == expected


def test_without_a_reminder_there_is_no_card_unless_the_master_says_so(scene, day):
    day.all_vote("Dani", but=["Gala"])
    scene.member("Gala").accepts_messages = False
    day.close()
    assert "el recordatorio no llegó" in scene.questions()[0].text
    scene.answer("yes")
    assert day.cards == [("Gala", "abstention")]


def test_when_half_the_table_would_be_carded_the_master_is_asked_and_a_default_applies(scene, day):
    day.all_vote("Dani", but=["Dani", "Eva", "Fermín", "Gala"])
    day.close()
    assert "media mesa" in scene.news("Marisa")
    (delay,) = day.posts("se retrasa")
    assert "tarjeta" not in delay.text
    assert "Anotado para la noche 2" in scene.ask("Carlos", "espío a Eva")

    scene.wait(6 * HOUR)
    assert "he aplicado no" in scene.news("Marisa")
    assert day.dead == ["Dani"]
    assert day.cards == []


def test_she_may_choose_that_the_game_holds_until_she_answers(stage, snapshots):
    scene = stage(timing={"if_no_answer": "hold"})
    game = scene.restore(snapshots["day"])
    game.all_vote("Dani", but=["Dani", "Eva", "Fermín", "Gala"])
    scene.wait(9 * DAY)
    assert not game.posts("Veredicto")
    with pytest.raises(UserError, match="one of: no, sí"):
        scene.answer("quizá")
    scene.answer("sí")
    assert game.cards == [(name, "abstention") for name in ("Eva", "Fermín", "Gala")]


def test_a_seat_taken_an_hour_before_the_close_earns_no_card(scene, day):
    day.all_vote("Dani", but=["Carlos"])
    scene.member("Hugo")
    scene.run_until(day.due - HOUR)
    scene.skip_news()
    day.master(replace_player, "Carlos", "Hugo")
    assert "Tu rol en Titanic: Espía" in scene.news("Hugo")
    assert "Hugo ocupa desde ahora el puesto de Carlos" in day.last("Relevo")
    day.order(Ana="mato a Eva", Bea="protejo a Eva")
    assert scene.ask("Carlos", "espío a Ana") == ""
    day.close()
    day.close()
    assert day.turn == "day-2"
    assert day.cards == []
    assert scene.news("Carlos") == ""


def test_with_no_bullet_left_nothing_is_owed(scene):
    game = scene.start_game(CAST | {"Bea": "justiciera", "Carlos": "pasajero", "Hugo": "pasajero", "Inés": "pasajero"})
    for shot, secret, lynched in (("Dani", "espío a Eva", "Eva"), ("Fermín", "mato a Gala", "Carlos")):
        game.order(Bea=f"disparo a {shot}", Ana=secret)
        game.close()
        game.all_vote(lynched)
        scene.skip_news()
        game.close()
    game.order(Ana="espío a Bea")
    game.close()
    assert game.turn == "day-3"
    assert game.cards == []
    assert scene.news("Bea") == ""


def test_ten_at_night_stays_ten_at_night_when_the_clocks_change(stage):
    scene = stage(start=datetime(2026, 10, 22, 21, 55, tzinfo=MADRID))
    game = scene.start_game().quiet_first_night()
    assert game.due == datetime(2026, 10, 25, 22, tzinfo=MADRID)
    assert "domingo 25 de octubre a las 22:00 (Madrid, UTC+1)" in game.last("Capítulo 1")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("+90m", datetime(2026, 4, 11, 23, 30, tzinfo=MADRID)),
        ("19:00", datetime(2026, 4, 11, 19, tzinfo=MADRID)),
        ("2026-04-14 08:30", datetime(2026, 4, 14, 8, 30, tzinfo=MADRID)),
    ],
)
def test_she_moves_a_deadline_and_the_table_is_told(night, written, expected):
    night.master(move_deadline, written)
    assert night.due == expected
    assert f"{expected:%H:%M}" in night.last("Cambio de plazo")


@pytest.mark.parametrize("written", ["mañama", "2026-04-01 10:00", "25:00", "2026-02-30 10:00", "+9999d"])
def test_a_bad_time_changes_nothing(night, written):
    due = night.due
    with pytest.raises(UserError):
        night.master(move_deadline, written)
    assert night.due == due


def test_a_deadline_moved_much_later_brings_a_new_reminder(scene, night):
    scene.run_until(night.due - HOUR)
    scene.skip_news()
    night.master(move_deadline, "+1d")
    scene.run_until(night.due - HOUR)
    assert "domingo 12 de abril a las 22:00" in scene.news("Bea")


@pytest.mark.parametrize(("with_cards", "cards"), [(False, []), (True, [("Gala", "abstention")])])
def test_closing_a_turn_counts_what_was_not_read_yet(scene, day, with_cards, cards):
    day.all_vote("Dani", but=["Gala", "Eva"])
    day.vote("Eva", "Dani")
    scene.clock.sleep(1)
    day.master(close_turn, with_cards)
    assert "Dani, 12 puntos" in day.last("Veredicto")
    assert day.cards == cards


def test_closing_a_turn_ends_the_wait_for_her_answer(scene, day):
    day.close()
    assert scene.questions()
    day.master(close_turn, False)
    assert day.turn == "night-2"
    assert scene.questions() == day.cards == []


def test_closing_a_turn_loses_no_vote_to_a_board_whose_clock_is_ahead(scene, day):
    scene.skew_the_boards_clock(90 * SECOND)
    day.all_vote("Dani", but=["Gala"])
    day.vote("Gala", "Dani")
    scene.clock.sleep(30)
    day.master(close_turn, True)
    scene.wait()
    assert "Dani, 14 puntos" in day.last("Veredicto")
    assert not day.posts("Cambio de plazo")


def test_a_board_whose_clock_is_behind_has_its_full_turn(scene):
    scene.skew_the_boards_clock(-5 * MINUTE)
    game = scene.start_game()
    assert "Anotado" in scene.ask("Bea", "protejo a Dani")
    scene.run_until(game.due + 4 * MINUTE)
    game.order(Ana="mato a Eva")
    scene.wait()
    assert game.dead == ["Eva"]


def test_a_refusal_that_never_reached_its_player_puts_his_card_in_doubt(scene, night, monkeypatch):
    night.order(Ana="espío a Dani", Carlos="espío a Dani")
    scene.run_until(night.due - 20 * MINUTE)
    monkeypatch.setattr(scene.adapter, "send_message", server_error)
    night.order(Bea="protejo a Bea")
    night.close()
    assert night.cards == []
    assert "protejo a Bea" in scene.questions()[0].text


def test_a_deadline_that_could_not_be_announced_puts_its_cards_in_doubt(scene, night, monkeypatch):
    night.order(Ana="espío a Dani", Carlos="espío a Dani")
    scene.run_until(night.due - 10 * MINUTE)
    monkeypatch.setattr(scene.adapter, "reply", server_error)
    night.master(move_deadline, "+10m")
    night.close()
    assert night.cards == []
    assert "Bea" in scene.questions()[0].text
