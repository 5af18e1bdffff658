"""Nothing is lost and nothing is sent twice, whatever the board or the machine does."""

from collections import Counter

import pytest

from conteur.service.collect.sources import retry_logins
from conteur.service.deliver import outbox
from conteur.service.views import status
from tests.service.scene import CAST, DAY, HOUR, MINUTE, SECOND, plain


class PowerCut(BaseException):
    pass


def just_before_dawn(game):
    game.order(Ana="mato a Eva", Bea="protejo a Dani", Carlos="espío a Ana")
    game.scene.run_until(game.due - SECOND)


def test_a_chapter_whose_answer_is_lost_is_posted_once(scene, night):
    just_before_dawn(night)
    scene.board.lose_next_answer()
    night.close()
    assert len(night.posts("Capítulo 1")) == 1
    assert night.queued("Chapter")[0].error is None
    assert night.timer.running


def test_a_vote_posted_while_the_chapter_is_in_doubt_counts(scene, night):
    just_before_dawn(night)
    scene.board.lose_next_answer()
    scene.wait_for(lambda: night.posts("Capítulo 1"))
    night.vote("Gala", "Dani")
    scene.wait(5 * MINUTE)
    assert night.votes == {"Gala": "Dani"}


def test_two_receipts_that_read_alike_both_arrive_though_one_answer_is_lost(scene, night):
    scene.ask("Bea", "protejo a Dani")
    scene.board.ignore_next_post()
    assert scene.ask("Bea", "protejo a Dani").count("Anotado") == 1
    scene.board.lose_next_answer()
    assert scene.ask("Bea", "protejo a Dani").count("Anotado") == 1
    scene.wait(HOUR)
    assert scene.news("Bea") == ""


def play_to_a_tie_and_beyond(scene):
    game = scene.start_game()
    game.order(Ana="mato a Gala", Bea="protejo a Dani", Carlos="espío a Ana")
    game.close()
    for voter, target in zip(list(CAST)[:6], ["Dani", "Eva"] * 3, strict=True):
        game.vote(voter, target)
    game.order(Ana="espío a Bea", Bea="protejo a Carlos", Carlos="espío a Ana")
    scene.run_until(game.due + 3 * HOUR)
    messages = {name: Counter(message.text for message in scene.messages(name)) for name in CAST}
    return game.dead, [post.text for post in game.posts()], messages


@pytest.mark.slow
def test_a_crash_after_every_single_send_changes_neither_texts_nor_deaths_nor_lots(stage, monkeypatch):
    calm = stage()
    expected = play_to_a_tie_and_beyond(calm)

    scene, cut, mark_sent = stage(), set(), outbox.mark_sent

    def cut_the_power_first(context, row_id, *rest):
        if row_id not in cut:
            cut.add(row_id)
            raise PowerCut
        mark_sent(context, row_id, *rest)

    def restart_after_a_cut(step):
        def stepping(*arguments):
            try:
                step(*arguments)
            except PowerCut:
                scene.restart()

        return stepping

    monkeypatch.setattr(outbox, "mark_sent", cut_the_power_first)
    daemon = type(scene.rehearsal.daemon)
    monkeypatch.setattr(daemon, "step", restart_after_a_cut(daemon.step))
    dead, posts, messages = play_to_a_tie_and_beyond(scene)

    assert len(cut) > 30
    assert dead == expected[0]
    assert [plain(text).split("\n")[0] for text in posts] == [plain(text).split("\n")[0] for text in expected[1]]
    assert {name: own.total() for name, own in messages.items()} == {n: own.total() for n, own in expected[2].items()}
    assert all(count == 1 for own in messages.values() for count in own.values())


def test_a_failure_while_narrating_leaves_the_turn_open_and_other_games_running(scene, monkeypatch):
    from conteur.service.narrate.narration import Narration

    broken, sound = scene.resume_game(name="Proa"), scene.start_game(name="Popa")
    post = Narration._post

    def fail(narration, event):
        if narration.game.name == "Proa":
            raise KeyError("sectaria")
        post(narration, event)

    with monkeypatch.context() as patch:
        patch.setattr(Narration, "_post", fail)
        sound.close()
        assert (broken.turn, sound.turn) == ("night-1", "day-1")
        assert "stuck: KeyError" in broken.report.problems[0]
        assert "sectaria" not in broken.report.problems[0]
    scene.wait()
    assert broken.turn == "day-1"
    assert broken.report.problems == []


def test_a_full_inbox_is_emptied_and_held_orders_are_read_before_anybody_is_judged(stage, snapshots):
    scene = stage(inbox_limit=8)
    game = scene.restore(snapshots["night"])
    game.order(Bea="protejo a Dani")
    scene.run_until(game.due - 20 * SECOND)
    scene.write("Ana", "mato a Eva")
    scene.write("Carlos", "espío a Ana")
    scene.board.open_inbox(scene.bot)
    assert len(scene.board.folder(scene.bot, "inbox")) == 8
    game.close()
    assert game.dead == ["Eva"]
    assert game.cards == scene.questions() == []


def test_a_message_that_can_not_be_sent_goes_to_the_master_as_a_notice_and_never_to_the_topic(scene, night):
    just_before_dawn(night)
    scene.member("Carlos").accepts_messages = False
    night.close()
    assert "No he podido enviar un mensaje privado a Carlos" in scene.news("Marisa")
    (result,) = night.queued("Found")
    assert result.status == "failed"
    assert not any(plain(result.text) in plain(post.text) for post in night.posts())


def test_a_long_chapter_is_split_and_the_vote_opens_after_its_last_part(stage, snapshots):
    scene = stage(max_length=700, flood=15)
    game = scene.restore(snapshots["night"])
    just_before_dawn(game)
    scene.wait_for(lambda: game.posts("Capítulo 1"))
    game.vote("Gala", "Dani")
    scene.wait(5 * MINUTE)
    parts = game.queued("Chapter")
    assert len(parts) > 1
    assert [post.text for post in game.posts()[-len(parts) - 1 : -1]] == [part.text for part in parts]
    assert game.votes == {}
    assert "aún no estaba abierta" in scene.news("Gala")


def test_a_chapter_held_for_approval_opens_the_vote_only_once_it_is_visible(scene):
    game = scene.start_game(closes_at=None)
    just_before_dawn(game)
    scene.bot.needs_approval = True
    scene.wait(20 * MINUTE)
    scene.bot.needs_approval = False
    assert scene.news("Marisa").count("cola de moderación") == 1
    assert game.report.problems == ["a post waits for a moderator's approval"]
    game.vote("Gala", "Dani")
    scene.wait(10 * MINUTE)

    (chapter,) = game.posts("Capítulo 1")
    scene.board.approve(chapter)
    approved_at = scene.now
    game.vote("Bea", "Dani")
    scene.wait(5 * MINUTE)
    assert game.votes == {"Bea": "Dani"}
    assert game.due >= approved_at + 2 * DAY - MINUTE
    assert game.posts("Cambio de plazo")


def test_a_chapter_that_is_silently_refused_is_tried_again(scene, night):
    just_before_dawn(night)
    scene.board.ignore_next_post()
    night.close()
    assert len(night.posts("Capítulo 1")) == 1
    assert night.queued("Chapter")[0].attempts == 2


def test_a_count_that_a_moderator_deleted_is_posted_again(scene, day):
    scene.board.delete_post(day.posts("Recuento")[0])
    day.vote("Ana", "Dani")
    scene.wait(15 * MINUTE)
    day.vote("Bea", "Dani")
    scene.wait()
    (count,) = day.posts("Recuento")
    assert "Dani, 4 puntos" in plain(count.text)


def test_a_lapsed_login_is_neither_silence_nor_deleted_votes(scene, day):
    day.all_vote("Dani", but=["Gala"])
    scene.run_until(day.due - 10 * SECOND)
    scene.skip_news()
    scene.board.lapse_logins()
    day.vote("Gala", "Dani")
    scene.write("Carlos", "espío a Ana")
    day.close()
    assert "Dani, 14 puntos" in day.last("Veredicto")
    assert "Anotado" in scene.news("Carlos")
    assert scene.news("Marisa") == ""


def test_a_refused_password_is_never_tried_again_not_even_after_a_restart(scene, day):
    day.all_vote("Dani")
    scene.run_until(day.due - 30 * MINUTE)
    scene.bot.password = "changed"
    scene.board.lapse_logins()
    attempts = scene.board.login_attempts
    scene.wait()
    scene.restart()
    requests = scene.board.request_count
    scene.wait(HOUR)
    assert scene.board.login_attempts == attempts + 1
    assert scene.board.request_count == requests
    assert list(status.refused_logins(scene.context)) == ["board:practice"]
    assert not day.posts("Veredicto")

    scene.bot.password = "secret"
    retry_logins(scene.context)
    scene.wait()
    assert day.posts("Cambio de plazo")


def test_the_login_can_be_retried_without_a_restart(scene, night):
    scene.bot.password = "changed"
    scene.board.lapse_logins()
    scene.wait()
    scene.bot.password = "secret"
    retry_logins(scene.context)
    assert "Anotado" in scene.ask("Bea", "protejo a Dani")


@pytest.mark.parametrize("minutes", [10, 40])
def test_a_board_that_is_down_is_asked_less_and_less_often(scene, night, minutes):
    scene.board.down = True
    before = scene.board.request_count
    for _ in range(minutes * 4):
        scene.wait(15 * SECOND)
    # The topic and the inbox are tried, and later the message that tells the game master.
    assert 6 <= scene.board.request_count - before <= 3 * (4 + minutes / 5)


def test_while_the_board_is_down_the_log_does_not_count_the_waiting_messages(scene, night, caplog):
    scene.run_until(night.due - 4 * HOUR - SECOND)
    scene.board.down = True
    scene.wait(20 * MINUTE)
    assert len(night.queued("Reminder")) == 3
    assert caplog.text.count("did not go") == 1
    scene.board.down = False
    scene.wait(15 * MINUTE)
    assert [row.status for row in night.queued("Reminder")] == ["sent"] * 3


def test_an_idle_poll_makes_one_request_for_the_topic_and_one_for_the_inbox(scene, day):
    for number in range(40):
        day.post("Ana", f"Charla {number}")
    scene.wait()
    before = scene.board.request_count
    scene.wait(MINUTE)
    assert scene.board.request_count - before == 2


def test_a_chapter_approved_while_the_daemon_was_off_gets_a_full_day(scene, night):
    just_before_dawn(night)
    scene.bot.needs_approval = True
    scene.wait(5 * MINUTE)
    scene.bot.needs_approval = False
    scene.clock.advance_to(scene.now + 3 * DAY)
    scene.board.approve(night.posts("Capítulo 1")[0])
    scene.restart()
    scene.wait()
    assert night.due > scene.now + 46 * HOUR


def test_a_captcha_is_never_tried_again_not_even_after_a_restart(scene, night):
    scene.bot.wrong_passwords = 3
    scene.board.lapse_logins()
    scene.wait()
    scene.restart()
    requests = scene.board.request_count
    scene.wait(20 * MINUTE)
    assert scene.board.request_count == requests
    assert "CAPTCHA" in status.refused_logins(scene.context)["board:practice"]


def test_a_daemon_that_is_stopping_starts_no_new_send(scene, night):
    scene.context.stopping.set()
    assert scene.ask("Bea", "protejo a Dani") == ""
    scene.restart()
    scene.wait()
    assert "Anotado" in scene.news("Bea")
