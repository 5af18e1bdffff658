"""The check fails when the service does, and each reader hears of it once."""

import logging
import time

import pytest

from conteur.boards.board import UnexpectedPage
from conteur.mail.mailbox import MailError, MailLoginRefused
from conteur.service.collect.sources import retry_logins
from conteur.service.health.check import MIB
from conteur.service.process import tick
from conteur.service.views import status
from tests.service.scene import HOUR, MINUTE, SECOND, server_error

slow = pytest.mark.slow
OVER = "Ya está resuelto"


def new_skin(*_):
    raise UnexpectedPage("The page has no post list.", b"")


def test_the_url_needs_no_login_and_a_paused_game_is_no_failure(ward, night):
    night.act("pause")
    ward.run(3, 10 * MINUTE)
    assert (ward.troubles, ward.visit(), ward.letters) == ([], (200, "OK\n"), [])
    ward.lock.release()
    assert ward.visit() == (503, "FAILING: the daemon is not running\n")


def test_a_daemon_that_holds_its_lock_and_does_nothing_fails(ward, scene):
    scene.clock.advance_to(scene.now + 20 * MINUTE)
    assert ward.troubles == ["the daemon has stalled (pulse): it has given no recent sign of life"]


@slow
def test_a_worker_that_hangs_or_no_longer_polls_fails(ward, scene):
    del scene.rehearsal.daemon.workers[0]
    ward.run(3, 5 * MINUTE)
    assert ward.troubles == ["board:practice is no longer being polled"]
    scene.context.vitals.busy_since["practice"] = time.monotonic() - 20 * 60
    ward.run(3)
    assert ward.troubles == ["the daemon has stalled (practice): one round has lasted 20 minutes"]
    assert ward.subjects == ["Conteur: the daemon has stalled (practice)"]


@slow
def test_a_new_skin_is_told_once_across_a_restart_and_so_is_its_end(ward, scene, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "conteur")
    with monkeypatch.context() as skin:
        skin.setattr(type(scene.adapter), "read_topic", new_skin)
        ward.run(3)
        assert ward.troubles == ["a topic of Titanic can't be read: The page has no post list"]
        assert ward.visit() == (503, "FAILING: a topic of Titanic can't be read\n")
        ward.run(4, 5 * MINUTE)
        ward.restart()
        ward.run(4, 5 * MINUTE)
        assert scene.news("Marisa").count("No consigo leer") == 1
    ward.run(5, 5 * MINUTE)
    assert ward.troubles == []
    assert scene.news("Marisa").count(OVER) == 1
    assert [subject.partition(":")[0] for subject in ward.subjects] == ["Conteur", "Conteur, over"]
    assert (caplog.text.count("alert: "), caplog.text.count("alert over: ")) == (1, 1)


@slow
def test_a_board_that_comes_and_goes_all_evening_brings_no_flood(ward, scene):
    for _ in range(4):
        scene.board.down = True
        ward.run(7, 5 * MINUTE)
        scene.board.down = False
        ward.run(6, 5 * MINUTE)
    ward.run(8, HOUR)
    board = "nothing can be read from board:practice"
    assert ward.subjects == [f"Conteur: {board}", f"Conteur, over: {board}"] * 2
    told = scene.news("Marisa")
    assert (told.count("No consigo leer"), told.count(OVER)) == (2, 2)


def test_a_full_disk_is_told_once_without_the_database_even_across_a_restart(ward, scene):
    scene.write("Bea", "protejo a Dani")
    ward.free = 0
    ward.run(4)
    assert ward.troubles == ["the database can't be written: the disk is full"]
    ward.restart()
    ward.run(4)
    assert scene.news("Marisa").count("no se puede escribir en la base de datos") == 1
    assert ward.subjects == ["Conteur: the database can't be written"]
    ward.free = 1 << 40
    ward.run(4, 5 * MINUTE)
    assert (ward.troubles, len(ward.subjects), scene.news("Marisa").count(OVER)) == ([], 2, 1)
    assert scene.news("Bea").count("Anotado") == 1


@slow
def test_a_password_refused_while_the_disk_is_full_is_not_tried_again(ward, scene):
    scene.bot.password, ward.free = "changed", 0
    scene.board.lapse_logins()
    ward.run(1)
    requests = scene.board.request_count
    ward.run(10, SECOND)
    ward.free = 1 << 40
    ward.run(2)
    assert scene.board.request_count == requests
    assert list(status.refused_logins(scene.context)) == ["board:practice"]


@slow
def test_nor_is_that_password_tried_after_a_restart_until_the_operator_says_so(ward, scene):
    if scene.cluster:
        pytest.skip("The spare file lies beside an SQLite database.")
    scene.bot.password, ward.free = "changed", 0
    scene.board.lapse_logins()
    ward.run(1)
    attempts = scene.board.login_attempts
    ward.restart()
    ward.run(4)
    ward.free = 1 << 40
    ward.run(2)
    assert scene.board.login_attempts == attempts
    scene.bot.password = "secret"
    assert retry_logins(scene.context) == ["board:practice"]
    ward.restart()
    ward.run(2)
    assert (scene.board.login_attempts, status.refused_logins(scene.context)) == (attempts + 1, {})


@slow
def test_a_disk_that_is_nearly_full_is_a_warning_to_both(ward, scene):
    ward.free = 40 * MIB
    ward.run(3)
    assert ward.troubles == ["the disk is nearly full: 40 MiB free"]
    assert (scene.news("Marisa").count("casi lleno"), len(ward.subjects)) == (1, 1)


@slow
def test_a_refused_login_is_one_trouble_whatever_follows_from_it(ward, scene):
    scene.bot.password = "changed"
    scene.board.lapse_logins()
    ward.run(10, 5 * MINUTE)
    assert [trouble.partition(" (")[0] for trouble in ward.troubles] == ["a login was refused"]
    scene.bot.password = "secret"
    retry_logins(scene.context)
    ward.run(15)
    assert [subject.partition(":")[0] for subject in ward.subjects] == ["Conteur", "Conteur, over"]


@slow
def test_texts_that_cannot_be_sent_fail_only_after_half_an_hour(ward, scene, monkeypatch):
    monkeypatch.setattr(scene.adapter, "send_message", server_error)
    scene.write("Bea", "protejo a Dani")
    ward.run(5, 5 * MINUTE)
    assert ward.troubles == []
    ward.run(8, 5 * MINUTE)
    assert ward.subjects == ["Conteur: texts for board:practice can't be sent"]


@slow
def test_a_stuck_game_is_told_without_the_errors_own_words(ward, scene, monkeypatch):
    def broken(_):
        raise KeyError("Ana is the sectaria")

    monkeypatch.setattr(tick, "attend_to_questions", broken)
    ward.run(6)
    (trouble,), told = ward.troubles, scene.news("Marisa")
    assert trouble.startswith("Titanic is stuck: KeyError")
    assert told.count("se ha atascado") == 1
    assert "sectaria" not in told + trouble + ward.letters[0].text


@slow
def test_an_alert_waits_for_a_mail_server_that_is_down(ward):
    ward.free, ward.mail_error = 40 * MIB, MailError("no answer")
    ward.run(3)
    ward.mail_error = None
    ward.run(3, 5 * MINUTE)
    assert (ward.mail_tries, len(ward.subjects)) == (2, 1)


@slow
def test_an_alert_never_tries_a_refused_mail_password_twice(ward, scene):
    scene.config = scene.config.model_copy(update={"mail": object()})
    ward.restart()
    ward.free, ward.mail_error = 40 * MIB, MailLoginRefused("wrong password")
    ward.run(3, 5 * MINUTE)
    ward.restart()
    ward.run(3, 5 * MINUTE)
    assert ward.mail_tries == 1
    assert ward.troubles[0] == "a login was refused (mail): wrong password"


@slow
def test_a_huge_red_post_and_a_monstrous_message_block_nothing(scene, day):
    day.post("Ana", "[color=red]" + "Dani Eva Gala o quizá Fermín " * 2000 + "[/color]")
    day.post("Bea", "[color=red]Dani[/color] " * 2400)
    scene.write("Carlos", "[quote]" * 2000 + "espío a Dani" + "[/quote]" * 2000)
    day.vote("Eva", "Gala")
    assert "Anotado" in scene.ask("Bea", "protejo a Eva")
    assert day.votes["Eva"] == "Gala"
    assert day.report.problems == []
