"""The game master's commands, on a game that the real daemon plays on a fast clock."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from conteur.store.tables import Incoming
from tests.cli.desk import PLAYERS, invoke
from tests.cli.voyage import GAME


def test_a_new_game_waits_for_the_daemon(desk):
    assert "There is no game yet" in desk.do("status")
    said = desk.do("new", desk.topic.url, *PLAYERS)
    assert "Created titanic-1, with 5 players: Olga, Irene, Pau, Don Nuño, Eva." in said
    assert "Start the daemon" in said
    assert "titanic-1: finding the topic and the members" in desk.do("status")
    assert desk.board.request_count == 0


def test_one_player_is_counted_in_the_singular(desk):
    assert "with 1 player: Olga." in desk.do("new", desk.topic.url, "Olga", "--rules", "challenges")


def test_a_new_game_is_typed_as_people_type(desk):
    link = desk.board.url.removeprefix("http://") + "viewtopic.php?f=2&t=1&sid=abc123&start=20#p31"
    options = ["--option=may_pass=Espía", "--option=closes_at=", '--option=day = "24h"']
    words = ["--rules=Titanic", "--roles=Sectaria; Espía", "--name= La  travesía ", *options]
    desk.do("new", link, "\u200eOlga, Don\xa0Nun\u0303o; Eva,", *words)
    report, ship = desk.report(), desk.state()
    assert (report["name"], report["topic_url"]) == ("La travesía", desk.topic.url)
    assert report["alive"] == ["Olga", "Don Nuño", "Eva"]
    assert sorted(player.role for player in ship.players.values()) == ["espia", "pasajero", "sectaria"]
    assert (ship.options.may_pass, ship.options.closes_at, ship.options.day) == (("espia",), None, timedelta(days=1))


def test_players_come_from_a_file_and_the_line_and_a_master_who_plays_is_warned(desk):
    (desk.folder / "lista.csv").write_text("Jugadores\nOlga\nPau\n")
    said = desk.do("new", desk.topic.url, "carmen", "--players-file", desk.folder / "lista.csv")
    assert '"Jugadores" was taken for the heading' in said
    assert "3 players: carmen, Olga, Pau" in said
    assert "carmen would both play and run" in said


def test_a_wrong_new_game_is_refused(desk):
    desk.do("new", desk.topic.url, *PLAYERS, "--name", "Primera")
    link = desk.board.url + "viewtopic.php?t=2"
    for words, cause in [
        ([link], "Who plays?"),
        ([link, "Olga"], "at least two players"),
        (PLAYERS, "none of the boards"),
        ([desk.board.url + "viewforum.php?f=2", *PLAYERS], "names no topic"),
        ([desk.topic.url + "&start=10", *PLAYERS], "Primera is being played in that topic"),
        ([link, "Olga", "OLGA"], "on the list twice"),
        ([link, "Olga", "narrador"], "the bot's own account"),
        ([link, "Olga", "\x1b[31mPau"], "a character that can't be read"),
        ([link, "Olga", "Nu\udcf1o"], "a character that can't be read"),
        ([link, "--players-file", desk.folder / "gone.txt"], "gone.txt: No such file"),
        ([link, *PLAYERS, "--master", " "], "can't be empty"),
        ([link, *PLAYERS, "--master", "Narrador"], "an account of her own"),
        ([link, *PLAYERS, "--name", "primera "], "already a game named"),
        ([link, *PLAYERS, "--name", "[b]Segunda"], "letters, digits"),
        ([link, *PLAYERS, "--rules", "mus"], "Installed: challenges, loups-garous, titanic"),
        ([link, *PLAYERS, "--roles", "doctora"], "needs a sectaria"),
        ([link, *PLAYERS, "--roles", "sectaria,bruja"], "'bruja' is not a role"),
        ([link, *PLAYERS, "--option", "day"], "KEY=VALUE"),
        ([link, *PLAYERS, "--option", "days=2d"], "did you mean day?"),
        ([link, *PLAYERS, "--option", "day=2"], "day: write a length with its unit"),
    ]:
        assert cause in desk.refused("new", *words)
    desk.config.write_text(desk.config.read_text().replace("game_master", "# game_master"))
    assert "Give --master NAME" in desk.refused("new", link, *PLAYERS)


def test_a_misspelt_name_shows_in_status_and_is_mended(desk):
    desk.do("new", desk.topic.url, "Olga", "Irenne")
    desk.wait()
    assert "no member named Irenne; mend it with `conteur replace`" in desk.do("status")
    assert "is still being set up" in desk.refused("close", GAME)
    desk.do("replace", GAME, "irenne", "Irene")
    desk.wait()
    assert (desk.report()["stage"], len(desk.received("Irene"))) == ("greeting", 1)


def test_before_the_deal_there_is_nothing_to_overrule(lobby):
    assert "no answer to the greeting yet from Olga, Irene" in lobby.do("status")
    assert "no open turn yet" in lobby.refused("deadline", GAME, "+1h")
    assert "not been dealt" in lobby.refused("pardon", GAME, "Olga")
    assert "not been dealt" in lobby.refused("remove", GAME, "Olga", "--yes")


def test_a_question_is_shown_and_answered_once(lobby):
    assert "No question is waiting" in lobby.do("questions")
    lobby.wait(24 * 60)
    assert "1 waiting for the game master" in lobby.do("status")
    assert "conteur answer 1 " in lobby.do("questions")
    assert "takes one of" in lobby.refused("answer", 1, "quizá")
    assert "no question 2" in lobby.refused("answer", 2, "deal")
    assert "Question 1 is answered" in lobby.do("answer", 1, "DEAL")
    assert "already answered: deal" in lobby.refused("answer", 1, "wait")
    assert lobby.report()["stage"] == "playing"


def test_status_shows_the_turn_and_no_role(night):
    said = night.do("status")
    assert "titanic-1: night 1, until Tue 12 Jan 2027, 22:00 CET" in said
    assert "alive, 5 of 5" in said
    assert night.report()["due"] == "2027-01-12T22:00:00+01:00"
    assert "sectaria" not in (said + str(night.report())).lower()


def test_a_deadline_is_moved_in_the_games_zone(night):
    for written, due in [
        (["+1h30m"], "Tue 12 Jan 2027, 23:30 CET"),
        (["9:15"], "Tue 12 Jan 2027, 09:15 CET"),
        (["2027-07-01", "20:00"], "Thu 01 Jul 2027, 20:00 CEST"),
    ]:
        assert f"New deadline for night 1: {due}" in night.do("deadline", "TITANIC-1", *written)
    posts = len(night.topic.posts)
    night.wait()
    assert "1 de julio" in night.topic.posts[-1].text
    assert len(night.topic.posts) > posts


def test_a_wrong_command_in_mid_turn_is_refused(night):
    for words, cause in [
        (["close", "lusitania"], "no game named lusitania. Under way: titanic-1"),
        (["deadline", GAME, "luego"], "Write the time as"),
        (["deadline", GAME, "+6"], "Write the time as"),
        (["deadline", GAME, "2027-02-30 22:00"], "Write the time as"),
        (["deadline", GAME, "2027-01-01 22:00"], "has passed"),
        (["deadline", GAME, "2072-01-01 22:00"], "more than a year"),
        (["pardon", GAME, "Olga"], "no such card"),
        (["pardon", GAME, "Irenne"], "Did you mean: Irene?"),
        (["remove", GAME, "Nadie", "--yes"], "no player named Nadie"),
        (["replace", GAME, "Olga", " ", "--yes"], "can't be empty"),
        (["replace", GAME, "Olga", "pau", "--yes"], "already has a seat"),
        (["replace", GAME, "Olga", "Narrador", "--yes"], "the bot's own account"),
        (["unread", 7], "No item 7"),
    ]:
        assert cause in night.refused(*words)
    for words in (["remove", GAME, "Olga"], ["replace", GAME, "Olga", "Quique"], ["cancel", GAME]):
        assert "Aborted" in night.refused(*words, typed="n\n")
    night.config.write_text(night.config.read_text().replace("boards.foro", "boards.otro"))
    assert "[boards.foro], which the config no longer has" in night.refused("close", GAME)


def test_a_turn_closed_early_gives_no_cards(night):
    assert "Closing night 1, as soon as" in night.do("close", GAME, "--yes")
    night.wait()
    assert (night.report()["turn"], night.state().cards) == ("day-1", [])


def test_a_turn_closed_with_cards_gives_them_and_one_is_pardoned(night):
    night.do("close", GAME, "--cards", "--yes")
    night.wait()
    assert len(night.state().cards) == 2
    doctora = night.who_is("doctora")
    assert "no such card" in night.refused("pardon", GAME, doctora, "--kind", "abstention")
    assert "taken back" in night.do("pardon", GAME, doctora)
    assert [card.seat for card in night.state().cards] == [night.state().holder("sectaria")]


def test_a_newcomer_is_told_the_role_of_the_seat(night):
    night.do("replace", GAME, night.who_is("doctora"), "Quique", typed="y\n")
    night.wait()
    assert "Quique" in night.report()["alive"]
    assert "Doctora" in night.received("Quique")[0]


def test_a_removed_player_is_dead(night):
    doctora = night.who_is("doctora")
    assert f"{doctora} is out" in night.do("remove", GAME, doctora, typed="y\n")
    assert doctora not in night.report()["alive"]
    assert "is dead" in night.refused("remove", GAME, doctora, "--yes")


def test_a_cancelled_game_sends_nothing_and_frees_its_topic(lobby):
    lobby.do("close", GAME, "--yes")
    sent = len(lobby.board.messages)
    assert "is cancelled" in lobby.do("cancel", GAME, "--yes")
    lobby.wait()
    assert (len(lobby.board.messages), len(lobby.topic.posts)) == (sent, 1)
    assert "is over" in lobby.refused("close", GAME)
    assert "Created titanic-2" in lobby.do("new", lobby.topic.url, *PLAYERS)
    assert GAME not in lobby.do("status")
    assert "titanic-1: cancelled" in lobby.do("status", "--all")


def test_what_was_set_aside_is_shown_without_its_terminal_codes(desk):
    assert "Nothing has been set aside" in desk.do("unread")
    desk.wait(0)
    with desk.rehearsal.context.database.transaction() as session:
        times = {"sent_at": desk.clock.now(), "seen_at": desk.clock.now()}
        session.add(Incoming(kind="mail", raw=b"hola\x1b]0;x\x07\xff", status="set_aside", outcome="no text", **times))
    assert "1: mail, Mon 11 Jan 2027, 12:00 UTC: no text" in desk.do("unread")
    assert desk.do("unread", 1) == "hola]0;x\ufffd\n"


def test_a_refused_login_is_tried_again_only_when_she_says(desk):
    assert "No login has been refused" in desk.do("retry-login")
    desk.do("new", desk.topic.url, *PLAYERS)
    desk.wait(30, password="la de antes")
    assert "`conteur retry-login`" in desk.do("status")
    desk.rehearsal.close()
    desk.rehearsal = None
    desk.wait(30)
    assert desk.board.login_attempts == 1
    assert "will try again: board:foro" in desk.do("retry-login")
    desk.wait()
    assert (desk.board.login_attempts, desk.report()["stage"]) == (2, "greeting")


def test_the_config_is_found_in_the_folder_or_by_the_environment(desk, monkeypatch):
    monkeypatch.delenv("CONTEUR_CONFIG", raising=False)
    monkeypatch.chdir(desk.folder)
    assert "no game yet" in invoke("status").output
    monkeypatch.setenv("CONTEUR_CONFIG", "other.toml")
    assert "There is no other.toml" in invoke("status", code=1).stderr
    (desk.folder / "other.toml").write_text(invoke("example-config").stdout, "utf-8")
    assert "no game yet" in invoke("status").output


def test_a_database_that_cannot_be_made_names_its_key_and_not_its_value(desk):
    desk.config.write_text('database = "Tr0ub/4dor"' + desk.config.read_text())
    said = desk.do("status", code=1)
    assert f"{desk.config}: database: " in said
    assert "Tr0ub" not in said


def test_damage_deep_in_the_database_is_reported(desk):
    desk.do("new", desk.topic.url, *PLAYERS)
    path = desk.folder / "conteur.db"
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'").fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert "Restore a backup" in desk.do("status", code=1)
