from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import event

from conteur.boards.board import BoardError, LoginRefused, NotAllowed
from conteur.game.commands import MoveDeadline
from conteur.rules.titanic import Titanic
from conteur.service.contacts.nudges import appointments
from conteur.service.contacts.profiles import PROFILES_A_STEP, read_contacts
from tests.contacts.village import MINUTE, PLAYERS
from tests.service.scene import MADRID

HOUR = timedelta(hours=1)


def test_a_turn_is_told_once_its_post_is_visible_and_only_once(village):
    game = village({"Dani": "http://twinoid.com/user/12"}).run()
    assert (game.news(), game.profiles_read) == ({}, [])
    game.open_turn()
    ((label, text),) = game.news().pop("Dani")
    assert label == "TurnOpen"
    assert "Ha empezado la noche 1" in text
    assert (game.run(MINUTE).news(), game.profiles_read) == ({}, list(PLAYERS))


def test_few_profiles_are_read_at_a_step_and_a_jumping_clock_waits_for_the_rest(village):
    game = village({})
    game.show_post()
    game.tick()
    read_contacts(game.context, "foro", game)
    assert len(game.profiles_read) == PROFILES_A_STEP
    with game.table() as table:
        assert min(appointments(table)) < table.now + MINUTE
    with game.run().table() as table:
        assert not appointments(table)


def test_a_board_with_no_field_costs_no_query(village):
    game, statements = village({"Dani": "MP"}, field=None), []
    game.show_post()
    event.listen(game.context.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    game.read_profiles()
    game.send_outside()
    assert statements == []
    game.tick()
    assert not any("nudges" in statement for statement in statements)


def test_before_a_night_closes_all_get_the_same_words_and_debtors_their_usual_warning(village):
    game = village({"Ana": "MP", "Dani": "oui"}).open_turn()
    game.news()
    news = game.go_to_reminder().run().news()
    assert [label for label, _ in news["Ana"]] == ["Reminder", "DeadlineNear"]
    assert news["Dani"] == news["Ana"][1:]
    assert "Eva" not in news


def test_the_same_words_wait_until_any_number_of_usual_warnings_would_have_gone(village):
    game = village({"Dani": "MP"}).open_turn()
    game.news()
    game.clock.advance_to(game.timer.due - 4 * HOUR)
    assert "Dani" not in game.run().run(MINUTE).news()
    assert game.run(MINUTE).labels() == {"Dani": ["DeadlineNear"]}


def test_loups_garous_tells_the_night_with_its_lock_and_then_the_council(village):
    game = village({"Ana": "MP", "Dani": "MP"}, rules="loups-garous").open_turn()
    ((_, text),) = game.news()["Dani"]
    assert all(words in text for words in ("La nuit 1 a commencé", "vote des loups", "La nuit 1 prend fin"))
    assert game.go_to_reminder().run().labels() == {"Ana": ["Reminder", "DeadlineNear"], "Dani": ["DeadlineNear"]}
    game.clock.advance_to(game.timer.due - HOUR)
    assert game.run().run(3 * MINUTE).labels() == {"Ana": ["DeadlineNear"], "Dani": ["DeadlineNear"]}
    assert game.close_turn().run().news() == {}
    assert "Le conseil du jour 1 a commencé" in game.close_turn().open_turn().news()["Dani"][0][1]
    assert len(game.go_to_reminder().run().news()["Dani"]) == 1


def test_a_vote_that_costs_a_card_is_recalled_once(village):
    game = village({"Dani": "MP"}).open_turn().close_turn()
    assert game.open_turn().labels() == {"Dani": ["TurnOpen"]}
    assert game.go_to_reminder().run().labels() == {name: ["Reminder"] for name in PLAYERS}


def test_a_vote_that_costs_no_card_is_recalled_only_to_those_who_asked_and_have_not_voted(village, monkeypatch):
    debts = Titanic.debts
    monkeypatch.setattr(Titanic, "debts", lambda *call: [replace(debt, costs_a_card=False) for debt in debts(*call)])
    game = village({"Carlos": "MP", "Dani": "MP", "Eva": "MP"}).open_turn()
    assert "Reminder" in game.go_to_reminder().run().labels()["Ana"]
    game.close_turn().open_turn().news()
    game.vote("Eva", "Ana")
    game.go_to_reminder().run()
    game.vote("Carlos", "Ana")
    assert game.run().labels() == {"Dani": ["VoteMissing"]}


def test_the_dead_are_neither_read_nor_told(village):
    game = village({"Dani": "MP"}).open_turn().close_turn().open_turn()
    for name in PLAYERS:
        game.vote(name, "Dani")
    game.close_turn().profiles_read.clear()
    assert "Dani" not in game.open_turn().news()
    assert game.profiles_read == [name for name in PLAYERS if name != "Dani"]


def test_what_an_outage_has_made_stale_is_never_sent(village):
    game = village({"Dani": "MP"}).open_turn()
    assert game.run(3 * HOUR).news() == {}
    game.go_to_reminder().close_turn().profiles_read.clear()
    assert (game.run().news(), game.profiles_read) == ({}, [])


def test_a_moved_deadline_replaces_a_reminder_that_has_not_gone_and_repeats_none_that_has(village):
    game = village({"Dani": "MP"}).open_turn().go_to_reminder().run()

    def put_back(length):
        with game.table() as table:
            timer = table.state.next_timer()
            table.apply(MoveDeadline(timer.name, timer.due + length))
        return game.run().go_to_reminder().run().news().get("Dani", [])

    ((label, text),) = put_back(7 * MINUTE)
    assert (label, f"{game.timer.due.astimezone(MADRID):%H:%M}" in text) == ("DeadlineNear", True)
    assert put_back(MINUTE) == []
    assert [label for label, _ in put_back(24 * HOUR)] == ["DeadlineNear"]


def test_a_field_that_is_not_understood_is_explained_once(village):
    game = village({"Dani": "mon Discord : dani#1234"}, mail=False, ntfy_hosts=["ntfy.example.org"]).open_turn()
    (_, explanation), (label, _) = game.news()["Dani"]
    assert label == "TurnOpen"
    assert "https://ntfy.example.org/mi-tema" in explanation
    assert not any(word in explanation for word in ("Discord", "Telegram", "correo"))
    assert game.go_to_reminder().run().labels()["Dani"] == ["DeadlineNear"]


def test_clearing_the_field_ends_them_with_one_acknowledgement(village):
    game = village({"Dani": "MP"}).open_turn()
    game.news()
    del game.fields["Dani"]
    ((_, text),) = game.go_to_reminder().run().news()["Dani"]
    assert "dejo de enviártelos" in text
    assert game.close_turn().open_turn().news() == {}


def test_stop_ends_them_until_the_field_changes(village):
    game = village({"Dani": "MP"}).open_turn()
    assert [game.write("Dani", text) for text in ("Stop, gracias", "basta")] == ["stopped"] * 2
    ((_, text),) = game.news()["Dani"]
    assert "se acabaron los avisos" in text
    assert "Dani" not in game.go_to_reminder().run().news()
    game.fields["Dani"] = "sí"
    assert game.close_turn().open_turn().labels() == {"Dani": ["TurnOpen"]}


def test_stop_from_somebody_who_never_asked_is_an_ordinary_message(village):
    game = village({}).open_turn()
    assert game.write("Eva", "stop") != "stopped"
    assert game.labels() == {"Eva": ["OrderUnclear"]}


def test_a_failing_profile_is_tried_again_later_and_the_others_wait(village):
    game = village({"Ana": "MP"})
    game.board_error = BoardError("The board answered with HTTP 500.")
    assert (game.open_turn().news(), game.profiles_read) == ({}, ["Ana"])
    game.board_error = None
    assert game.run(MINUTE).run().labels() == {"Ana": ["TurnOpen"]}


def test_when_all_profiles_fail_the_last_readings_stand_after_five_tries_in_all(village):
    game = village({"Dani": "MP"}).open_turn().close_turn()
    game.board_error = BoardError("The board answered with HTTP 500.")
    game.open_turn()
    assert [game.run(pause * MINUTE).labels() for pause in (0.5, 1, 2)] == [{}] * 3
    assert game.run(4 * MINUTE).labels() == {"Marisa": ["ProfilesUnreadable"], "Dani": ["TurnOpen"]}


def test_without_the_right_to_read_profiles_the_last_reading_stands_and_the_master_is_told_once(village):
    game = village({"Dani": "MP"}).open_turn().close_turn()
    game.board_error = NotAllowed("The account may not see profiles.")
    assert game.open_turn().run().run().labels() == {"Marisa": ["ProfilesUnreadable"], "Dani": ["TurnOpen"]}


def test_nothing_is_read_after_a_refused_login(village):
    game = village({})
    game.board_error = LoginRefused("The password is wrong.")
    assert game.open_turn().run(10 * MINUTE).profiles_read == ["Ana"]


@pytest.mark.parametrize("broken", ["choose_destination", "_plan"])
def test_a_failure_spares_the_usual_warnings_and_is_logged_once(village, monkeypatch, caplog, broken):
    game = village({"Dani": "MP"})
    game.show_post()
    monkeypatch.setattr(f"conteur.service.contacts.nudges.{broken}", None)
    assert game.go_to_reminder().run().run().labels()["Ana"] == ["Reminder"]
    assert caplog.text.count("are stuck") == 1
